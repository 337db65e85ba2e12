#include "cuewire/merge/Merge.h"

#include "cuewire/merge/Deletions.h"
#include "cuewire/merge/SettingsMerge.h"

#include <algorithm>
#include <array>

namespace cuewire {
namespace {

class Merger {
public:
    Merger(const Entry& base, const Entry& ours, const Entry& theirs)
        : m_versions({&base, &ours, &theirs}), m_deletions(m_versions), m_merged(m_versions.count()),
          m_places(m_versions.count())
    {
    }

    MergedEntry run()
    {
        for (std::uint32_t number = 0; number < m_versions.count(); ++number) {
            if (ours(number) || theirs(number)) {
                mergeOwnSettings(number);
                mergePlace(number);
            }
        }
        while (breakParentLoops()) {
        }
        for (const auto& [number, conflict] : m_deletions.conflicts())
            record(number, conflict);
        return {assemble(0), m_conflicts};
    }

private:
    const Entry* ours(std::uint32_t number) const { return m_versions.entry(ourVersion, number); }
    const Entry* theirs(std::uint32_t number) const { return m_versions.entry(theirVersion, number); }

    void record(std::uint32_t number, const Conflict& conflict)
    {
        addConflict(m_merged[number], conflict);
        ++m_conflicts;
    }

    void mergeOwnSettings(std::uint32_t number)
    {
        const Entry* base = m_versions.entry(baseVersion, number);
        const Entry* our = ours(number);
        const Entry* their = theirs(number);
        const bool isOurs =
            !their || (our && (haveSameSettings(*our, *their) || (base && haveSameSettings(*base, *their))));
        const bool isTheirs = !isOurs && (!our || (base && haveSameSettings(*base, *our)));
        const Entry& source = isTheirs ? *their : *our;
        m_merged[number] = {source.kind, source.list, 0, source.line, source.id, source.fields, {}};
        if (isOurs || isTheirs)
            return;
        std::vector<Conflict> conflicts;
        replaceSettings(m_merged[number], mergeSettings(source.kind, base ? settingsOf(*base) : Data(),
                                                        settingsOf(*our), settingsOf(*their), conflicts));
        for (const Conflict& conflict : conflicts)
            record(number, conflict);
    }

    void mergePlace(std::uint32_t number)
    {
        const Versions::Place base = m_versions.placeOf(baseVersion, number);
        const Versions::Place our = m_versions.placeOf(ourVersion, number);
        const Versions::Place their = m_versions.placeOf(theirVersion, number);
        const bool isTheirs = !ours(number) || (theirs(number) && our == base);
        m_places[number] = isTheirs ? their : our;

        Entry& merged = m_merged[number];
        const Entry& source = isTheirs ? *theirs(number) : *ours(number);
        merged.list = source.list;
        merged.set(Key::Output, source.written(Key::Output));
        if (isTheirs || !theirs(number) || their == base || their == our)
            return;
        record(number, {.about = Conflict::About::Place, .theirs = theirPlaceFor(number)});
    }

    Data theirPlaceFor(std::uint32_t number) const
    {
        const Versions::Place their = m_versions.placeOf(theirVersion, number);
        return Data::map(
                   {{"holder", their.holder == 0 ? "" : theirs(their.holder)->id}, {"list", infoOf(their.list).name}})
            .with("output", theirs(number)->written(Key::Output));
    }

    /// Whether all three have it in one list and under one parent, so that its order among the others can be compared.
    bool staysAmongItsSiblings(std::uint32_t number) const
    {
        const auto isAsInBase = [&](std::size_t version) {
            return m_versions.placeOf(version, number) == m_versions.placeOf(baseVersion, number) &&
                   m_versions.entry(version, number)->written(Key::Parent) ==
                       m_versions.entry(baseVersion, number)->written(Key::Parent);
        };
        return m_versions.entry(baseVersion, number) && isAsInBase(ourVersion) && isAsInBase(theirVersion) &&
               !ours(number)->id.empty();
    }

    /// Records a conflict for each entry that the two sides moved to different spots in this list, and gives those.
    Numbers contestOrder(const std::array<const Numbers*, 3>& lists)
    {
        if (*lists[baseVersion] == *lists[ourVersion] || *lists[baseVersion] == *lists[theirVersion])
            return {};
        std::map<std::string_view, std::array<Numbers, 3>> byParent;
        for (std::size_t version = 0; version < lists.size(); ++version) {
            for (const std::uint32_t number : *lists[version]) {
                if (staysAmongItsSiblings(number))
                    byParent[ours(number)->text(Key::Parent)][version].push_back(number);
            }
        }
        Numbers contested;
        for (const auto& [parent, siblings] : byParent) {
            const Numbers& their = siblings[theirVersion];
            for (const std::uint32_t number : contestedIn(siblings[baseVersion], siblings[ourVersion], their)) {
                const auto spot = std::ranges::find(their, number);
                record(number, {.about = Conflict::About::Place,
                                .theirs = theirPlaceFor(number).with(
                                    "after", spot == their.begin() ? "" : theirs(spot[-1])->id)});
                contested.push_back(number);
            }
        }
        return contested;
    }

