#include "cuewire/report/History.h"

namespace cuewire {
namespace {

std::size_t bytesOf(const Picture& picture)
{
    std::size_t bytes = 0;
    for (const Figure& figure : picture) {
        bytes += sizeof(Figure) + figure.id.size() + figure.name.size();
        for (const Mark& mark : figure.marks)
            bytes += sizeof(Mark) + mark.text.size();
    }
    return bytes;
}

std::size_t bytesOf(const std::vector<VariableState>& variables)
{
    return variables.size() * sizeof(VariableState);
}

std::size_t bytesOf(const std::vector<InstanceState>& instances)
{
    std::size_t bytes = 0;
    for (const InstanceState& instance : instances)
        bytes += instance.properties.capacity() * sizeof(Value) + instance.firstProperty.size() * sizeof(std::uint32_t);
    return bytes;
}

/// A snapshot keeps its wirings alive, which after a rewiring nothing else may do.
std::size_t bytesOfNewWirings(const Snapshot& snapshot, const Snapshot& before)
{
    constexpr std::size_t bytesPerRow = 500;
    std::size_t rows = 0;
    if (!snapshot.instances || !before.instances || snapshot.instances == before.instances)
        return 0;
    for (const InstanceState& instance : *snapshot.instances) {
        const auto replaces = [&](const InstanceState& old) {
            return old.wiring != instance.wiring && old.wiring->asset->id() == instance.wiring->asset->id();
        };
        if (std::ranges::any_of(*before.instances, replaces))
            rows += instance.wiring->components.size() + instance.wiring->links.size();
    }
    return rows * bytesPerRow;
}

} // namespace

const Value* Snapshot::variable(std::string_view id) const
{
    if (!variables)
        return nullptr;
    const auto found = std::ranges::lower_bound(*variables, id, {},
                                                [](const VariableState& each) { return std::string_view(each.id); });
    return found != variables->end() && found->id == id ? &found->value : nullptr;
}

const Value* Snapshot::property(const Address& component, std::string_view name) const
{
    for (const InstanceState& instance : instances ? std::span(*instances) : std::span<const InstanceState>()) {
        const Wiring& wiring = *instance.wiring;
        const Node node = wiring.asset->id() == component.asset ? wiring.find(component.entry) : Node();
        if (node.kind != Kind::Component || instance.firstProperty[node.row] == noRow)
            continue;
        const auto& properties = wiring.components[node.row].type->properties;
        if (const PropertyInfo* info = findNamed(properties, name))
            return &instance.properties[instance.firstProperty[node.row] + (info - properties.data())];
    }
    return nullptr;
}

std::size_t History::bytesAt(std::size_t place) const
{
    static const Snapshot none;
    const Snapshot& own = m_snapshots[place];
    const Snapshot& before = place == 0 ? none : m_snapshots[place - 1];
    const auto unshared = [](const auto& part, const auto& other) {
        return part && part != other ? bytesOf(*part) : 0;
    };
    return sizeof(Snapshot) + unshared(own.picture, before.picture) + unshared(own.variables, before.variables) +
           unshared(own.instances, before.instances) + bytesOfNewWirings(own, before);
}

void History::add(Snapshot snapshot)
{
    // A game that loads a save goes back to an earlier frame.
    while (!m_snapshots.empty() && m_snapshots.back().frame >= snapshot.frame) {
        m_bytes -= bytesAt(m_snapshots.size() - 1);
        m_snapshots.pop_back();
    }
    m_snapshots.push_back(std::move(snapshot));
    m_bytes += bytesAt(m_snapshots.size() - 1);
    while (m_snapshots.size() > 2 && (m_bytes > m_mostBytes || m_snapshots.size() > mostSnapshots))
        thin();
}

void History::thin()
{
    // The newer half stays whole. In the older half the closest neighbours go first, so that it ends up evenly spread.
    const std::size_t older = std::max<std::size_t>(m_snapshots.size() / 2, 2);
    const std::size_t gap = (m_snapshots[older].frame - m_snapshots[0].frame) * std::size_t{5} / (older * 4) + 1;
    std::size_t kept = 1;
    for (std::size_t place = 1; place < m_snapshots.size(); ++place) {
        const bool mustGo = place == older - 1 && kept == place;
        if (place < older && (mustGo || m_snapshots[place].frame - m_snapshots[kept - 1].frame < gap))
            continue;
        if (kept++ != place)
            m_snapshots[kept - 1] = std::move(m_snapshots[place]);
    }
    m_snapshots.resize(kept);
    m_bytes = 0;
    for (std::size_t place = 0; place < kept; ++place)
        m_bytes += bytesAt(place);
}

std::size_t History::placeOf(std::uint32_t frame) const
{
    const auto after = std::ranges::upper_bound(m_snapshots, frame, {}, &Snapshot::frame) - m_snapshots.begin();
    return after == 0 ? 0 : static_cast<std::size_t>(after - 1);
}

void History::addTick(const Tick& tick)
{
    while (!m_ticks.empty() && m_ticks.back().frame > tick.frame)
        m_ticks.pop_back();
    if (m_ticks.empty() || m_ticks.back().frame / m_framesPerTick < tick.frame / m_framesPerTick)
        m_ticks.push_back(tick);
    else if (tick.isError)
        m_ticks.back().isError = true;
}

void History::mark(const TraceBatch& batch, const Legend& legend)
{
    for (const Record& record : batch.records) {
        if (record.kind == Record::Kind::Raise)
            addTick({record.frame, legend.channel(record.row).payload.type()});
        else if (record.kind == Record::Kind::Error)
            addTick({record.frame, Type::None, true});
    }
    while (m_ticks.size() > mostTicks) {
        m_framesPerTick *= 2;
        for (const Tick& tick : std::exchange(m_ticks, {}))
            addTick(tick);
    }
}

} // namespace cuewire
