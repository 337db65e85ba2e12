#pragma once

#include "cuewire/runtime/Inspection.h"

#include <array>
#include <deque>
#include <unordered_map>

namespace cuewire {

/// In the order of Record::Kind.
inline constexpr std::array<std::string_view, 11> recordKindNames{
    "raise", "signal", "invoke", "skip", "log", "error", "enter", "exit", "transition", "unhandled", "switch"};

/// The `instance` of a record that was read from a file. Its `row` is a channel or none, and its values are its words,
/// its subject's asset and entry, and its object's id.
inline constexpr std::uint32_t quoted = UINT32_MAX;

/// A record in a designer's words.
struct RecordWords {
    /// "Hit (42)", "Score · Counter · Add (42)".
    std::string what;
    /// "raised by Player", "skipped: 4 > 10 is false".
    std::string remark = {};
};

/// Where an instance of a machine runs.
struct MachinePlace {
    std::uint32_t instance = 0;
    WiringPtr scene;
    const MachineRow* row = nullptr;

    const ComponentRow& component() const { return scene->components[row->component]; }
};

/// Knows what a run's records name. It must be shown every batch, in order.
class Legend {
public:
    void learn(const TraceBatch& batch);
    /// Before the first batch, in place of those that were missed.
    void join(const Census& census);

    /// No record of the instance may be shown after this.
    void forget(std::uint32_t instance);
    /// The same, for a reader that keeps no records. The latest stay known, as a later value may name their objects.
    void retire(std::span<const std::uint32_t> instances);
    static constexpr std::size_t mostRetired = 50'000;
    std::size_t instanceCount() const { return m_instances.size(); }

    /// Null for instance 0, which is code, and for one that is forgotten.
    const Wiring* wiring(std::uint32_t instance) const;
    WiringPtr sharedWiring(std::uint32_t instance) const
    {
        return wiring(instance) ? m_instances.at(instance) : nullptr;
    }
    const ChannelInfo& channel(std::uint32_t index) const { return m_channels[index]; }
    std::span<const ChannelInfo> channels() const { return m_channels; }
    /// Null unless that instance is a machine.
    const MachinePlace* placeOf(std::uint32_t instance) const;
    /// "Boss · Brain".
    std::string machineText(std::uint32_t instance) const;
    std::string nameOf(ObjectRef object) const;
    /// A spawned object's id is followed by # and its instance's number.
    Id idOf(ObjectRef object) const;
    std::optional<Address> addressOf(ObjectRef object) const;
    /// What the record is about: a link, a listener, a component, an object or an event.
    std::optional<Address> subjectOf(const Record& record, std::span<const Value> values) const;
    RecordWords wordsFor(const Record& record, std::span<const Value> values) const;
    /// Null unless the record is of an event, a variable or a set.
    const ChannelInfo* channelOf(const Record& record) const;
    /// Whether the object sent it, is addressed by it, holds its link or is that link's target.
    bool involves(const Record& record, std::span<const Value> values, const Address& object) const;
    /// "Gate and its children", for an addressed raise.
    std::string addresseeText(const Record& record, std::span<const Value> values) const;
    /// "3 > 10", from a skip's values.
    std::string comparisonText(std::span<const Value> values) const;

private:
    void add(std::uint32_t serial, const WiringPtr& instance);
    /// A machine's row for its own object stands for an object of its scene.
    ObjectRef inScene(ObjectRef object) const;
    std::string withValues(std::string_view what, std::span<const Value> values) const;
    RecordWords raiseWords(const Record& record, std::span<const Value> values) const;
    RecordWords invokeWords(const Record& record, std::span<const Value> values) const;
    RecordWords skipWords(const Record& record, std::span<const Value> values) const;

    std::vector<ChannelInfo> m_channels;
    std::unordered_map<std::uint32_t, WiringPtr> m_instances;
    std::unordered_map<std::uint32_t, MachinePlace> m_machines;
    std::deque<std::uint32_t> m_retired;
    std::uint32_t m_serials = 0;
};

} // namespace cuewire
