#pragma once

#include "cuewire/unity/FieldUses.h"
#include "cuewire/unity/Library.h"

namespace cuewire::unity {

/// A UnityEvent in a component.
struct Signal {
    /// Unique in the component.
    std::string name;
    const Yaml* node = nullptr;
    /// Null without source.
    const Member* field = nullptr;
    std::optional<Signature> passes = {};
};

/// A field that holds an event, or is meant to.
struct EventField {
    std::string name;
    /// Empty if none is chosen. It need not exist.
    Id event;
    const ScriptableObject* asset = nullptr;
    const Member* field = nullptr;
    /// Of the asset, or else of the field's class.
    const Shape* shape = nullptr;
    FieldUse use = {};
};

struct ListenerHook {
    EventField heard;
    std::vector<Signal> responses;
    /// References to assets whose `Do` is called after the responses.
    std::vector<const Yaml*> actions = {};
};

/// The wiring in one component. It points into the component's body.
struct Hooks {
    std::vector<ListenerHook> listeners;
    std::vector<Signal> outputs;
    std::vector<EventField> fields;
    /// What could not be carried over.
    std::vector<Topic> omissions;

    /// Apart from its listeners.
    bool hasOwnWiring() const;
};

class HookFinder {
public:
    explicit HookFinder(Library& library) : m_library(library) {}
    Hooks find(const Yaml& body, const Script& script);

    struct Duties {
        bool listens = false;
        bool hasOwnWiring = false;
    };
    /// Of the component at that path, once the file's modifications are applied.
    Duties dutiesOf(const Hierarchy& hierarchy, const Id& path);

private:
    friend class HookSearch;
    const FieldUse& useOf(const Members* members, const Member* field);

    Library& m_library;
    std::map<const Members*, FieldUses> m_uses;
    std::map<std::pair<const Hierarchy*, Id>, Duties> m_duties;
    /// The words that subscribing those leads to.
    std::map<std::pair<const Members*, Words>, Words> m_reached;
};

} // namespace cuewire::unity
