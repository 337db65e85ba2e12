#pragma once

#include "cuewire/project/Project.h"

namespace cuewire {

struct Usage {
    WiringPtr wiring;
    /// Nothing where the asset itself names it, as the project names its start scene.
    Node node;
    Use::Role role = Use::Role::Names;
    /// The node is a component, and the asset declares its type.
    bool isOfItsType = false;

    Address address() const { return node ? wiring->addressOf(node) : wiring->asset->address(); }
};

/// Everywhere in the project that an asset is mentioned, by role. Listeners are in the order that they would hear it if
/// the start scene were loaded first and the other files after it.
std::vector<Usage> usagesOf(const Project& project, std::string_view assetId);

/// The links that call an object or anything on it, or one component. Those that find their target during the run are
/// among them if they could reach its components.
std::vector<Usage> callersOf(const Project& project, const Address& target);

} // namespace cuewire
