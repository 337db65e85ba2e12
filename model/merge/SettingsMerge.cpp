#include "cuewire/merge/SettingsMerge.h"

#include "cuewire/format/Writer.h"
#include "cuewire/merge/Order.h"

#include <algorithm>
#include <array>
#include <map>

namespace cuewire {
namespace {

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::count(names, name) > 0;
}

/// An override holds the keys of an entry, so the way to one of them starts again inside it.
std::span<const std::string> insideOverride(std::span<const std::string> path)
{
    return path.size() > 2 && path[0] == "overrides" ? path.subspan(2) : path;
}

/// One thing in three versions, each null where it is absent.
struct Three {
    const Data* base;
    const Data* ours;
    const Data* theirs;

    static bool same(const Data* a, const Data* b) { return a && b ? *a == *b : a == b; }
    static const Data& orNull(const Data* data) { return data ? *data : Data::null(); }

    bool isOurs() const { return same(base, theirs) || same(ours, theirs); }
    bool isTheirs() const { return same(base, ours); }
    Three member(std::string_view name) const
    {
        return {memberOf(orNull(base), name), memberOf(orNull(ours), name), memberOf(orNull(theirs), name)};
    }
    template <class Shape>
    bool are() const
    {
        return std::ranges::all_of(std::array{base, ours, theirs},
                                   [](const Data* each) { return !each || each->is<Shape>(); });
    }
};

/// Keys that make sense only together, so that choosing one side gives all of that side's.
struct Bond {
    std::vector<std::string_view> names;
    /// Which of these are present says what the others mean.
    std::vector<std::string_view> forms;
};

const Bond& bondIn(Kind kind)
{
    static const Bond none;
    static const Bond deed{{"target", "asset", "bus", "component", "method", "raise", "fire", "args", "delay", "to"},
                           {"target", "asset", "bus", "raise", "fire"}};
    static const Bond trigger{{"event", "after", "finished"}, {"event", "after", "finished"}};
    static const Bond typed{{"type", "initial"}, {}};
    switch (kind) {
    case Kind::Link: return deed;
    case Kind::Transition: return trigger;
    case Kind::Variable:
    case Kind::Local: return typed;
    default: return none;
    }
}

/// Both sides' additions and removals, for items that `keyOf` tells apart.
template <class KeyOf>
std::vector<std::string> mergedKeys(const Three& lists, const KeyOf& keyOf)
{
    std::map<std::string, std::uint32_t> numbers;
    std::vector<std::string> keys;
    const auto numbered = [&](const Data* list) {
        Numbers inOrder;
        for (const Data& item : Three::orNull(list).items()) {
            const auto [known, isNew] = numbers.emplace(keyOf(item), static_cast<std::uint32_t>(keys.size()));
            if (isNew)
                keys.push_back(known->first);
            inOrder.push_back(known->second);
        }
        return inOrder;
    };
    const Numbers base = numbered(lists.base);
    const Numbers ours = numbered(lists.ours);
    std::vector<std::string> merged;
    for (const std::uint32_t number : mergeOrder(base, ours, numbered(lists.theirs)))
        merged.push_back(keys[number]);
    return merged;
}

class SettingsMerger {
public:
    explicit SettingsMerger(std::vector<Conflict>& conflicts) : m_conflicts(conflicts) {}

    Data mergeMembers(const Three& maps, Kind kind = Kind::Stray)
    {
        const Bond& bond = bondIn(kind);
        const bool bondConflicts = isTornApart(maps, bond);
        if (bondConflicts)
            conflictOver(maps, bond.names);
        Data::Map merged;
        for (const std::string& name : namesInAny({&Three::orNull(maps.ours), &Three::orNull(maps.theirs)})) {
            const Three member = maps.member(name);
            // Where a state is drawn is not worth a question.
            const bool keepsOurs = member.isOurs() || (bondConflicts && std::ranges::count(bond.names, name) > 0) ||
                                   (kind == Kind::State && name == "position" && !member.isTheirs());
            const Data* chosen = !keepsOurs && member.isTheirs() ? member.theirs : member.ours;
            if (!keepsOurs && !member.isTheirs()) {
                m_path.push_back(name);
                auto both = mergeParts(member);
                m_path.pop_back();
                if (both && !(both->items().empty() && both->members().empty()))
                    merged.push_back({name, std::move(*both)});
                if (both)
                    continue;
                conflictOver(maps, {name});
            }
            if (chosen)
                merged.push_back({name, *chosen});
        }
        return Data::map(std::move(merged));
    }

private:
    static bool isTornApart(const Three& maps, const Bond& bond)
    {
        bool oursHasMore = false;
        bool theirsHasMore = false;
        bool formDiffers = false;
        for (const std::string_view name : bond.names) {
            const Three member = maps.member(name);
            if (Three::same(member.ours, member.theirs))
                continue;
            if (!member.isOurs() && !member.isTheirs() && !(name == "args" && mergeValues(member)))
                return true;
            (member.isTheirs() ? theirsHasMore : oursHasMore) = true;
            formDiffers = formDiffers || (std::ranges::count(bond.forms, name) > 0 && !member.ours != !member.theirs);
        }
        return formDiffers && oursHasMore && theirsHasMore;
    }

