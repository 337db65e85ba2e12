#include "cuewire/schema/Fields.h"

#include <array>

namespace cuewire {
namespace {

constexpr std::size_t keyCount = static_cast<std::size_t>(Key::StrayList) + 1;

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

} // namespace

bool KeyInfo::fits(const Data& value) const
{
    switch (shape) {
    case KeyShape::Flag: return value.is<bool>();
    case KeyShape::Integer: return value.is<std::int64_t>();
    case KeyShape::Text: return value.is<std::string>();
    case KeyShape::List: return value.is<Data::List>();
    case KeyShape::Map: return value.is<Data::Map>();
    case KeyShape::Free: return true;
    case KeyShape::Entries:
    case KeyShape::NamedEntries: break;
    }
    return false;
}

const KeyInfo& infoOf(Key key)
{
    static const auto infos = describeKeys();
    return infos[static_cast<std::size_t>(key)];
}

std::span<const Key> keysOf(Kind kind)
{
    using K = Key;
    static constexpr std::array project{K::Format,         K::Name, K::Note,       K::StartScene,
                                        K::StepsPerSecond, K::Seed, K::FrameBudget};
    static constexpr std::array event{K::Format, K::Id, K::Type, K::Note, K::Fields, K::Order, K::Bus, K::Replay};
    static constexpr std::array variable{K::Format, K::Id, K::Type, K::Note, K::Initial};
    static constexpr std::array set{K::Format, K::Id, K::Note};
    static constexpr std::array scene{K::Format, K::Id, K::Note, K::Objects};
    static constexpr std::array prefab{K::Format, K::Id, K::Note, K::Parameters, K::Objects};
    static constexpr std::array object{K::Id,     K::Name,      K::Note,      K::Parent,    K::Active,
                                       K::Prefab, K::Arguments, K::Overrides, K::Components};
    static constexpr std::array component{K::Id,       K::Type,       K::Note,    K::Enabled,
                                          K::Unscaled, K::Properties, K::Outputs, K::Listeners};
    static constexpr std::array listener{K::Id, K::Event,     K::Change, K::Note,          K::Enabled,
                                         K::On, K::Priority,  K::Once,   K::WhileInactive, K::Sync,
                                         K::If, K::Responses, K::Else};
    static constexpr std::array link{K::Id,   K::Target, K::Asset,    K::Bus, K::Component, K::Method,  K::Raise,
                                     K::Args, K::Delay,  K::Unscaled, K::To,  K::If,        K::Enabled, K::Note};
    switch (kind) {
    case Kind::Project: return project;
    case Kind::Event: return event;
    case Kind::Variable: return variable;
    case Kind::Set: return set;
    case Kind::Scene: return scene;
    case Kind::Prefab: return prefab;
    case Kind::Object: return object;
    case Kind::Component: return component;
    case Kind::Listener: return listener;
    case Kind::Link: return link;
    case Kind::Stray: break;
    }
    return {};
}

Key keyNamed(Kind kind, std::string_view name)
{
    for (const Key key : keysOf(kind)) {
        if (infoOf(key).name == name)
            return key;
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
    case Kind::Object: return "object";
    case Kind::Component: return "component";
    case Kind::Listener: return "listener";
    case Kind::Link: return "response";
    case Kind::Stray: break;
    }
    return "entry";
}

} // namespace cuewire
