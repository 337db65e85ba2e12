#include "cuewire/report/Tally.h"

namespace cuewire {
namespace {

void keep(KeptRecord& kept, const TraceBatch& batch, const Record& record)
{
    kept.seq = batch.firstSeq + static_cast<Seq>(&record - batch.records.data());
    kept.record = record;
    const auto values = batch.valuesOf(record);
    kept.values.assign(values.begin(), values.end());
}

void countForEvent(EventCount& count, const TraceBatch& batch, const Record& record)
{
    if (record.kind == Record::Kind::Skip) {
        keep(count.lastStop, batch, record);
    } else if (static_cast<Audience>(record.detail) != Audience::LateListener) {
        ++count.raised;
        keep(count.lastRaise, batch, record);
    }
}

void countForLink(Tally::Table& table, const TraceBatch& batch, const Record& record)
{
    const auto countOnce = [&](const std::array<LinkCount*, 2>& counts) {
        for (LinkCount* count : counts) {
            if (count) {
                ++count->invoked;
                count->lastFrame = record.frame;
                count->lastInvoke = batch.firstSeq + static_cast<Seq>(&record - batch.records.data());
            }
        }
    };
    if (record.kind == Record::Kind::Invoke) {
        countOnce({&table.counts[record.row], table.inPrefabs[record.row]});
    } else if (record.kind == Record::Kind::Transition) {
        countOnce(table.transitions[record.row]);
    } else if (record.kind == Record::Kind::Skip) {
        const bool ofListener = static_cast<SkipReason>(record.detail) == SkipReason::ListenerCondition;
        const Rows skipped = ofListener ? table.wiring->listeners[record.row].responses : Rows{record.row, 1};
        for (const std::uint32_t row : skipped.indices()) {
            ++table.counts[row].skipped;
            keep(table.setbacks[row], batch, record);
        }
    } else if (record.kind == Record::Kind::Error && record.row != noRow) {
        ++table.counts[record.row].failed;
        if (LinkCount* inPrefab = table.inPrefabs[record.row])
            ++inPrefab->failed;
        keep(table.setbacks[record.row], batch, record);
    }
}

void carryOver(Tally::Table& earlier, Tally::Table& later)
{
    for (std::uint32_t row = 0; row < earlier.counts.size(); ++row) {
        const LinkCount& before = earlier.counts[row];
        const bool hasPast = before.invoked > 0 || earlier.setbacks.contains(row);
        const Node node = hasPast ? later.wiring->find(earlier.wiring->links[row].entry->id) : Node();
        if (node.kind != Kind::Link)
            continue;
        LinkCount& now = later.counts[node.row];
        const LinkCount& last = now.invoked > 0 ? now : before;
        now = {now.invoked + before.invoked, now.skipped + before.skipped, last.lastFrame, last.lastInvoke,
               now.failed + before.failed};
        if (const auto setback = earlier.setbacks.find(row); setback != earlier.setbacks.end())
            later.setbacks.try_emplace(node.row, std::move(setback->second));
    }
}

} // namespace

void Tally::join(const Census& census)
{
    TraceBatch missed;
    missed.newChannels = census.channels;
    add(std::exchange(missed, {}));
    for (const auto& [serial, wiring] : census.instances) {
        m_serials = serial - 1;
        missed.newInstances = {wiring};
        add(missed);
    }
    m_serials = census.lastSerial;
    if (census.frame > 0 || census.lastSerial > 0)
        m_joinedAt = census.frame;
}

Tally::Table Tally::newTable(const WiringPtr& wiring)
{
    const auto whereWritten = [&](const Entry& entry) {
        return entry.origin == 0 ? nullptr
                                 : &m_ofInstances[{wiring->origins[entry.origin]->id(), Id(fileNameOf(entry.id))}];
    };
    Table table{wiring, std::vector<LinkCount>(wiring->links.size())};
    for (const LinkRow& link : wiring->links)
        table.inPrefabs.push_back(whereWritten(*link.entry));
    for (std::size_t row = 0; row < wiring->chart.transitions.size(); ++row) {
        const Entry& entry = *wiring->listeners[row].entry;
        table.transitions.push_back({&m_ofInstances[{wiring->asset->id(), entry.id}], whereWritten(entry)});
    }
    return table;
}

void Tally::add(const TraceBatch& batch)
{
    for (const ChannelInfo& channel : batch.newChannels)
        m_byChannel.push_back(&m_events[channel.id]);
    // One batch can hold records of a scene from before a rewiring and after it, so both tables count until its end.
    std::deque<Table> fresh;
    for (const WiringPtr& wiring : batch.newInstances) {
        Table*& table = m_byWiring[wiring.get()];
        if (!table)
            table = &fresh.emplace_back(newTable(wiring));
        ++table->present;
        m_byInstance[++m_serials] = wiring.get();
    }
    count(batch);
    for (Table& table : fresh)
        settle(std::move(table));
    for (const std::uint32_t serial : batch.goneInstances) {
        if (Table* table = tableOf(serial))
            --table->present;
        m_byInstance.erase(serial);
    }
}

Tally::Table* Tally::tableOf(std::uint32_t instance)
{
    const auto wiring = m_byInstance.find(instance);
    const auto found = wiring == m_byInstance.end() ? m_byWiring.end() : m_byWiring.find(wiring->second);
    return found == m_byWiring.end() ? nullptr : found->second;
}

void Tally::count(const TraceBatch& batch)
{
    std::uint32_t instance = 0;
    Table* table = nullptr;
    for (const Record& record : batch.records) {
        if (record.instance == 0) {
            if (record.kind == Record::Kind::Raise || record.kind == Record::Kind::Skip)
                countForEvent(*m_byChannel[record.row], batch, record);
            continue;
        }
        if (std::exchange(instance, record.instance) != record.instance)
            table = tableOf(instance);
        if (table)
            countForLink(*table, batch, record);
    }
}

void Tally::settle(Table&& table)
{
    const Id& id = table.wiring->asset->id();
    Table*& place = m_byAsset[id];
    if (place && !id.empty()) {
        carryOver(*place, table);
        m_byWiring.erase(place->wiring.get());
        *place = std::move(table);
    } else {
        place = &m_tables.emplace_back(std::move(table));
    }
    m_byWiring[place->wiring.get()] = place;
}

std::pair<const Tally::Table*, std::uint32_t> Tally::find(const Address& link) const
{
    const auto table = m_byAsset.find(link.asset);
    const Node node = table == m_byAsset.end() ? Node() : table->second->wiring->find(link.entry);
    return {node.kind == Kind::Link ? table->second : nullptr, node.row};
}

std::optional<LinkCount> Tally::countOf(const Address& link) const
{
    const auto [table, row] = find(link);
    const auto placed = m_ofInstances.find(link);
    if (!table && placed == m_ofInstances.end())
        return std::nullopt;
    const LinkCount own = table ? table->counts[row] : LinkCount();
    const LinkCount ofPlaced = placed == m_ofInstances.end() ? LinkCount() : placed->second;
    const LinkCount& last = own.lastInvoke >= ofPlaced.lastInvoke ? own : ofPlaced;
    const std::uint64_t yetToRun = m_stop != 0 && last.lastInvoke == m_stop ? 1 : 0;
    return LinkCount{own.invoked + ofPlaced.invoked - yetToRun, own.skipped, last.lastFrame, last.lastInvoke,
                     own.failed + ofPlaced.failed};
}

const KeptRecord& Tally::lastSetbackOf(const Address& link) const
{
    static const KeptRecord none;
    const auto [table, row] = find(link);
    return table && table->setbacks.contains(row) ? table->setbacks.at(row) : none;
}

const EventCount& Tally::eventCountOf(std::string_view assetId) const
{
    static const EventCount none;
    const auto found = m_events.find(assetId);
    return found == m_events.end() ? none : found->second;
}

} // namespace cuewire
