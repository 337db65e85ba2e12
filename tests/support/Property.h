#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace cuewire::test {

/// Choices read from a list that RapidCheck makes, and shortens when a case fails. Past its end every choice is the
/// first, so a case should be simplest that way.
class Dice {
public:
    explicit Dice(std::span<const std::uint32_t> rolls) : m_rolls(rolls) {}

    std::uint32_t roll();
    int below(std::size_t count) { return static_cast<int>(roll() % count); }
    bool oneIn(std::size_t count) { return roll() % count == count - 1; }
    template <class Items>
    const auto& pick(const Items& items)
    {
        return items[static_cast<std::size_t>(below(std::size(items)))];
    }

private:
    std::span<const std::uint32_t> m_rolls;
};

/// `faultIn` gives nothing for a case that holds. The smallest case that fails is printed.
/// The seed is fixed unless CUEWIRE_SEED gives another. CUEWIRE_NO_SHRINKING prints the first instead, at once.
bool holdsForRandomCases(int cases, const std::function<std::string(Dice&)>& faultIn);

} // namespace cuewire::test
