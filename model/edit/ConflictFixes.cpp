#include "cuewire/edit/ConflictFixes.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/wiring/MergeConflicts.h"
#include "cuewire/wiring/Words.h"

#include <unordered_set>

namespace cuewire {
namespace {

bool deletesFor(const Conflict& conflict, MergeSide side)
{
    return conflict.about == Conflict::About::Deletion && conflict.deletedBy == side;
}

/// In a map, or a list of named items. Null takes it out.
Data withPart(const Data& whole, const std::string& name, const Data* part, bool isList)
{
    if (!isList) {
        const Data others = whole.with(name, {});
        Data::Map members(others.members().begin(), others.members().end());
        if (part)
            members.push_back({name, *part});
        return Data::map(std::move(members));
    }
    const auto items = whole.items();
    const auto place = std::ranges::find(items, name, [](const Data& item) { return item["name"].text(); });
    const auto index = static_cast<std::size_t>(place - items.begin());
    return part ? whole.withItem(index, *part) : whole.withoutItem(index);
}

Data withTheirValues(const Data& whole, std::span<const std::string> within, const Conflict& conflict, bool isList,
                     Kind kind = Kind::Stray)
{
    if (within.empty()) {
        Data changed = whole;
        for (const std::string& name : conflict.namesAtStake())
            changed = withPart(changed, name, memberOf(conflict.theirs, name), isList);
        return changed;
    }
    const Data inner = isList ? itemsByName(whole).value_or(Data())[within[0]] : whole[within[0]];
    if (isList && inner.isNull())
        return whole;
    const Data changed =
        withTheirValues(inner, within.subspan(1), conflict, infoOf(keyNamed(kind, within[0])).shape == KeyShape::List);
    return withPart(whole, within[0], changed.items().empty() && changed.members().empty() ? nullptr : &changed,
                    isList);
}

/// Works on a copy of one asset, since a conflict may be about ids, or about an entry that has none.
class Settling {
public:
    Settling(const Asset& asset, MergeSide side) : m_original(asset.root), m_root(asset.root), m_side(side) {}

    void choose(const ToldConflict& told) { m_chosen[told.entry].push_back(&told); }

    Entry finish()
    {
        settle(m_original, m_root);
        for (Entry& child : m_root.children) {
            if (const auto parent = m_parents.find(child.id); parent != m_parents.end())
                child.set(Key::Parent, parent->second);
        }
        removeDescendants();
        forEachEntry(m_root, [this](Entry& entry) { receiveMoved(entry); });
        return std::move(m_root);
    }

private:
    struct Moving {
        Entry entry;
        /// The id that it is to follow. Empty puts it first, and null last.
        Data after;
    };

    /// False if the entry is to go from its place.
    bool settle(const Entry& original, Entry& entry)
    {
        std::vector<Entry> kept;
        for (std::size_t i = 0; i < entry.children.size(); ++i) {
            if (settle(original.children[i], entry.children[i]))
                kept.push_back(std::move(entry.children[i]));
        }
        entry.children = std::move(kept);
        const auto chosen = m_chosen.find(&original);
        if (chosen == m_chosen.end())
            return true;
        const Data* place = nullptr;
        for (const ToldConflict* told : chosen->second | std::views::reverse) {
            const Conflict& conflict = told->conflict;
            if (deletesFor(conflict, m_side)) {
                m_deleted.push_back(entry.id);
                return false;
            }
            entry.set(Key::Conflicts, entry.data(Key::Conflicts).withoutItem(told->index));
            if (m_side == MergeSide::Ours)
                continue;
            if (conflict.about == Conflict::About::Place)
                place = &conflict.theirs;
            if (conflict.about == Conflict::About::Values)
                replaceSettings(entry,
                                withTheirValues(settingsOf(entry), conflict.within, conflict, false, entry.kind));
            for (const auto& [id, parent] : conflict.theirParents.members())
                m_parents[id] = parent;
        }
        return !place || !startMoving(entry, *place);
    }

    /// It stays if the place has gone since.
    bool startMoving(Entry& entry, const Data& place)
    {
        if (m_kinds.empty()) {
            forEachEntry(m_original, [this](const Entry& each) {
                m_kinds.emplace(&each == &m_original ? "" : each.id, each.kind);
            });
        }
        const auto holder = m_kinds.find(Id(place["holder"].text()));
        const Key list = holder == m_kinds.end() ? Key::Unknown : keyNamed(holder->second, place["list"].text());
        if (infoOf(list).holds != entry.kind || (list == Key::Outputs) != place["output"].is<std::string>())
            return false;
        entry.list = list;
        entry.set(Key::Output, place["output"]);
        m_moving[*holder].push_back({std::move(entry), place["after"]});
        return true;
    }