    /// True if that has brought back an entry, whose own parents are then still to be followed.
    bool breakParentLoops()
    {
        enum class Visit : std::uint8_t { NotYet, OnTheWay, Done };
        std::vector<Visit> visits(m_versions.count());
        bool broughtBack = false;
        for (std::uint32_t start = 0; start < m_versions.count(); ++start) {
            Numbers way;
            for (std::uint32_t at = start;
                 at != Versions::none && m_deletions.stays(at) && visits[at] != Visit::Done;) {
                if (visits[at] == Visit::NotYet) {
                    visits[at] = Visit::OnTheWay;
                    way.push_back(at);
                } else if (const auto cut =
                               breakLoop({std::find(way.rbegin(), way.rend(), at).base() - 1, way.end()})) {
                    for (; way.back() != *cut; way.pop_back())
                        visits[way.back()] = Visit::NotYet;
                    broughtBack |= m_deletions.contest(m_versions.parentOf(m_merged[*cut]), false);
                } else {
                    break;
                }
                at = m_versions.parentOf(m_merged[way.back()]);
            }
            for (const std::uint32_t number : way)
                visits[number] = Visit::Done;
        }
        return broughtBack;
    }

    /// Gives one entry back our parent, and says which. A loop that either side has by itself is left to the checks.
    std::optional<std::uint32_t> breakLoop(std::span<const std::uint32_t> loop)
    {
        const auto differsFrom = [this](const Entry* side, std::uint32_t number) {
            return side && side->written(Key::Parent) != m_merged[number].written(Key::Parent);
        };
        const auto cut = std::ranges::find_if(loop, [&](std::uint32_t each) { return differsFrom(ours(each), each); });
        Data::Map theirParents;
        for (const std::uint32_t each : loop) {
            if (differsFrom(theirs(each), each))
                theirParents.push_back({theirs(each)->id, theirs(each)->written(Key::Parent)});
        }
        if (cut == loop.end() || theirParents.empty())
            return std::nullopt;
        const Data& ourParent = ours(*cut)->written(Key::Parent);
        record(*cut, {.ours = Data().with("parent", ourParent),
                      .theirs = Data().with("parent", m_merged[*cut].written(Key::Parent)),
                      .theirParents = Data::map(std::move(theirParents))});
        m_merged[*cut].set(Key::Parent, ourParent);
        return *cut;
    }

    Entry assemble(std::uint32_t number)
    {
        Entry entry = std::move(m_merged[number]);
        const auto keep = [&](std::uint32_t child, const Versions::Place& place) {
            if (m_deletions.stays(child) && m_places[child] == place)
                entry.children.push_back(assemble(child));
        };
        const auto children = m_versions.childrenOf(ourVersion, number);
        const auto isUntouched = [&](std::uint32_t child) {
            return m_versions.placeOf(ourVersion, child) == m_versions.placeOf(theirVersion, child);
        };
        if (std::ranges::equal(children, m_versions.childrenOf(theirVersion, number)) &&
            std::ranges::all_of(children, isUntouched)) {
            entry.children.reserve(children.size());
            for (const std::uint32_t child : children)
                keep(child, m_places[child]);
            return entry;
        }
        auto base = m_versions.listsOf(baseVersion, number);
        auto our = m_versions.listsOf(ourVersion, number);
        auto their = m_versions.listsOf(theirVersion, number);
        for (const auto& list : their)
            our.try_emplace(list.first);
        for (const auto& [place, list] : our) {
            const Numbers contested = contestOrder({&base[place], &list, &their[place]});
            for (const std::uint32_t child : mergeOrder(base[place], list, their[place], contested))
                keep(child, place);
        }
        return entry;
    }

    Versions m_versions;
    Deletions m_deletions;
    /// By number, without their children.
    std::vector<Entry> m_merged;
    std::vector<Versions::Place> m_places;
    std::size_t m_conflicts = 0;
};

} // namespace

MergedEntry mergeEntries(const Entry& base, const Entry& ours, const Entry& theirs)
{
    return Merger(base, ours, theirs).run();
}

} // namespace cuewire
