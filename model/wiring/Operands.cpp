#include "cuewire/wiring/Operands.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace {

using Source = Operand::Source;

std::optional<TypedOperand> fromPayload(Compilation& compilation, const Data& value)
{
    compilation.expectOnly(value, {"from", "field"});
    const ValueType payload = compilation.payload.value_or(Type::Any);
    if (payload.type() == Type::None)
        return compilation.report(code::typeMismatch,
                                  "It uses the payload, but there is none here. Use a constant instead.");
    if (value["field"].isNull())
        return TypedOperand{{Source::Payload}, payload};

    const std::string_view name = value["field"].text();
    const StructField* field = payload.field(name);
    if (!field && payload.type() != Type::Any) {
        return compilation.report(code::typeMismatch,
                                  fmt::format("The payload is {}, and has no field {}.{}", payload.phrase(),
                                              inQuotes(name), didYouMean(name, namesOf(payload.fields()))));
    }
    return TypedOperand{{.source = Source::Field, .constant = std::string(name)}, field ? field->type : Type::Any};
}

std::optional<TypedOperand> fromAsset(Compilation& compilation, const Data& value, Kind kind)
{
    compilation.expectOnly(value, {"from", "asset"});
    const auto row = compilation.useAsset(value["asset"].text(), Use::Role::Reads, {kind});
    if (!row)
        return std::nullopt;
    if (kind == Kind::Set)
        return TypedOperand{{.source = Source::Count, .row = *row}, Type::Int};
    return TypedOperand{{.source = Source::Variable, .row = *row},
                        compilation.wiring.assets[*row].payload.value_or(Type::Any)};
}

std::optional<TypedOperand> fromProperty(Compilation& compilation, const Data& value)
{
    compilation.expectOnly(value, {"from", "target", "component", "name"});
    const auto aim = compileTarget(compilation, value["target"], value["component"].text());
    if (!aim)
        return std::nullopt;
    if (!aim->type || aim->at == Aim::At::Members)
        return compilation.report(code::missingTarget, "A property is read from one known component. Choose one.");
    const std::string_view name = value["name"].text();
    const auto& properties = aim->type->properties;
    const PropertyInfo* property = findNamed(properties, name);
    if (!property) {
        return compilation.report(code::missingTarget,
                                  fmt::format("{} has no property {}. Choose another.{}", spacedWords(aim->type->name),
                                              inQuotes(name), didYouMean(name, namesOf(properties))));
    }
    const auto member = static_cast<std::uint32_t>(property - properties.data());
    if (const Chart& chart = compilation.wiring.chart;
        aim->at == Aim::At::Component && compilation.wiring.isMachine() && aim->row >= chart.firstLocal)
        return TypedOperand{{.source = Source::Local, .row = aim->row - chart.firstLocal}, property->type};
    if (aim->at == Aim::At::Component)
        return TypedOperand{{.source = Source::Property, .row = aim->row, .member = member}, property->type};
    compilation.wiring.foundTypes.push_back(aim->type);
    return TypedOperand{{.source = Source::FoundProperty,
                         .row = nextRow(compilation.wiring.foundTypes) - 1,
                         .member = member,
                         .parts = {aim->row, 1}},
                        property->type};
}

std::optional<TypedOperand> fromRandom(Compilation& compilation, const Data& value, const ValueType& hint)
{
    compilation.expectOnly(value, {"from", "min", "max"});
    Type type = hint.type();
    if (type != Type::Int && type != Type::Float && type != Type::Vector2) {
        const bool fractional = value["min"].is<double>() || value["max"].is<double>();
        type = fractional ? Type::Float : Type::Int;
        if (value["min"].is<Data::List>())
            type = Type::Vector2;
    }
    auto lowest = compileFitting(compilation, value["min"], type, [] { return "A random value's lower end"; });
    auto highest = compileFitting(compilation, value["max"], type, [] { return "A random value's upper end"; });
    if (!lowest || !highest)
        return std::nullopt;
    std::array ends{std::move(*lowest), std::move(*highest)};
    return TypedOperand{{.source = Source::Random, .parts = addOperands(compilation.wiring, ends)}, type};
}

std::optional<TypedOperand> fromSource(Compilation& compilation, const Data& value, const ValueType& hint)
{
    const std::string_view from = value["from"].text();
    if (from == "payload")
        return fromPayload(compilation, value);
    if (from == "property")
        return fromProperty(compilation, value);
    if (from == "variable" || from == "count")
        return fromAsset(compilation, value, from == "count" ? Kind::Set : Kind::Variable);
    if (from == "random")
        return fromRandom(compilation, value, hint);
    compilation.expectOnly(value, {"from"});
    if (from == selfId)
        return TypedOperand{{.source = Source::Object, .row = compilation.ownObject()}, Type::Object};
    if (from == "sender")
        return TypedOperand{{Source::Sender}, Type::Object};
    if (from == "event")
        return TypedOperand{{Source::EventName}, Type::String};
    return compilation.report(code::invalidValue,
                              fmt::format("A value cannot come from {}. Use payload, property, variable, "
                                          "count, random, self, sender or event.",
                                          inQuotes(from)));
}

std::optional<TypedOperand> structOf(Compilation& compilation, const Data& members, const ValueType& hint)
{
    std::vector<Operand> parts;
    std::vector<StructField> fields;
    Struct names;
    for (const auto& [name, given] : members.members()) {
        const StructField* wanted = hint.field(name);
        auto part = compileValue(compilation, given, wanted ? wanted->type : Type::Any);
        if (!part)
            return std::nullopt;
        parts.push_back(std::move(part->operand));
        fields.push_back({name, part->type.type()});
        names.fields.push_back({name, {}});
    }
    return TypedOperand{
        {.source = Source::Struct, .parts = addOperands(compilation.wiring, parts), .constant = std::move(names)},
        ValueType(std::move(fields))};
}

