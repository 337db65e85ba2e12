#include "cuewire/report/Tally.h"

namespace cuewire {

void Tally::add(const TraceBatch& batch)
{
    for (const ChannelInfo& channel : batch.newChannels)
        m_byChannel.push_back(&m_raises[channel.id]);
    for (const WiringPtr& wiring : batch.newInstances) {
        Table*& table = m_byWiring[wiring.get()];
        if (!table)
            table = &m_tables.emplace_back(Table{wiring, std::vector<LinkCount>(wiring->links.size())});
        m_byInstance.push_back(table);
    }
    for (const Record& record : batch.records) {
        if (record.kind == Record::Kind::Raise && static_cast<Audience>(record.detail) != Audience::LateListener)
            ++*m_byChannel[record.row];
        if (record.instance == 0)
            continue;
        Table& table = *m_byInstance[record.instance - 1];
        if (record.kind == Record::Kind::Invoke) {
            ++table.counts[record.row].invoked;
            table.counts[record.row].lastFrame = record.frame;
        } else if (record.kind == Record::Kind::Skip) {
            const bool ofListener = static_cast<SkipReason>(record.detail) == SkipReason::ListenerCondition;
            const Rows skipped = ofListener ? table.wiring->listeners[record.row].responses : Rows{record.row, 1};
            for (LinkCount& count : skipped.of(table.counts))
                ++count.skipped;
        }
    }
}

std::optional<LinkCount> Tally::countOf(const Address& link) const
{
    std::optional<LinkCount> total;
    for (const Table& table : m_tables) {
        const Node node = table.wiring->asset->id() == link.asset ? table.wiring->find(link.entry) : Node();
        if (node.kind == Kind::Link)
            total = table.counts[node.row];
    }
    return total;
}

std::uint64_t Tally::timesRaised(std::string_view assetId) const
{
    const auto found = m_raises.find(assetId);
    return found == m_raises.end() ? 0 : found->second;
}

} // namespace cuewire
