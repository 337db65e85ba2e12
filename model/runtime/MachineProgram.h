#pragma once

#include "cuewire/runtime/Binding.h"
#include "cuewire/wiring/ChartSteps.h"
#include "cuewire/wiring/Wiring.h"

namespace cuewire {

class Registry;
struct Channel;
struct Configuration;

/// One thing that a machine does on its way from some states to others.
struct Act {
    enum class Kind : std::uint8_t {
        Call,     ///< Runs the direct link `row`, on the component `other`.
        Link,     ///< Runs the link `row`.
        Remember, ///< Notes the states being left for the history state `row`.
        Arrive,   ///< The new states count as active from here on.
        Arm,      ///< Starts the timer `row`.
        Finish,   ///< The state `row` has finished.
        // These only write to the trace. `other` is the place of the transition among those taken.
        Take,    ///< `other` is instead the innermost state that was asked.
        Respond, ///< The transition's own responses follow.
        Exit,
        Enter,
    };
    Kind kind = Kind::Link;
    std::uint32_t row = noRow;
    std::uint32_t other = 0;
    Invoker call = nullptr;
    /// Null for the payload.
    const Value* constant = nullptr;
};

struct Move {
    std::vector<Act> acts;
    /// The same, without those that are for the trace, and with direct links as calls.
    std::vector<Act> untracedActs;
    Configuration* to = nullptr;
    /// The first of those taken.
    std::uint32_t transition = noRow;
};

/// What a cue can do in one configuration.
struct Reaction {
    std::vector<Candidate> candidates;
    /// Set once it is known that neither a condition nor a history has a say.
    const Move* certain = nullptr;
    std::map<std::vector<Candidate>, Move> moves = {};
};

/// States that are active together.
struct Configuration {
    const ActiveStates* states = nullptr;
    /// By cue; null until one first comes.
    std::vector<std::unique_ptr<Reaction>> reactions;
    /// Of the active states, innermost first.
    std::vector<std::uint32_t> timers;
    bool hasEventless = false;
};

/// What all instances of a machine in one world share. It works each move out once, when some instance first makes it,
/// so that an instance is little more than a pointer to its configuration.
class MachineProgram {
public:
    MachineProgram(WiringPtr wiring, std::vector<Channel*> channels, const Registry& registry);

    const WiringPtr wiring;
    /// By the wiring's assets.
    const std::vector<Channel*> channels;

    Configuration& configurationOf(const ActiveStates& states);
    Reaction& reactionOf(Configuration& from, std::uint32_t cue) const
    {
        Reaction* known = from.reactions[cue].get();
        return known ? *known : addReaction(from, cue);
    }
    Move moveFor(const ChartStep& step);
    const Move& firstMove();

    /// Parallel regions can have more combinations than memory holds, so those not in use are forgotten at times.
    bool isCrowded() const { return m_configurations.size() > m_room; }
    void keepOnly(const std::set<const Configuration*>& used);

private:
    static constexpr std::size_t leastRoom = 4096;

    Reaction& addReaction(Configuration& from, std::uint32_t cue) const;

    const Registry& m_registry;
    std::map<ActiveStates, Configuration> m_configurations;
    std::optional<Move> m_firstMove;
    std::size_t m_room = leastRoom;
};

} // namespace cuewire
