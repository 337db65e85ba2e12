#pragma once

#include "cuewire/wiring/Wiring.h"

namespace cuewire {

/// A record's number in its run, from 1. As a cause, 0 means outside.
using Seq = std::uint64_t;

enum class SkipReason : std::uint8_t {
    ListenerCondition,
    LinkCondition,
    TargetGone,
    BusMuted,
    BusHolding,
    NewLife,
    NoHost
};

/// Who hears a raise.
enum class Audience : std::uint8_t {
    Everyone,
    Object,
    Children,
    Path,
    Components,
    LateListener,
    Machines,
    OwnMachine,
    Host
};

constexpr bool isAddressedToObject(Audience audience)
{
    return audience == Audience::Object || audience == Audience::Children || audience >= Audience::Machines;
}

enum class MachineSwitch : std::uint8_t {
    Start,
    /// It goes on in states that it entered earlier: it kept them while off, or was rewired, or tracing has begun.
    Resume,
    Stop,
};

/// One thing that happened, as numbers. A Legend turns it into words when it is shown.
struct Record {
    enum class Kind : std::uint8_t {
        Raise,  ///< `row` is the channel, `detail` the Audience. Values: payload, sender, and the addressee if any.
                ///< For Machines, also their name, which is empty for all.
        Signal, ///< `row` is the output. Value: its payload.
        Invoke, ///< `row` is the link. Values: its arguments, then the target if that was found during the run.
                ///< For a listener in code, `instance` is 0 and the values are its name and the payload.
        Skip,   ///< `detail` is the SkipReason, and `row` the listener, link or channel that it speaks of.
                ///< Values of a failed comparison: left, the test's number, right.
        Log,    ///< `row` is the object. Value: the text.
        Error,  ///< `row` is the link, if any. Values: code and message, then file and line for a problem on loading.
        // For these, `instance` is a machine.
        Enter,      ///< `row` is the state.
        Exit,       ///< `row` is the state.
        Transition, ///< `row` is the transition. Value: the row of the innermost state that was asked.
        Unhandled,  ///< `row` is the channel. Values: the rows of the active states.
                    ///< For a broadcast, `instance` is 0 and the value is how many machines ignored it.
        Switch,     ///< `detail` is the MachineSwitch. Values of Resume: the rows of the active states.
    };
    Kind kind = Kind::Raise;
    std::uint8_t detail = 0;
    std::uint16_t valueCount = 0;
    std::uint32_t firstValue = 0;
    std::uint32_t frame = 0;
    std::uint32_t instance = 0;
    std::uint32_t row = noRow;
    Seq cause = 0;
};

/// What a raise record names: an event, a variable, one side of a runtime set, or a C++ type.
struct ChannelInfo {
    Id id;
    std::string name;
    Kind kind = Kind::Event;
    ValueType payload;
    std::string bus = {};
};

/// The records since the last batch, with what is new among the things that they name.
struct TraceBatch {
    Seq firstSeq = 1;
    std::vector<Record> records;
    std::vector<Value> values;
    /// Numbered on from 0, and from 1. An instance is followed by its machines, in the order of its wiring's.
    std::vector<ChannelInfo> newChannels;
    std::vector<WiringPtr> newInstances;
    /// No later record is of these, though a later value may name one of their objects.
    std::vector<std::uint32_t> goneInstances;

    bool isEmpty() const
    {
        return records.empty() && newChannels.empty() && newInstances.empty() && goneInstances.empty();
    }

    std::span<const Value> valuesOf(const Record& record) const
    {
        return {values.data() + record.firstValue, record.valueCount};
    }
};

/// May move from the batch. It must not throw or call the world.
using TraceSink = std::function<void(TraceBatch&)>;

} // namespace cuewire
