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
    case Source::Sender: scratch.set(delivery.sender); break;
    case Source::EventName: scratch.set(delivery.event() ? delivery.event()->info.name : std::string()); break;
    // A copy, since the response may change the variable.
    case Source::Variable: scratch = scope.channel(operand.row)->value; break;
    case Source::Count: scratch.set(static_cast<std::int64_t>(scope.channel(operand.row)->setMembers.size())); break;
    }
    return &scratch;
}

bool passes(Test test, const Value& left, const Value& right)
{
    const std::partial_ordering order = compare(left, right);
    if (test == Test::Equal || test == Test::NotEqual)
        return std::is_eq(order) == (test == Test::Equal);
    if (order == std::partial_ordering::unordered && (left.type() != Type::Float || right.type() != Type::Float))
        throw Failure(code::typeMismatch,
                      fmt::format("A condition cannot put {} and {} in order.", described(left), described(right)));
    switch (test) {
    case Test::Less: return std::is_lt(order);
    case Test::LessOrEqual: return std::is_lteq(order);
    case Test::Greater: return std::is_gt(order);
    default: return std::is_gteq(order);
    }
}

/// Tests a condition, and while tracing remembers the comparison that decided against it.
struct Trial {
    const Scope& scope;
    std::optional<std::array<Value, 3>> failed = {};

    bool test(const Condition& condition)
    {
        const Wiring& wiring = scope.wiring;
        const auto part = [this](const Condition& each) { return test(each); };
        if (condition.test == Test::All)
            return std::ranges::all_of(condition.parts.of(wiring.conditions), part);
        if (condition.test == Test::Any) {
            const bool any = std::ranges::any_of(condition.parts.of(wiring.conditions), part);
            failed.reset();
            return any;
        }
        Value leftScratch;
        Value rightScratch;
        const Value* left = evaluate(scope, wiring.operands[condition.parts.first], leftScratch);
        const Value* right = evaluate(scope, wiring.operands[condition.parts.first + 1], rightScratch);
        if (!left || !right)
            return false;
        const bool passed = passes(condition.test, *left, *right);
        if (!passed && scope.engine.recorder.isTracing())
            failed = {*left, static_cast<std::int64_t>(condition.test), *right};
        return passed;
    }
};

} // namespace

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
    Trial trial{scope};
    if (trial.test(scope.wiring.conditions[condition]))
        return true;
    Recorder& recorder = scope.engine.recorder;
    recorder.skip(reason, scope.serial, row);
    if (trial.failed) {
        for (const Value& value : *trial.failed)
            recorder.attach(value);
    }
    return false;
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
