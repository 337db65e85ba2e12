#include "cuewire/unity/Shapes.h"

#include "cuewire/core/Text.h"
#include "cuewire/unity/Names.h"
#include "cuewire/unity/Tokens.h"

#include <algorithm>
#include <utility>

namespace cuewire::unity {
namespace {

bool isCallable(const CodeType& type, CodeBase& code)
{
    if (type.outline)
        return type.outline->is == ClassOutline::Is::Delegate || code.membersOf(type).derivesFrom("UnityEvent");
    return type.name == "Action" || type.name == "UnityAction" || type.name == "UnityEvent" ||
           type.name == "EventHandler" || type.name == "Delegate";
}

/// A delegate, or a collection of delegates or of objects that are called back.
bool holdsListeners(const Member& field, CodeBase& code)
{
    if (field.outline->isEvent || isCallable(*field.type, code))
        return true;
    return std::ranges::any_of(field.type->arguments, [&](const CodeType* held) {
        const std::string name = lowerAscii(held->name);
        return isCallable(*held, code) || mentionsAny(name, {"listener", "observer", "subscriber"});
    });
}

bool isPlainSetting(const Member& field)
{
    return field.type->name == "string" || field.type->name == "bool";
}

bool isPublicCommand(const Member& member)
{
    return member.outline->is == MemberOutline::Is::Method && member.outline->isPublic && !member.outline->isStatic;
}

/// Subscribing and unsubscribing touch the listeners too, but do not call them.
bool callsListeners(const Member& method, const Member& listeners)
{
    const auto tokens = tokensOf(method.outline->body);
    const Words words(tokens.begin(), tokens.end());
    if (!words.contains(listeners.name()) || words.contains("+=") || words.contains("Add") ||
        words.contains("Remove") || words.contains("Clear"))
        return false;
    const auto isDirectCall = [&](std::string_view a, std::string_view b) { return a == listeners.name() && b == "("; };
    return words.contains("Invoke") || words.contains("for") || words.contains("foreach") ||
           words.contains("ForEach") || std::ranges::adjacent_find(tokens, isDirectCall) != tokens.end();
}

std::vector<const Member*> raisersOf(const Members& members, CodeBase& code)
{
    std::vector<const Member*> lists;
    bool hasCollection = false;
    bool hasState = false;
    for (const Member& field : members.fields) {
        const bool isList = holdsListeners(field, code);
        if (isList)
            lists.push_back(&field);
        hasCollection = hasCollection || !field.type->arguments.empty();
        hasState = hasState || (!isList && !isPlainSetting(field));
    }
    std::vector<const Member*> raisers;
    for (const Member& method : members.code) {
        const bool isExact = method.name() == "Raise" || method.name() == "RaiseEvent" || method.name() == "Invoke";
        if (isPublicCommand(method) && isExact && (!lists.empty() || hasCollection))
            raisers.push_back(&method);
    }
    constexpr std::size_t mostLists = 32;
    if (!raisers.empty() || lists.size() > mostLists)
        return raisers;
    // A class that is nothing but one list of listeners is an event, whatever it calls the method.
    const bool isPure = lists.size() == 1 && !hasState;
    for (const Member& method : members.code) {
        const bool mayRaise = isPure || (isConventionalRaiser(method.name()) && (lists.size() == 1 || !hasState));
        const auto isCalled = [&](const Member* list) { return callsListeners(method, *list); };
        if (isPublicCommand(method) && mayRaise && std::ranges::any_of(lists, isCalled))
            raisers.push_back(&method);
    }
    return raisers;
}

Type fieldTypeOf(const CodeType& type, CodeBase& code)
{
    const Type value = code.valueTypeOf(type);
    return value == Type::None ? Type::Any : value;
}

ValueType payloadOfRaiser(const Member& raiser, CodeBase& code)
{
    std::vector<StructField> fields;
    const auto add = [&](std::string_view name, const CodeType& type) {
        if (std::string field = fieldName(name); std::ranges::count(fields, field, &StructField::name) == 0)
            fields.push_back({std::move(field), fieldTypeOf(type, code)});
    };
    if (raiser.parameters.size() != 1) {
        for (std::size_t i = 0; i < raiser.parameters.size(); ++i)
            add(raiser.outline->parameters[i].name, *raiser.parameters[i]);
        return fields.empty() ? ValueType() : ValueType(std::move(fields));
    }
    const CodeType& type = *raiser.parameters[0];
    if (const Type plain = code.valueTypeOf(type); plain != Type::Any || !type.outline)
        return plain;
    for (const Member& field : code.membersOf(type).fields) {
        if (field.outline->isPublic || field.outline->isSerialized)
            add(field.name(), *field.type);
    }
    return fields.empty() ? ValueType(Type::Any) : ValueType(std::move(fields));
}

Shape eventShape(const std::vector<const Member*>& raisers, const Members& members, CodeBase& code)
{
    Shape shape{Shape::Is::Event};
    for (const Member* raiser : raisers) {
        shape.raisers.insert(raiser->name());
        const ValueType payload = payloadOfRaiser(*raiser, code);
        if (shape.type.type() == Type::None)
            shape.type = payload;
        else if (payload.type() != Type::None && !(shape.type.accepts(payload) && payload.accepts(shape.type)))
            shape.type = Type::Any;
    }
    const auto isList = [&](const Member& field) { return holdsListeners(field, code); };
    shape.hasSeveralSignals = shape.raisers.size() > 1 && std::ranges::count_if(members.fields, isList) > 1;
    const Words raising = reachedFrom(shape.raisers, members);
    shape.newestFirst =
        raising.contains("Reverse") || (raising.contains("for") && (raising.contains("--") || raising.contains("-=")));
    for (const Member& method : members.code) {
        const auto tokens = tokensOf(method.outline->body);
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            if (tokens[i - 1] == ".")
                shape.callbacks.insert(tokens[i]);
        }
        if (isPublicCommand(method) && isConventionalRaiser(method.name()))
            shape.raisers.insert(method.name());
    }
    return shape;
}

/// A class with many fields that happens to have a `value` among them is no variable.
const Member* initialValueOf(const CodeType& type, const Members& members)
{
    const Member* initial = nullptr;
    bool hasMore = false;
    for (const Member& field : members.fields) {
        const std::string name = lowerAscii(fieldName(field.name()));
        if (!field.outline->isSerialized)
            continue;
        if (name == "initialvalue" || name == "defaultvalue" || name == "startvalue" || (name == "value" && !initial))
            initial = &field;
        else
            hasMore = hasMore || !(isPlainSetting(field) || name.ends_with("value") || isDescription(field.name()));
    }
    // A family's generic base keeps the value beside the family's own settings.
    const bool isGeneric = initial && initial->outline->type.name != initial->type->name;
    return !hasMore || isGeneric || mentionsAny(type.name, {"Variable"}) ? initial : nullptr;
}

} // namespace

