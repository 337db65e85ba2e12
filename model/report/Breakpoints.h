#pragma once

#include "cuewire/runtime/Inspection.h"

namespace cuewire {

class World;

/// When a breakpoint stops the run.
struct BreakCondition {
    enum class Subject : std::uint8_t { Always, Payload, Field, Variable, Hits };
    Subject subject = Subject::Always;
    /// A field's name, or a variable's id.
    std::string name = {};
    Condition::Test test = Condition::Test::Equal;
    /// A literal, in which objects go by id.
    Data value = {};
};

/// By the address of a link, an event or a variable. One on a prefab's link holds for all its instances.
using Breakpoints = std::map<Address, BreakCondition>;

/// Decides, on the run's own thread, where it stops.
class BreakpointJudge {
public:
    /// Those that stay keep their number of hits.
    void set(Breakpoints breakpoints);
    bool stopsAt(const Moment& moment, World& world);

private:
    bool stopsFor(const Address& address, const Moment& moment, World& world);

    Breakpoints m_breakpoints;
    std::map<Address, std::int64_t> m_hits;
};

Address addressOf(const Moment& moment);

} // namespace cuewire
