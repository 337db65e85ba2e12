#include "cuewire/merge/AssetsMerge.h"

#include "cuewire/merge/Merge.h"
#include "cuewire/merge/Versions.h"
#include "cuewire/schema/Conflicts.h"

#include <fmt/format.h>

#include <unordered_set>

namespace cuewire {
namespace {

/// Any text may be an asset's id, since only a component's type knows which of its properties are.
void countTexts(const Data& data, int step, std::unordered_map<std::string_view, int>& counts)
{
    if (const auto found = counts.find(data.text()); found != counts.end())
        found->second += step;
    for (const Data& item : data.items())
        countTexts(item, step, counts);
    for (const Data::Member& member : data.members())
        countTexts(member.value, step, counts);
}

class AssetsMerger {
public:
    AssetsMerger(const Assets& base, const Assets& ours, const Assets& theirs)
        : m_base(base), m_ours(ours), m_theirs(theirs), m_ourOf(counterparts(base, ours)),
          m_theirOf(counterparts(base, theirs))
    {
    }

    AssetsMerge run()
    {
        const auto usedByUs = newlyUsed(m_ours, m_ourOf, m_theirOf);
        const auto usedByThem = newlyUsed(m_theirs, m_theirOf, m_ourOf);
        std::unordered_set<AssetPtr> known;
        auto nextOur = m_ourOf.begin();
        auto nextTheir = m_theirOf.begin();
        for (const AssetPtr& base : m_base.all()) {
            const AssetPtr& our = nextOur++->second;
            const AssetPtr& their = nextTheir++->second;
            known.insert({our, their});
            if (our && their)
                mergeBoth(*base, *our, *their);
            else if (our)
                mergeDeletion(*base, *our, MergeSide::Theirs, usedByUs.contains(base->id()));
            else if (their)
                mergeDeletion(*base, *their, MergeSide::Ours, usedByThem.contains(base->id()));
        }
        for (const AssetPtr& their : m_theirs.all()) {
            if (known.contains(their))
                continue;
            const AssetPtr our = m_ours.at(their->path);
            if (our && !known.contains(our) && our->id() == their->id())
                mergeBoth({our->path, Entry::make(our->kind(), {})}, *our, *their);
            else
                put(*their, their->path);
        }
        return finish();
    }

private:
    using Counterparts = std::map<std::string_view, AssetPtr>;

    /// The ids of the assets that the other side deleted, and this one names more often than before.
    std::set<std::string_view> newlyUsed(const Assets& side, const Counterparts& inSide,
                                         const Counterparts& inOther) const
    {
        std::unordered_map<std::string_view, int> counts;
        for (const auto& [path, other] : inOther) {
            if (const AssetPtr& kept = other ? nullptr : inSide.at(path); kept && side.find(kept->id()))
                counts.emplace(kept->id(), 0);
        }
        const auto count = [&](const Assets& assets, const Assets& unless, int step) {
            for (const AssetPtr& asset : assets.all()) {
                if (counts.empty() || unless.at(asset->path) == asset)
                    continue;
                forEachEntry(asset->root, [&](const Entry& entry) {
                    for (const Field& field : entry.fields)
                        countTexts(field.value, step, counts);
                });
            }
        };
        count(side, m_base, 1);
        count(m_base, side, -1);
        std::set<std::string_view> used;
        for (const auto& [id, more] : counts) {
            if (more > 0)
                used.insert(id);
        }
        return used;
    }

    void put(const Asset& content, const std::string& path)
    {
        m_result.added.push_back({path, content.root, content.fault});
    }

    void mergeBoth(const Asset& base, const Asset& our, const Asset& their)
    {
        const std::string& path = their.path == base.path ? our.path : their.path;
        const bool isOurs = haveSameContent(base, their) || haveSameContent(our, their);
        if (isOurs && path == our.path)
            return;
        m_result.removed.push_back(our.path);
        if (isOurs || haveSameContent(base, our))
            return put(isOurs ? our : their, path);
        if (our.kind() == Kind::Script) {
            put(their, path);
            put(our, path);
            // No longer taken for their file, it makes way.
            m_result.added.back().root.id.clear();
            ++m_result.scriptsSetAside;
            return;
        }
        MergedEntry merged = mergeEntries(base.root, our.root, their.root);
        put({{}, std::move(merged.root)}, path);
        m_result.conflicts += merged.conflicts;
        ++m_result.merged;
    }