std::optional<Aim> componentOfObject(Compilation& compilation, std::uint32_t object, const ComponentType& type)
{
    const std::uint32_t row = compilation.wiring.componentOn(object, type.name);
    if (row != noRow)
        return Aim{Aim::At::Component, row, &type};
    return compilation.report(code::missingTarget, fmt::format("{} has no {}. Add one, or choose another target.",
                                                               objectName(*compilation.wiring.objects[object].entry),
                                                               spacedWords(type.name)));
}

Aim aimAt(const Wiring& wiring, Node node)
{
    switch (node.kind) {
    case Kind::Component: return {Aim::At::Component, node.row, wiring.components[node.row].type};
    case Kind::Listener: return {Aim::At::Listener, node.row};
    case Kind::Link: return {Aim::At::Link, node.row};
    default: return {Aim::At::Object, node.row};
    }
}

} // namespace

std::optional<TypedOperand> compileValue(Compilation& compilation, const Data& value, const ValueType& hint)
{
    if (!value["from"].isNull())
        return fromSource(compilation, value, hint);
    if (value["struct"].is<Data::Map>()) {
        compilation.expectOnly(value, {"struct"});
        return structOf(compilation, value["struct"], hint);
    }
    if (const auto* id = value["object"].as<std::string>()) {
        compilation.expectOnly(value, {"object"});
        if (id->empty())
            return TypedOperand{{.constant = ObjectRef{}}, Type::Object};
        const auto row = compilation.findObject(*id);
        return row ? std::optional(TypedOperand{{.source = Source::Object, .row = *row}, Type::Object}) : std::nullopt;
    }
    if (!value.is<Data::Map>()) {
        const bool asColor = hint.type() == Type::Color && value.items().size() == 3;
        if (auto constant = toValue(value, asColor ? Type::Color : Type::Any)) {
            const Type type = constant->type();
            return TypedOperand{{.constant = std::move(*constant)}, type};
        }
    }
    return compilation.report(code::invalidValue, fmt::format("A value is needed here, not {}.", phraseFor(value)));
}

std::optional<Operand> compileFitting(Compilation& compilation, const Data& value, const ValueType& wanted,
                                      const std::function<std::string()>& subject)
{
    auto typed = compileValue(compilation, value, wanted);
    if (!typed)
        return std::nullopt;
    Operand& operand = typed->operand;
    if (!wanted.accepts(typed->type)) {
        const std::string given =
            operand.source == Source::Constant
                ? phraseFor(value)
                : fmt::format("{} ({})", typed->type.phrase(), valueText(compilation.wiring, value));
        return compilation.report(code::typeMismatch,
                                  fmt::format("{} must be {}, but is {}.", subject(), wanted.phrase(), given));
    }
    if (operand.source == Source::Constant) {
        wanted.conform(operand.constant);
    } else {
        const Type given = typed->type.type();
        operand.needsConforming =
            given == Type::Any || (wanted.type() != Type::Any && (given != wanted.type() || given == Type::Struct));
        operand.wanted = wanted;
    }
    return std::move(operand);
}

std::optional<Operand> compileObject(Compilation& compilation, const Data& value)
{
    if (!value.is<std::string>())
        return compileFitting(compilation, value, Type::Object, [] { return "The target"; });
    const auto row = compilation.findObject(value.text());
    return row ? std::optional(Operand{.source = Source::Object, .row = *row}) : std::nullopt;
}

std::optional<Aim> compileTarget(Compilation& compilation, const Data& target, std::string_view componentType)
{
    const ComponentType* type = componentType.empty() ? nullptr : compilation.findType(componentType);
    if (!componentType.empty() && !type)
        return std::nullopt;

    if (target["from"].text() == "members") {
        compilation.expectOnly(target, {"from", "asset"});
        const auto set = compilation.useAsset(target["asset"].text(), Use::Role::Reads, {Kind::Set});
        return set ? std::optional(Aim{Aim::At::Members, *set, type}) : std::nullopt;
    }
    if (!type && (target.is<std::string>() || target.isNull())) {
        const auto node = compilation.findEntry(target.text());
        if (node && compilation.wiring.isMachine() && node->kind != Kind::Object && node->kind != Kind::Component &&
            node->kind != Kind::Link)
            return compilation.report(code::typeMismatch,
                                      "A machine reaches its own object, its slots and its variables. Choose one.");
        return node ? std::optional(aimAt(compilation.wiring, *node)) : std::nullopt;
    }
    auto object = compileObject(compilation, target);
    if (!object)
        return std::nullopt;
    // A machine cannot know what its objects have on them.
    if (object->source != Source::Object || (type && compilation.wiring.isMachine()))
        return Aim{Aim::At::Found, addOperand(compilation.wiring, std::move(*object)), type};
    return type ? componentOfObject(compilation, object->row, *type) : Aim{Aim::At::Object, object->row};
}

bool checkLimits(Compilation& compilation, const PropertyInfo& property, const Value& value)
{
    const auto refusal = whyNotAllowed(property, value);
    if (refusal)
        compilation.report(code::invalidValue, *refusal);
    return !refusal;
}

Rows addOperands(Wiring& wiring, std::span<Operand> operands)
{
    const Rows rows{nextRow(wiring.operands), nextRow(operands)};
    wiring.operands.insert(wiring.operands.end(), std::move_iterator(operands.begin()),
                           std::move_iterator(operands.end()));
    return rows;
}

std::uint32_t addOperand(Wiring& wiring, Operand operand)
{
    return addOperands(wiring, {&operand, 1}).first;
}

} // namespace cuewire
