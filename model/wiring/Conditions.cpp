#include "cuewire/core/Text.h"
#include "cuewire/schema/Ordered.h"
#include "cuewire/wiring/Operands.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

using Test = Condition::Test;

std::optional<Condition> compileComparison(Compilation& compilation, const Data& comparison)
{
    compilation.expectOnly(comparison, {"left", "op", "right"});
    const auto* sign = std::ranges::find(comparisonSigns, comparison["op"].text());
    if (sign == comparisonSigns.end())
        return compilation.report(code::invalidValue,
                                  "A condition needs “left”, “right” and an “op” of ==, !=, <, <=, > or >=.");
    const auto test = static_cast<Test>(sign - comparisonSigns.begin());

    // A literal side goes second, since the other side says whether three numbers are a colour.
    const bool rightFirst = !comparison["left"].is<Data::Map>();
    auto first = compileValue(compilation, comparison[rightFirst ? "right" : "left"], Type::Any);
    auto second = compileValue(compilation, comparison[rightFirst ? "left" : "right"], first ? first->type : Type::Any);
    if (!first || !second)
        return std::nullopt;
    TypedOperand& left = rightFirst ? *second : *first;
    TypedOperand& right = rightFirst ? *first : *second;

    const bool orders = test != Test::Equal && test != Test::NotEqual;
    const bool alike = left.type.accepts(right.type) || right.type.accepts(left.type);
    if (!alike || (orders && !(canBeOrdered(left.type.type()) && canBeOrdered(right.type.type())))) {
        return compilation.report(code::typeMismatch,
                                  fmt::format("The condition {} cannot be decided: it compares {} with {}.",
                                              inQuotes(conditionText(compilation.wiring, comparison)),
                                              left.type.phrase(), right.type.phrase()));
    }
    std::array sides{std::move(left.operand), std::move(right.operand)};
    return Condition{test, addOperands(compilation.wiring, sides)};
}

std::optional<Condition> compileGroup(Compilation& compilation, std::span<const Data> items, Test test)
{
    std::vector<Condition> parts;
    for (const Data& item : items) {
        std::optional<Condition> part;
        if (item["any"].is<Data::List>()) {
            compilation.expectOnly(item, {"any"});
            part = compileGroup(compilation, item["any"].items(), Test::Any);
        } else {
            part = compileComparison(compilation, item);
        }
        if (part)
            parts.push_back(*part);
    }
    if (parts.size() != items.size())
        return std::nullopt;
    if (test == Test::All && parts.size() == 1)
        return parts[0];
    auto& conditions = compilation.wiring.conditions;
    const Condition group{test, {nextRow(conditions), nextRow(parts)}};
    conditions.insert(conditions.end(), parts.begin(), parts.end());
    return group;
}

} // namespace

std::optional<std::uint32_t> compileIf(Compilation& compilation)
{
    const auto items = compilation.read(Key::If).items();
    if (items.empty())
        return noRow;
    const auto all = compileGroup(compilation, items, Test::All);
    if (!all)
        return std::nullopt;
    compilation.wiring.conditions.push_back(*all);
    return nextRow(compilation.wiring.conditions) - 1;
}

} // namespace cuewire