    void mergeDeletion(const Asset& base, const Asset& kept, MergeSide deletedBy, bool isUsed)
    {
        if (deletedBy == MergeSide::Theirs)
            m_result.removed.push_back(kept.path);
        const bool isUnchanged = haveSameContent(base, kept);
        if (isUnchanged && !isUsed)
            return;
        put(kept, kept.path);
        addConflict(m_result.added.back().root,
                    {.about = Conflict::About::Deletion, .deletedBy = deletedBy, .isOnlyUsed = isUnchanged});
        ++m_result.conflicts;
    }

    AssetsMerge finish()
    {
        std::set<std::string> freed(m_result.removed.begin(), m_result.removed.end());
        std::set<std::string> taken;
        for (std::size_t i = 0; i < m_result.added.size(); ++i) { // NOLINT(modernize-loop-convert): `put` adds.
            const std::string path = m_result.added[i].path;
            if (const AssetPtr inTheWay = m_ours.at(path); inTheWay && freed.insert(path).second) {
                m_result.removed.push_back(path);
                put(*inTheWay, path);
            }
        }
        // A name that two want goes to the file that their side has there.
        for (const bool isTheirTurn : {true, false}) {
            for (Asset& asset : m_result.added) {
                const AssetPtr their = m_theirs.at(asset.path);
                if (isTheirTurn != (their && their->id() == asset.id()))
                    continue;
                const std::string stem = pathIn(folderOf(asset.path), asset.name());
                for (int number = 2;
                     (m_ours.at(asset.path) && !freed.contains(asset.path)) || !taken.insert(asset.path).second;
                     ++number)
                    asset.path = fmt::format("{} {}{}", stem, number, suffixOf(asset.kind()));
            }
        }
        for (Asset& asset : m_result.added) {
            if (asset.kind() == Kind::Script)
                asset.root.id = scriptId(asset.path);
        }
        return std::move(m_result);
    }