bool isConventionalRaiser(std::string_view method)
{
    return method.starts_with("Raise") || method == "Invoke" || method == "InvokeEvent";
}

Words reachedFrom(Words words, const Members& members)
{
    constexpr int steps = 3;
    Words fresh = words;
    for (int step = 0; step < steps; ++step) {
        for (const std::string_view word : std::exchange(fresh, {})) {
            for (const Member* member : members.named(word)) {
                for (const std::string_view token : tokensOf(member->outline->body)) {
                    if (words.insert(token).second)
                        fresh.insert(token);
                }
            }
        }
    }
    return words;
}

const Shape& Shapes::of(const CodeType& type)
{
    const auto [place, isNew] = m_shapes.try_emplace(&type);
    Shape& shape = place->second;
    if (!isNew || !type.outline)
        return shape;
    const Members& members = m_code.membersOf(type);
    if (!members.root || !members.root->name.ends_with("ScriptableObject"))
        return shape;

    const auto raisers = raisersOf(members, m_code);
    const Member* initial = initialValueOf(type, members);
    // With both, it is a variable if setting the value raises, and an event if it only keeps a value to raise.
    const Words setting = reachedFrom({"Value", "SetValue"}, members);
    const auto followsSetting = [&](const Member* raiser) {
        return raiser->name() == "SetValue" || setting.contains(raiser->name());
    };
    if (initial && (raisers.empty() || std::ranges::any_of(raisers, followsSetting)))
        shape = {.is = Shape::Is::Variable, .type = fieldTypeOf(*initial->type, m_code), .initial = initial};
    else if (!raisers.empty())
        shape = eventShape(raisers, members, m_code);
    m_raisers.insert(shape.raisers.begin(), shape.raisers.end());
    return shape;
}

bool Shapes::isRaiser(std::string_view method) const
{
    return isConventionalRaiser(method) || m_raisers.contains(method);
}

} // namespace cuewire::unity