    void receiveMoved(Entry& holder)
    {
        auto arriving = m_moving.extract({&holder == &m_root ? Id() : holder.id, holder.kind});
        while (arriving && !arriving.mapped().empty()) {
            auto& waiting = arriving.mapped();
            const auto isReady = [&](const Moving& each) {
                return std::ranges::none_of(waiting,
                                            [&](const Moving& other) { return each.after == Data(other.entry.id); });
            };
            const auto ready = std::ranges::find_if(waiting, isReady);
            const auto next = ready == waiting.end() ? waiting.begin() : ready;
            const auto spot = spotFor(*next, holder.children);
            holder.children.insert(spot, std::move(next->entry));
            waiting.erase(next);
        }
    }

    static std::vector<Entry>::iterator spotFor(const Moving& moving, std::vector<Entry>& siblings)
    {
        if (moving.after == Data(""))
            return std::ranges::find(siblings, moving.entry.list, &Entry::list);
        const auto before =
            moving.after.isNull() ? siblings.end() : std::ranges::find(siblings, moving.after.text(), &Entry::id);
        return before == siblings.end() ? before : before + 1;
    }

    void removeDescendants()
    {
        std::unordered_multimap<std::string_view, const Entry*> byParent;
        for (const Entry& child : m_root.children) {
            if (const std::string_view parent = child.text(Key::Parent); !parent.empty())
                byParent.emplace(parent.substr(0, parent.find('/')), &child);
        }
        std::unordered_set<const Entry*> doomed;
        for (std::size_t i = 0; i < m_deleted.size(); ++i) {
            for (auto [each, end] = byParent.equal_range(m_deleted[i]); each != end; ++each) {
                if (doomed.insert(each->second).second)
                    m_deleted.push_back(each->second->id);
            }
        }
        std::erase_if(m_root.children, [&](const Entry& child) { return doomed.contains(&child); });
    }

    const Entry& m_original;
    Entry m_root;
    MergeSide m_side;
    std::unordered_map<const Entry*, std::vector<const ToldConflict*>> m_chosen;
    std::map<Id, Data> m_parents;
    std::vector<Id> m_deleted;
    std::map<Id, Kind> m_kinds;
    std::map<std::pair<Id, Kind>, std::vector<Moving>> m_moving;
};

std::string theirChoice(const Wiring& wiring, const ToldConflict& told)
{
    const Data& after = told.conflict.theirs["after"];
    if (told.conflict.about != Conflict::About::Place || after.isNull())
        return told.theirs;
    const Node node = wiring.find(after.text());
    if (!node)
        return after.text().empty() ? "put it first" : "put it last";
    return "put it after " +
           (node.kind == Kind::Link ? responseText(wiring, wiring.entryOf(node)) : nodeText(wiring, node));
}

} // namespace

void settleConflicts(Draft& draft, std::span<const Problem> problems, MergeSide side)
{
    std::map<std::string_view, std::set<std::pair<Address, std::string>>> byFile;
    for (const Problem& problem : problems)
        byFile[problem.file].emplace(problem.address, problem.message);
    for (const auto& [path, wanted] : byFile) {
        const AssetPtr asset = draft.project.assets().at(path);
        if (!asset)
            continue;
        const auto all = conflictsIn(*draft.project.wiring(asset));
        Settling settling(*asset, side);
        bool deletesFile = false;
        for (const ToldConflict& told : all) {
            if (!wanted.contains({told.problem.address, told.problem.message}))
                continue;
            settling.choose(told);
            deletesFile = deletesFile || (told.entry == &asset->root && deletesFor(told.conflict, side));
        }
        if (deletesFile) {
            deleteAsset(draft, *asset);
        } else {
            draft.add(RemoveAsset{asset->path});
            draft.add(AddAsset{{asset->path, settling.finish()}});
        }
    }
    if (problems.size() == 1)
        draft.show(problems[0].address);
}

std::vector<Fix> conflictFixes(const Project& project, const Problem& problem)
{
    const AssetPtr asset = problem.code == code::mergeConflict ? project.assets().at(problem.file) : nullptr;
    for (const ToldConflict& told : asset ? conflictsIn(*project.wiring(asset)) : std::vector<ToldConflict>()) {
        if (told.problem.address != problem.address || told.problem.message != problem.message)
            continue;
        const auto fixFor = [&](MergeSide side, std::string label) {
            return Fix{std::move(label),
                       [side](Draft& draft, std::span<const Problem> all) { settleConflicts(draft, all, side); },
                       deletesFor(told.conflict, side)};
        };
        return {fixFor(MergeSide::Ours, "Yours: " + told.ours),
                fixFor(MergeSide::Theirs, "Theirs: " + theirChoice(*project.wiring(asset), told))};
    }
    return {};
}

} // namespace cuewire
