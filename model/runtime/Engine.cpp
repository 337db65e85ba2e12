#include "cuewire/runtime/Engine.h"

namespace cuewire {

Engine::Engine(World& world, Assets assets, const Registry& registry, Recorder recorder)
    : world(world), assets(std::move(assets)), registry(registry),
      random(static_cast<std::uint64_t>(this->assets.settings().integer(Key::Seed))), recorder(std::move(recorder))
{
}

double Engine::randomBetween(double lowest, double highest)
{
    return std::lerp(lowest, highest, static_cast<double>(random() >> 11U) * 0x1p-53);
}

std::int64_t Engine::randomBetween(std::int64_t lowest, std::int64_t highest)
{
    const auto low = static_cast<std::uint64_t>(std::min(lowest, highest));
    const std::uint64_t choices = static_cast<std::uint64_t>(std::max(lowest, highest)) - low + 1;
    return static_cast<std::int64_t>(low + (choices == 0 ? random() : random() % choices));
}

} // namespace cuewire
