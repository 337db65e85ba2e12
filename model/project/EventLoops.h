#pragma once

#include "cuewire/wiring/Wiring.h"

#include <unordered_map>

namespace cuewire {

/// One warning for each group of events that can raise each other without end, in any mix of these scenes and prefabs.
std::vector<Problem> findEventLoops(std::span<const WiringPtr> wirings);

/// Gives the same again and again, while reading only new wirings and those that take part in a loop.
class LoopFinder {
public:
    std::vector<Problem> find(std::span<const WiringPtr> wirings);

private:
    /// The numbers of an event, and of one that hearing it raises.
    using Step = std::pair<std::uint32_t, std::uint32_t>;
    const std::vector<Step>& stepsIn(const WiringPtr& wiring);

    std::map<std::weak_ptr<const Wiring>, std::vector<Step>, std::owner_less<>> m_steps;
    std::unordered_map<Id, std::uint32_t> m_numbers;
};

} // namespace cuewire
