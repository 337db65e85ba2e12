#pragma once

#include "cuewire/runtime/Addresses.h"
#include "cuewire/runtime/Bonds.h"
#include "cuewire/runtime/Channels.h"
#include "cuewire/runtime/CodeListeners.h"
#include "cuewire/runtime/Dispatcher.h"
#include "cuewire/runtime/Listeners.h"
#include "cuewire/runtime/Machines.h"
#include "cuewire/runtime/Population.h"
#include "cuewire/runtime/Queue.h"
#include "cuewire/runtime/Recorder.h"
#include "cuewire/runtime/Registry.h"
#include "cuewire/runtime/Stage.h"
#include "cuewire/schema/Assets.h"

#include <random>

namespace cuewire {

/// The inside of a World: its parts, each with one job, which reach each other through this.
struct Engine : std::enable_shared_from_this<Engine> {
    Engine(World& world, Assets assets, const Registry& registry, Recorder recorder);

    World& world;
    Assets assets;
    const Registry& registry;
    std::mt19937_64 random;

    Recorder recorder;
    Dispatcher dispatcher{*this, recorder};
    Channels channels{*this};
    Listeners listeners{*this};
    Addresses addresses{*this};
    Queue queue{*this};
    Stage stage{*this};
    CodeListeners codeListeners{*this};
    Machines machines{*this};
    Bonds bonds{*this};
    Population population{*this};

    /// The same on every platform, which the standard distributions are not.
    double randomBetween(double lowest, double highest);
    std::int64_t randomBetween(std::int64_t lowest, std::int64_t highest);
};

} // namespace cuewire
