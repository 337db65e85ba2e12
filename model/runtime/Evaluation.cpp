#include "cuewire/runtime/Evaluation.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

using Source = Operand::Source;
using Test = Condition::Test;

std::string described(const Value& value)
{
    const std::string_view phrase = infoOf(value.type()).phrase;
    return value.type() == Type::None ? std::string(phrase) : fmt::format("{} ({})", phrase, toQuotedText(value));
}

const Value* readProperty(const ComponentState* component, std::uint32_t property, Value& scratch)
{
    auto value = !component || component->object().destroyed ? std::nullopt : propertyOf(*component, property);
    if (!value)
        return nullptr;
    scratch = std::move(*value);
    return &scratch;
}

const Value* readField(const Value& payload, const std::string& name)
{
    const Value* field = payload.type() == Type::Struct ? payload.get<Struct>().find(name) : nullptr;
    if (!field)
        throw Failure(code::typeMismatch,
                      fmt::format("The payload is {}, which has no field {}.", described(payload), inQuotes(name)));
    return field;
}

const Value* buildStruct(const Scope& scope, const Operand& operand, Value& scratch)
{
    Struct result = operand.constant.get<Struct>();
    for (std::uint32_t i = 0; i < operand.parts.count; ++i) {
        const Value* part = evaluate(scope, scope.wiring.operands[operand.parts.first + i], scratch);
        if (!part)
            return nullptr;
        result.fields[i].value = *part;
    }
    scratch = std::move(result);
    return &scratch;
}

const Value* pickRandom(const Scope& scope, const Operand& operand, Value& scratch)
{
    Value lowScratch;
    Value highScratch;
    const Value* low = evaluate(scope, scope.wiring.operands[operand.parts.first], lowScratch);
    const Value* high = evaluate(scope, scope.wiring.operands[operand.parts.first + 1], highScratch);
    if (!low || !high)
        return nullptr;
    Engine& engine = scope.engine;
    if (low->type() == Type::Int) {
        scratch = engine.randomBetween(low->get<std::int64_t>(), high->get<std::int64_t>());
    } else if (low->type() == Type::Float) {
        scratch = engine.randomBetween(low->get<double>(), high->get<double>());
    } else {
        scratch = Vector2{engine.randomBetween(low->get<Vector2>().x, high->get<Vector2>().x),
                          engine.randomBetween(low->get<Vector2>().y, high->get<Vector2>().y)};
    }
    return &scratch;
}

const Value* read(const Scope& scope, const Operand& operand, Value& scratch)
{
    const Delivery& delivery = *scope.engine.dispatcher.current();
    switch (operand.source) {
    case Source::Constant: return &operand.constant;
    case Source::Payload: return delivery.payload;
    case Source::Field: return readField(*delivery.payload, operand.constant.get<std::string>());
    case Source::Property: return readProperty(scope.component(operand.row), operand.member, scratch);
    case Source::Struct: return buildStruct(scope, operand, scratch);
    case Source::Random: return pickRandom(scope, operand, scratch);
    case Source::FoundProperty: {
        const ObjectState* object = evaluateObject(scope, operand.parts.first);
        const ComponentType& type = *scope.wiring.foundTypes[operand.row];
        return object ? readProperty(&componentOf(*object, type), operand.member, scratch) : nullptr;
    }
    case Source::Object: scratch.set(scope.object(operand.row) ? scope.object(operand.row)->ref() : ObjectRef()); break;
    case Source::Local: scratch = scope.machine->locals[operand.row]; break;
    case Source::Sender: scratch.set(delivery.envelope->sender); break;
    case Source::EventName: scratch.set(delivery.event() ? delivery.event()->info.name : std::string()); break;
    // A copy, since the response may change the variable.
    case Source::Variable: scratch = scope.channel(operand.row)->value; break;
    case Source::Count: scratch.set(static_cast<std::int64_t>(scope.channel(operand.row)->setMembers.size())); break;
    }
    return &scratch;
}

/// The operand's value if that stands somewhere already, and otherwise null.
const Value* atHand(const Scope& scope, const Operand& operand, const Value* payload)
{
    if (operand.source == Source::Constant)
        return &operand.constant;
    if (operand.source == Source::Payload)
        return payload;
    if (operand.source == Source::Variable)
        return &scope.channel(operand.row)->value;
    return operand.source == Source::Local ? &scope.machine->locals[operand.row] : nullptr;
}

std::optional<Comparison> sidesAtHand(const Scope& scope, const Condition& comparison, const Value* payload)
{
    const Value* left = atHand(scope, scope.wiring.operands[comparison.parts.first], payload);
    const Value* right = atHand(scope, scope.wiring.operands[comparison.parts.first + 1], payload);
    return left && right ? std::optional(Comparison{left, right, comparison.test}) : std::nullopt;
}

