#pragma once

#ifdef CUEWIRE_HAS_ENTT

#include "Game.h"

#include <entt/signal/dispatcher.hpp>
#include <entt/signal/sigh.hpp>

namespace cuewire::bench {

struct EnttHit {
    std::int64_t value;
};

inline void addEnttHit(Gauge& gauge, const EnttHit& hit)
{
    gauge.add(hit.value);
}

} // namespace cuewire::bench

#endif
