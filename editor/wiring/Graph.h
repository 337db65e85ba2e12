#pragma once

#include "editor/canvas/Diagram.h"
#include "editor/wiring/Scope.h"

namespace cuewire::editor {

/// What a row of a node stands for: an output, or the response that a wire ends on.
struct RowMeaning {
    /// The component of an output, or else a link. Empty on the row for all unwired outputs.
    Address address;
    std::string output = {};
};

struct NodeMeaning {
    /// An object that both starts and takes links has a node on each side, so that wires keep running left to right.
    enum class Role : std::uint8_t { Asset, Source, Sink, Machine, AnyEvent, Missing, Code };
    Role role = Role::Asset;
    /// Where a new link goes. For folded instances that is their prefab.
    Address home = {};
    /// What selecting it selects.
    std::vector<Address> members = {};
    /// Set if it stands for several instances of this prefab.
    Id foldedPrefab = {};
    std::vector<RowMeaning> rows = {};

    bool isObject() const { return role == Role::Source || role == Role::Sink; }
};

/// The project's wiring as a diagram, with a wire for each link. The meanings run parallel to its nodes and wires.
struct Graph {
    Diagram diagram;
    std::vector<NodeMeaning> nodes;
    /// Several, where instances are folded.
    std::vector<std::vector<Address>> wires;
};

/// `objects` are shown even if nothing is wired to them, and the instances of `unfolded` prefabs one by one.
Graph graphOf(const Project& project, const ScopeContents& contents, std::span<const Address> objects,
              const std::set<Id>& unfolded);

/// The key of the object's node on the other side; nothing for an asset's.
QString twinKeyOf(const QString& key);

} // namespace cuewire::editor
