#pragma once

#include "cuewire/core/Data.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace cuewire {

/// The newest file format, and the one that is written.
inline constexpr std::int64_t formatVersion = 1;

enum class Kind : std::uint8_t {
    Project,
    Event,
    Variable,
    Set,
    Scene,
    Prefab,
    Machine,
    /// Component types that a game declares.
    Declarations,
    Script,
    Scenario,
    Object,
    Component,
    Listener,
    Link,
    State,
    Transition,
    /// What a machine reaches on its object, a variable of each instance, and an output of its component.
    Slot,
    Local,
    Port,
    Declaration,
    /// Something else where an entry should be. It is kept only to be reported and written back.
    Stray,
};

enum class Key : std::uint8_t {
    Format,
    Id,
    Name,
    Note,
    StartScene,
    StepsPerSecond,
    Seed,
    FrameBudget,
    Type,
    Fields,
    Order,
    Bus,
    Replay,
    Initial,
    Objects,
    Parameters,
    Parent,
    Active,
    Prefab,
    Arguments,
    Overrides,
    Components,
    Enabled,
    Unscaled,
    Properties,
    Outputs,
    Listeners,
    Event,
    Change,
    On,
    Priority,
    Once,
    WhileInactive,
    Sync,
    If,
    Responses,
    Else,
    Target,
    Asset,
    Component,
    Method,
    Raise,
    Args,
    Delay,
    To,
    Fire,
    Bindings,
    Slots,
    Locals,
    Ports,
    States,
    GlobalTransitions,
    StateKind,
    Machine,
    OnEnter,
    OnExit,
    Transitions,
    After,
    Finished,
    Position,
    Types,
    Category,
    Formerly,
    Partial,
    DeclaredProperties,
    DeclaredMethods,
    DeclaredOutputs,
    /// A script's whole text.
    Source,
    Scene,
    Steps,
    /// The codes of the warnings that are silenced at this entry.
    Ignore,
    /// What a merge could not settle, with both sides.
    Conflicts,
    /// The output that a link hangs on. A file says so by where the link stands, not by a key.
    Output,
    /// A key that this version does not know, held as a map of one member.
    Unknown,
    /// What a stray entry holds: an item of its list, or something in place of the whole list.
    StrayItem,
    StrayList,
};

inline constexpr std::size_t keyCount = static_cast<std::size_t>(Key::StrayList) + 1;

enum class KeyShape : std::uint8_t {
    Flag,
    Integer,
    Text,
    List,
    Map,
    /// Has several forms, which the compiler tells apart.
    Free,
    Entries,
    /// A map from names to lists of entries.
    NamedEntries,
};

struct KeyInfo {
    Key key;
    std::string_view name;
    KeyShape shape;
    /// What an absent key means.
    Data fallback = {};
    /// For the two shapes that hold entries.
    Kind holds = Kind::Stray;

    bool holdsEntries() const { return shape == KeyShape::Entries || shape == KeyShape::NamedEntries; }
    bool fits(const Data& value) const
    {
        switch (shape) {
        case KeyShape::Flag: return value.is<bool>();
        case KeyShape::Integer: return value.is<std::int64_t>();
        case KeyShape::Text: return value.is<std::string>();
        case KeyShape::List: return value.is<Data::List>();
        case KeyShape::Map: return value.is<Data::Map>();
        default: return shape == KeyShape::Free;
        }
    }
    bool isDefault(const Data& value) const { return value.isNull() || value == fallback; }
};

/// By key.
std::span<const KeyInfo, keyCount> allKeys();

inline const KeyInfo& infoOf(Key key)
{
    static const KeyInfo* const infos = allKeys().data();
    return infos[static_cast<std::size_t>(key)];
}

/// An entry's keys in the order they are written. Reading, writing, checking and editing all go by this list.
std::span<const Key> keysOf(Kind kind);
/// Key::Unknown if entries of this kind have no such key.
Key keyNamed(Kind kind, std::string_view name);

/// What a designer calls it.
std::string_view nounFor(Kind kind);

} // namespace cuewire
