#include "cuewire/schema/Fields.h"

#include <array>

namespace cuewire {
namespace {

std::array<KeyInfo, keyCount> describeKeys()
{
    const Data noItems = Data::list({});
    const Data noMembers = Data::map({});
    const std::array<KeyInfo, keyCount> described{{
        {Key::Format, "format", KeyShape::Integer},
        {Key::Id, "id", KeyShape::Text},
        {Key::Name, "name", KeyShape::Text, ""},
        {Key::Note, "note", KeyShape::Text, ""},
        {Key::StartScene, "startScene", KeyShape::Text, ""},
        {Key::StepsPerSecond, "stepsPerSecond", KeyShape::Integer, 60},
        {Key::Seed, "seed", KeyShape::Integer, 0},
        {Key::FrameBudget, "frameBudget", KeyShape::Integer, 0},
        {Key::Type, "type", KeyShape::Text, ""},
        {Key::Fields, "fields", KeyShape::List, noItems},
        {Key::Order, "order", KeyShape::Text, "oldestFirst"},
        {Key::Bus, "bus", KeyShape::Text, ""},
        {Key::Replay, "replay", KeyShape::Free, 0},
        {Key::Initial, "initial", KeyShape::Free},
        {Key::Objects, "objects", KeyShape::Entries, {}, Kind::Object},
        {Key::Parameters, "parameters", KeyShape::Map, noMembers},
        {Key::Parent, "parent", KeyShape::Text, ""},
        {Key::Active, "active", KeyShape::Flag, true},
        {Key::Prefab, "prefab", KeyShape::Text, ""},
        {Key::Arguments, "arguments", KeyShape::Map, noMembers},
        {Key::Overrides, "overrides", KeyShape::Map, noMembers},
        {Key::Components, "components", KeyShape::Entries, {}, Kind::Component},
        {Key::Enabled, "enabled", KeyShape::Flag, true},
        {Key::Unscaled, "unscaled", KeyShape::Flag, false},
        {Key::Properties, "properties", KeyShape::Map, noMembers},
        {Key::Outputs, "outputs", KeyShape::NamedEntries, {}, Kind::Link},
        {Key::Listeners, "listeners", KeyShape::Entries, {}, Kind::Listener},
        {Key::Event, "event", KeyShape::Text, ""},
        {Key::Change, "change", KeyShape::Text, "added"},
        {Key::On, "on", KeyShape::Text, ""},
        {Key::Priority, "priority", KeyShape::Integer, 0},
        {Key::Once, "once", KeyShape::Flag, false},
        {Key::WhileInactive, "whileInactive", KeyShape::Flag, false},
        {Key::Sync, "sync", KeyShape::Flag, false},
        {Key::If, "if", KeyShape::List, noItems},
        {Key::Responses, "responses", KeyShape::Entries, {}, Kind::Link},
        {Key::Else, "else", KeyShape::Entries, {}, Kind::Link},
        {Key::Target, "target", KeyShape::Free},
        {Key::Asset, "asset", KeyShape::Text, ""},
        {Key::Component, "component", KeyShape::Text, ""},
        {Key::Method, "method", KeyShape::Text, ""},
        {Key::Raise, "raise", KeyShape::Free},
        {Key::Args, "args", KeyShape::List, noItems},
        {Key::Delay, "delay", KeyShape::Free},
        {Key::To, "to", KeyShape::Map},
        {Key::Fire, "fire", KeyShape::Text, ""},
        {Key::Bindings, "bindings", KeyShape::Map, noMembers},
        {Key::Slots, "slots", KeyShape::Entries, {}, Kind::Slot},
        {Key::Locals, "variables", KeyShape::Entries, {}, Kind::Local},
        {Key::Ports, "outputs", KeyShape::Entries, {}, Kind::Port},
        {Key::States, "states", KeyShape::Entries, {}, Kind::State},
        {Key::GlobalTransitions, "globalTransitions", KeyShape::Entries, {}, Kind::Transition},
        {Key::StateKind, "kind", KeyShape::Text, "state"},
        {Key::Machine, "machine", KeyShape::Text, ""},
        {Key::OnEnter, "onEnter", KeyShape::Entries, {}, Kind::Link},
        {Key::OnExit, "onExit", KeyShape::Entries, {}, Kind::Link},
        {Key::Transitions, "transitions", KeyShape::Entries, {}, Kind::Transition},
        {Key::After, "after", KeyShape::Free},
        {Key::Finished, "finished", KeyShape::Flag, false},
        {Key::Position, "position", KeyShape::Free},
        {Key::Types, "types", KeyShape::Entries, {}, Kind::Declaration},
        {Key::Category, "category", KeyShape::Text, "Game"},
        {Key::Formerly, "formerly", KeyShape::List, noItems},
        {Key::Partial, "partial", KeyShape::Flag, false},
        {Key::DeclaredProperties, "properties", KeyShape::List, noItems},
        {Key::DeclaredMethods, "methods", KeyShape::List, noItems},
        {Key::DeclaredOutputs, "outputs", KeyShape::List, noItems},
        {Key::Source, "source", KeyShape::Text, ""},
        {Key::Scene, "scene", KeyShape::Text, ""},
        {Key::Steps, "steps", KeyShape::List, noItems},
        {Key::Ignore, "ignore", KeyShape::List, noItems},
        {Key::Conflicts, "conflicts", KeyShape::List, noItems},
        {Key::Output, "", KeyShape::Text},
        {Key::Unknown, "", KeyShape::Free},
        {Key::StrayItem, "", KeyShape::Free},
        {Key::StrayList, "", KeyShape::Free},
    }};
    std::array<KeyInfo, keyCount> byKey{};
    for (const KeyInfo& info : described)
        byKey.at(static_cast<std::size_t>(info.key)) = info;
    return byKey;
}

std::vector<Key> ownKeysOf(Kind kind)
{
    using enum Key;
    switch (kind) {
    case Kind::Project: return {Format, Name, Note, StartScene, StepsPerSecond, Seed, FrameBudget};
    case Kind::Event: return {Format, Id, Type, Note, Fields, Order, Bus, Replay};
    case Kind::Variable: return {Format, Id, Type, Note, Initial};
    case Kind::Set: return {Format, Id, Note};
    case Kind::Scene: return {Format, Id, Note, Objects};
    case Kind::Prefab: return {Format, Id, Note, Parameters, Objects};
    case Kind::Machine: return {Format, Id, Note, Initial, Slots, Locals, Ports, States, GlobalTransitions};
    case Kind::Declarations: return {Format, Id, Note, Types};
    case Kind::Script: return {Id, Source};
    case Kind::Scenario: return {Format, Id, Note, Scene, Steps};
    case Kind::Object: return {Id, Name, Note, Parent, Active, Prefab, Arguments, Overrides, Components};
    case Kind::Component: return {Id, Type, Note, Enabled, Unscaled, Properties, Bindings, Outputs, Listeners};
    case Kind::Listener:
        return {Id, Event, Change, Note, Enabled, On, Priority, Once, WhileInactive, Sync, If, Responses, Else};
    case Kind::Link:
        return {Id, Target, Asset, Bus, Component, Method, Raise, Fire, Args, Delay, Unscaled, To, If, Enabled, Note};
    case Kind::State:
        return {Id, Name, Note, Parent, StateKind, Initial, Position, Machine, Bindings, OnEnter, OnExit, Transitions};
    case Kind::Transition: return {Id, Event, After, Finished, Target, Note, Enabled, If, Responses};
    case Kind::Slot:
    case Kind::Port: return {Id, Name, Type, Note};
    case Kind::Local: return {Id, Name, Type, Initial, Note};
    case Kind::Declaration:
        return {Id, Name, Category, Note, Formerly, Partial, DeclaredProperties, DeclaredMethods, DeclaredOutputs};
    case Kind::Stray: break;
    }
    return {};
}

/// Open addressing, with room for twice the keys of any kind.
using KeyTable = std::array<const KeyInfo*, 64>;

std::size_t placeOfName(std::string_view name)
{
    return (static_cast<unsigned char>(name.front()) * 5U + static_cast<unsigned char>(name.back()) + name.size()) %
           KeyTable().size();
}

[[gnu::noinline]] std::vector<KeyTable> tableKeysByName()
{
    std::vector<KeyTable> tables(static_cast<std::size_t>(Kind::Stray) + 1);
    for (std::size_t kind = 0; kind < tables.size(); ++kind) {
        for (const Key key : keysOf(static_cast<Kind>(kind))) {
            std::size_t at = placeOfName(infoOf(key).name);
            while (tables[kind][at])
                at = (at + 1) % KeyTable().size();
            tables[kind][at] = &infoOf(key);
        }
    }
    return tables;
}

} // namespace

std::span<const KeyInfo, keyCount> allKeys()
{
    static const auto infos = describeKeys();
    return infos;
}

std::span<const Key> keysOf(Kind kind)
{
    static const auto byKind = [] {
        std::array<std::vector<Key>, static_cast<std::size_t>(Kind::Stray) + 1> lists;
        for (std::size_t each = 0; each + 1 < lists.size(); ++each) {
            lists[each] = ownKeysOf(static_cast<Kind>(each));
            lists[each].insert(lists[each].end(), {Key::Ignore, Key::Conflicts});
        }
        return lists;
    }();
    return byKind[static_cast<std::size_t>(kind)];
}

Key keyNamed(Kind kind, std::string_view name)
{
    static const auto byKind = tableKeysByName();
    const KeyTable& table = byKind[static_cast<std::size_t>(kind)];
    for (std::size_t at = name.empty() ? 0 : placeOfName(name); table[at]; at = (at + 1) % table.size()) {
        if (table[at]->name == name)
            return table[at]->key;
    }
    return Key::Unknown;
}

std::string_view nounFor(Kind kind)
{
    switch (kind) {
    case Kind::Project: return "project";
    case Kind::Event: return "event";
    case Kind::Variable: return "variable";
    case Kind::Set: return "runtime set";
    case Kind::Scene: return "scene";
    case Kind::Prefab: return "prefab";
    case Kind::Machine: return "state machine";
    case Kind::Declarations: return "component list";
    case Kind::Script: return "script";
    case Kind::Scenario: return "scenario";
    case Kind::State: return "state";
    case Kind::Transition: return "transition";
    case Kind::Slot: return "slot";
    case Kind::Local: return "machine variable";
    case Kind::Port: return "output";
    case Kind::Declaration: return "component type";
    case Kind::Object: return "object";
    case Kind::Component: return "component";
    case Kind::Listener: return "listener";
    case Kind::Link: return "response";
    case Kind::Stray: break;
    }
    return "entry";
}

} // namespace cuewire
