#pragma once

#include "cuewire/runtime/Trace.h"

namespace cuewire {

/// A record in a designer's words.
struct RecordWords {
    /// "Hit (42)", "Score · Counter · Add (42)".
    std::string what;
    /// "raised by Player", "skipped: 4 > 10 is false".
    std::string remark = {};
};

/// Knows what a run's records name. It must be shown every batch, in order.
class Legend {
public:
    void learn(const TraceBatch& batch);

    /// Null for instance 0, which is code.
    const Wiring* wiring(std::uint32_t instance) const
    {
        return instance == 0 ? nullptr : m_instances[instance - 1].get();
    }
    const ChannelInfo& channel(std::uint32_t index) const { return m_channels[index]; }
    std::string nameOf(ObjectRef object) const;
    /// A spawned object's id is followed by # and its instance's number.
    Id idOf(ObjectRef object) const;
    /// What the record is about: a link, a listener, a component, an object or an event.
    std::optional<Address> subjectOf(const Record& record) const;
    RecordWords wordsFor(const Record& record, std::span<const Value> values) const;

private:
    std::string withValues(std::string_view what, std::span<const Value> values) const;
    RecordWords raiseWords(const Record& record, std::span<const Value> values) const;
    RecordWords invokeWords(const Record& record, std::span<const Value> values) const;
    RecordWords skipWords(const Record& record, std::span<const Value> values) const;

    std::vector<ChannelInfo> m_channels;
    std::vector<WiringPtr> m_instances;
};

} // namespace cuewire