    void conflictOver(const Three& maps, const std::vector<std::string_view>& names)
    {
        const auto part = [&](const Data* map) {
            Data::Map members;
            for (const std::string_view name : names) {
                if (const Data* member = memberOf(Three::orNull(map), name))
                    members.push_back({std::string(name), *member});
            }
            return Data::map(std::move(members));
        };
        m_conflicts.push_back({.within = m_path, .ours = part(maps.ours), .theirs = part(maps.theirs)});
    }

    /// Nothing for what has no parts, or whose parts cannot be paired.
    std::optional<Data> mergeParts(const Three& three)
    {
        const auto path = insideOverride(m_path);
        if (three.are<Data::Map>() && holdsSettings(m_path))
            return mergeMembers(three, path.size() == 2 && path[0] == "overrides" ? Kind::Link : Kind::Stray);
        const auto isNamedItem = [&](const Data* item) { return item && (*item)["name"].text() == path.back(); };
        if (holdsNamedItems(path.first(path.size() - 1)) && isNamedItem(three.ours) && isNamedItem(three.theirs))
            return mergeMembers(three);
        if (!three.are<Data::List>())
            return std::nullopt;
        if (holdsNamedItems(path))
            return mergeNamedItems(three);
        if (path.size() == 1 && path[0] == "args")
            return mergeValues(three);
        if (path.size() == 1 && isAmong(path[0], {"if", "steps"}))
            return mergeSequence(Three::orNull(three.base), Three::orNull(three.ours), Three::orNull(three.theirs));
        if (path[0] == "parameters" || isAmong(path.back(), {"formerly", "ignore", "conflicts"}))
            return mergeSet(three);
        return std::nullopt;
    }

    /// A link's values, each of which belongs to its parameter.
    static std::optional<Data> mergeValues(const Three& lists)
    {
        const auto base = Three::orNull(lists.base).items();
        const auto ours = Three::orNull(lists.ours).items();
        const auto theirs = Three::orNull(lists.theirs).items();
        if (base.empty() || ours.size() != base.size() || theirs.size() != base.size())
            return std::nullopt;
        Data::List merged;
        for (std::size_t i = 0; i < base.size(); ++i) {
            const Three value{&base[i], &ours[i], &theirs[i]};
            if (!value.isOurs() && !value.isTheirs())
                return std::nullopt;
            merged.push_back(value.isOurs() ? ours[i] : theirs[i]);
        }
        return Data::list(std::move(merged));
    }

    static Data mergeSet(const Three& lists)
    {
        const auto byContent = [](const Data* list) {
            std::map<std::string, const Data*> items;
            for (const Data& item : Three::orNull(list).items())
                items.emplace(writeData(item), &item);
            return items;
        };
        auto base = byContent(lists.base);
        auto ours = byContent(lists.ours);
        auto theirs = byContent(lists.theirs);
        Data::List merged;
        for (const std::string& key : mergedKeys(lists, writeData)) {
            const Three item{base[key], ours[key], theirs[key]};
            if (const Data* kept = item.isOurs() ? item.ours : item.theirs)
                merged.push_back(*kept);
        }
        return Data::list(std::move(merged));
    }

    std::optional<Data> mergeNamedItems(const Three& lists)
    {
        const auto base = itemsByName(Three::orNull(lists.base));
        const auto ours = itemsByName(Three::orNull(lists.ours));
        const auto theirs = itemsByName(Three::orNull(lists.theirs));
        if (!base || !ours || !theirs)
            return std::nullopt;
        const auto hasAny = [](const Data& map, const Data& notIn, const Data& norIn) {
            return std::ranges::any_of(map.members(), [&](const Data::Member& item) {
                return !memberOf(notIn, item.key) && !memberOf(norIn, item.key);
            });
        };
        // It may be one item that each side gave another name.
        if (hasAny(*base, *ours, *theirs) && (hasAny(*ours, *base, *theirs) || hasAny(*theirs, *base, *ours)))
            return std::nullopt;
        const Data byName = mergeMembers({&*base, &*ours, &*theirs});
        Data::List merged;
        for (const auto& name : mergedKeys(lists, [](const Data& item) { return std::string(item["name"].text()); })) {
            if (const Data* item = memberOf(byName, name))
                merged.push_back(*item);
        }
        return Data::list(std::move(merged));
    }

    std::vector<Conflict>& m_conflicts;
    std::vector<std::string> m_path;
};

} // namespace

bool holdsSettings(std::span<const std::string> path)
{
    path = insideOverride(path);
    return (path.size() == 1 && isAmong(path[0], {"properties", "arguments", "bindings", "parameters", "overrides"})) ||
           (path.size() == 2 && path[0] == "overrides");
}

bool holdsNamedItems(std::span<const std::string> path)
{
    return path.size() == 1 && isAmong(path[0], {"fields", "properties", "methods", "outputs"});
}

Data mergeSettings(Kind kind, const Data& base, const Data& ours, const Data& theirs, std::vector<Conflict>& conflicts)
{
    return SettingsMerger(conflicts).mergeMembers({&base, &ours, &theirs}, kind);
}

} // namespace cuewire
