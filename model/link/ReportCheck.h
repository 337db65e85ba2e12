#pragma once

#include "cuewire/debug/Messages.h"

namespace cuewire::live {

/// The editor's views trust a report's rows, and the number and types of a record's values. This sees that a game's
/// reports deserve that. It must be shown each of them, in order.
class ReportCheck {
public:
    /// Throws Broken. A log or an error whose object has gone is kept, without its place.
    void pass(Report& report);

private:
    void join(const Census& census);
    void passTrace(TraceBatch& batch);
    bool isSound(const Record& record, std::span<const Value> values, const Wiring* wiring) const;

    bool m_hasJoined = false;
    Seq m_firstSeq = 1;
    Seq m_nextSeq = 1;
    std::size_t m_channels = 0;
    std::map<std::uint32_t, WiringPtr> m_instances;
    std::uint32_t m_serials = 0;
};

} // namespace cuewire::live