    const Assets& m_base;
    const Assets& m_ours;
    const Assets& m_theirs;
    Counterparts m_ourOf;
    Counterparts m_theirOf;
    AssetsMerge m_result;
};

/// The assets that an edit needs to find there.
AssetPtr assetEditedBy(const Edit& edit, const Assets& assets)
{
    if (const auto* removal = std::get_if<RemoveAsset>(&edit))
        return assets.at(removal->path);
    if (const auto* move = std::get_if<MoveAsset>(&edit))
        return assets.at(move->from);
    if (const auto* insertion = std::get_if<InsertEntry>(&edit))
        return assets.find(insertion->parent.asset);
    return std::visit(
        [&](const auto& each) -> AssetPtr {
            if constexpr (requires { each.address; })
                return assets.find(each.address.asset);
            return nullptr;
        },
        edit);
}

} // namespace

bool haveSameContent(const Asset& a, const Asset& b)
{
    if (a.fault || b.fault)
        return a.fault && b.fault && a.fault->line == b.fault->line && a.fault->message == b.fault->message;
    return &a == &b || saySameThing(a.root, b.root);
}

std::map<std::string_view, AssetPtr> counterparts(const Assets& from, const Assets& in)
{
    std::map<std::string_view, AssetPtr> found;
    std::vector<std::pair<const Asset*, AssetPtr*>> unpaired;
    const auto isUnmoved = [](const AssetPtr& asset, const AssetPtr& there) {
        return asset && there && (asset == there || asset->id() == there->id());
    };
    auto next = in.all().begin();
    for (const AssetPtr& asset : from.all()) {
        // Both go by path.
        while (next != in.all().end() && *next != asset && (*next)->path < asset->path)
            ++next;
        AssetPtr& counterpart = found.emplace_hint(found.end(), asset->path, nullptr)->second;
        if (next != in.all().end() && (*next)->path == asset->path && isUnmoved(asset, *next))
            counterpart = *next;
        else
            unpaired.emplace_back(asset.get(), &counterpart);
    }
    std::set<AssetPtr> taken;
    const auto pairUp = [&](const auto& candidatesFor) {
        for (const auto& [asset, counterpart] : unpaired) {
            for (const AssetPtr& candidate : candidatesFor(*asset)) {
                if (!*counterpart && candidate && candidate->kind() == asset->kind() &&
                    !isUnmoved(from.at(candidate->path), candidate) && taken.insert(candidate).second)
                    *counterpart = candidate;
            }
        }
    };
    pairUp([&](const Asset& asset) { return in.allWithId(asset.id()); });
    // A file that has been given another id, or has become readable.
    pairUp([&](const Asset& asset) { return std::vector{in.at(asset.path)}; });
    return found;
}

Edits AssetsMerge::edits() const
{
    Edits edits;
    for (const std::string& path : removed)
        edits.emplace_back(RemoveAsset{path});
    for (const Asset& asset : added)
        edits.emplace_back(AddAsset{asset});
    return edits;
}

AssetsMerge mergeAssets(const Assets& base, const Assets& ours, const Assets& theirs)
{
    return AssetsMerger(base, ours, theirs).run();
}

AssetsMerge DeletedFiles::merge(Assets base, const Assets& ours, const Assets& theirs)
{
    Assets oursAsIfKept = ours;
    std::vector<std::string> backAgain;
    const Assets deleted = m_lastSeen;
    for (const AssetPtr& lastSeen : deleted.all()) {
        const AssetPtr our = ours.find(lastSeen->id());
        if (our && !theirs.find(lastSeen->id()))
            continue;
        m_lastSeen.take(lastSeen->path);
        if (!our || base.find(our->id()) || base.at(lastSeen->path))
            continue;
        base.put(lastSeen);
        Asset unmarked{our->path, our->root};
        Data::List others;
        std::ranges::copy_if(our->root.data(Key::Conflicts).items(), std::back_inserter(others),
                             [](const Data& conflict) { return conflict["deletedBy"].isNull(); });
        unmarked.root.set(Key::Conflicts, Data::list(std::move(others)));
        oursAsIfKept.put(std::make_shared<Asset>(std::move(unmarked)));
        backAgain.push_back(our->path);
    }
    AssetsMerge merge = mergeAssets(base, oursAsIfKept, theirs);
    for (const std::string& path : backAgain) {
        if (std::ranges::count(merge.removed, path) == 0) {
            merge.removed.push_back(path);
            merge.added.push_back(*oursAsIfKept.at(path));
        }
    }
    for (const Asset& asset : merge.added) {
        if (const AssetPtr lastSeen = base.find(asset.id()); lastSeen && theirs.allWithId(asset.id()).empty())
            m_lastSeen.put(lastSeen);
    }
    return merge;
}

std::optional<Edits> carryOver(const Edits& edits, Assets& expected, const Project& now)
{
    const Assets before = expected;
    Project scratch(now.catalog());
    for (const Edit& edit : edits) {
        if (const AssetPtr asset = assetEditedBy(edit, before); asset && expected.take(asset->path))
            scratch.put(*asset);
    }
    const bool isMade = static_cast<bool>(applyEdits(scratch, edits));
    for (const AssetPtr& asset : scratch.assets().all())
        expected.put(asset);
    const AssetsMerge merge = mergeAssets(before, now.assets(), expected);
    if (!isMade || merge.conflicts > 0 || merge.scriptsSetAside > 0)
        return std::nullopt;
    Edits carried = merge.edits();
    std::ranges::copy_if(edits, std::back_inserter(carried), [](const Edit& edit) {
        return std::holds_alternative<AddFolder>(edit) || std::holds_alternative<RemoveFolder>(edit);
    });
    return carried;
}

} // namespace cuewire
