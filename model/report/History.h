#pragma once

#include "cuewire/report/Legend.h"
#include "cuewire/runtime/Inspection.h"
#include "cuewire/runtime/Picture.h"

namespace cuewire {

/// What a run looked like at the end of a frame. Neighbours share the parts that did not change.
struct Snapshot {
    std::uint32_t frame = 0;
    std::shared_ptr<const Picture> picture = {};
    std::shared_ptr<const std::vector<VariableState>> variables = {};
    std::shared_ptr<const std::vector<InstanceState>> instances = {};

    /// Null for one that the run had not touched.
    const Value* variable(std::string_view id) const;
    /// Null if the component was not in the run.
    const Value* property(const Address& component, std::string_view name) const;
};

/// A run's past, in bounded memory: every recent frame, and ever fewer of the older ones.
class History {
public:
    static constexpr std::size_t mostSnapshots = 4000;
    static constexpr std::size_t mostTicks = 2048;

    /// Something was raised, or went wrong, in a frame or just after it.
    struct Tick {
        std::uint32_t frame = 0;
        Type payload = Type::None;
        bool isError = false;
    };

    explicit History(std::size_t mostBytes = std::size_t{64} << 20U) : m_mostBytes(mostBytes) {}

    /// Replaces one of the same frame.
    void add(Snapshot snapshot);
    void mark(const TraceBatch& batch, const Legend& legend);

    const std::vector<Snapshot>& snapshots() const { return m_snapshots; }
    /// The place of the last one at or before the frame. There must be one.
    std::size_t placeOf(std::uint32_t frame) const;
    const std::vector<Tick>& ticks() const { return m_ticks; }
    /// An estimate.
    std::size_t bytes() const { return m_bytes; }

private:
    std::size_t bytesAt(std::size_t place) const;
    void thin();
    void addTick(const Tick& tick);

    std::size_t m_mostBytes;
    std::size_t m_bytes = 0;
    std::vector<Snapshot> m_snapshots;
    std::vector<Tick> m_ticks;
    std::uint32_t m_framesPerTick = 1;
};

} // namespace cuewire