/// Tests a condition.
struct Trial {
    const Scope& scope;
    /// If given, it gets the comparison that decided against the condition: left, the test's number, right.
    std::optional<std::array<Value, 3>>* failed = nullptr;

    bool test(const Condition& condition) const
    {
        if (condition.test == Test::All || condition.test == Test::Any)
            return testGroup(condition);
        const auto sides = sidesAtHand(scope, condition, scope.engine.dispatcher.current()->payload);
        return sides ? decide(*sides) : evaluateAndDecide(condition);
    }

    bool testGroup(const Condition& group) const
    {
        const auto parts = group.parts.of(scope.wiring.conditions);
        if (group.test == Test::All)
            return std::ranges::all_of(parts, [this](const Condition& part) { return test(part); });
        return std::ranges::any_of(parts, [this](const Condition& part) { return Trial{scope}.test(part); });
    }

    [[gnu::noinline]] bool evaluateAndDecide(const Condition& comparison) const
    {
        Value leftScratch;
        Value rightScratch;
        const Value* left = evaluate(scope, scope.wiring.operands[comparison.parts.first], leftScratch);
        const Value* right = evaluate(scope, scope.wiring.operands[comparison.parts.first + 1], rightScratch);
        return left && right && decide({left, right, comparison.test});
    }

    bool decide(const Comparison& comparison) const
    {
        const bool passed = comparison.holds();
        if (!passed && failed)
            remember(comparison);
        return passed;
    }

    [[gnu::noinline]] void remember(const Comparison& comparison) const
    {
        *failed = {*comparison.left, static_cast<std::int64_t>(comparison.test), *comparison.right};
    }
};

[[gnu::noinline]] bool holdsTraced(const Scope& scope, std::uint32_t condition, SkipReason reason, std::uint32_t row)
{
    std::optional<std::array<Value, 3>> failed;
    if (Trial{scope, &failed}.test(scope.wiring.conditions[condition]))
        return true;
    Recorder& recorder = scope.engine.recorder;
    recorder.skip(reason, scope.serial, row);
    if (failed) {
        for (Value& value : *failed)
            recorder.attach(std::move(value));
    }
    return false;
}

} // namespace

std::partial_ordering Comparison::orderOfAny() const
{
    const std::partial_ordering order = compare(*left, *right);
    if (order == std::partial_ordering::unordered && test != Test::Equal && test != Test::NotEqual &&
        (left->type() != Type::Float || right->type() != Type::Float))
        throw Failure(code::typeMismatch,
                      fmt::format("A condition cannot put {} and {} in order.", described(*left), described(*right)));
    return order;
}

std::optional<Comparison> comparisonAtHand(const Scope& scope, std::uint32_t condition, const Value& payload)
{
    const Condition& only = scope.wiring.conditions[condition];
    return only.test == Test::All || only.test == Test::Any ? std::nullopt : sidesAtHand(scope, only, &payload);
}

const Value* evaluate(const Scope& scope, const Operand& operand, Value& scratch)
{
    const Value* value = read(scope, operand, scratch);
    if (!value || !operand.needsConforming)
        return value;
    if (value != &scratch)
        scratch = *value;
    if (!operand.wanted.conform(scratch))
        throw Failure(code::typeMismatch,
                      fmt::format("It needs {}, but was given {}.", operand.wanted.phrase(), described(scratch)));
    return &scratch;
}

bool holds(const Scope& scope, std::uint32_t condition, SkipReason reason, std::uint32_t row)
{
    return scope.engine.recorder.isTracing() ? holdsTraced(scope, condition, reason, row)
                                             : holdsQuietly(scope, condition);
}

bool holdsQuietly(const Scope& scope, std::uint32_t condition)
{
    return Trial{scope}.test(scope.wiring.conditions[condition]);
}

std::optional<Value> propertyOf(const ComponentState& component, std::size_t property)
{
    if (component.machine)
        return component.machine->property(property);
    return component.data ? std::optional(component.binding->properties[property].get(component.data)) : std::nullopt;
}

ObjectState* evaluateObject(const Scope& scope, std::uint32_t operand)
{
    Value scratch;
    const Value* value = evaluate(scope, scope.wiring.operands[operand], scratch);
    ObjectState* object = value ? scope.engine.population.object(value->get<ObjectRef>()) : nullptr;
    return object && !object->destroyed ? object : nullptr;
}

ComponentState& componentOf(const ObjectState& object, const ComponentType& type)
{
    for (const std::uint32_t row : object.info().components.indices()) {
        // Each machine makes a type of its own.
        const bool isMachine = object.instance->components[row].machine != nullptr;
        if (object.instance->wiring->components[row].type == &type || (isMachine && type.name == machineComponentName))
            return object.instance->components[row];
    }
    throw Failure(code::missingTarget,
                  fmt::format("{} has no {}.", objectName(*object.info().entry), spacedWords(type.name)));
}

} // namespace cuewire
