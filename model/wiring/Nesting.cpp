#include "cuewire/wiring/Nesting.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// The entries in file order, with each one's parent as a place in that order.
struct Family {
    std::vector<const Entry*> entries;
    std::vector<std::uint32_t> parents;
};

void findParents(Family& family, const Wiring& wiring)
{
    const auto idOf = [&](std::uint32_t place) -> std::string_view { return family.entries[place]->id; };
    family.parents.assign(family.entries.size(), noRow);
    if (std::ranges::none_of(family.entries, [](const Entry* object) { return object->has(Key::Parent); }))
        return;
    IdTable places(family.entries.size());
    places.add(nextRow(family.entries), std::identity(), idOf, [](std::uint32_t) {});
    for (std::uint32_t place = 0; place < family.entries.size(); ++place) {
        std::string_view parent = family.entries[place]->text(Key::Parent);
        if (const auto alias = wiring.aliases.find(parent); alias != wiring.aliases.end())
            parent = alias->second;
        if (!parent.empty())
            family.parents[place] = places.find(parent, idOf);
    }
}

void openLoops(Family& family, Nesting& nesting)
{
    std::vector<std::uint32_t> firstWalk(family.entries.size(), noRow);
    for (std::uint32_t start = 0; start < firstWalk.size(); ++start) {
        std::uint32_t at = start;
        for (; at != noRow && firstWalk[at] == noRow; at = family.parents[at])
            firstWalk[at] = start;
        if (at == noRow || firstWalk[at] != start)
            continue;
        auto& loop = nesting.loops[family.entries[at]];
        loop.push_back(family.entries[at]);
        for (std::uint32_t next = std::exchange(family.parents[at], noRow); next != at; next = family.parents[next])
            loop.push_back(family.entries[next]);
    }
}

void addNestedRows(std::vector<ObjectRow>& rows, const Family& family)
{
    const std::uint32_t count = nextRow(family.entries);
    // The extra place is the file, as the parent of the roots.
    std::vector<std::uint32_t> firstChild(count + 1, noRow);
    std::vector<std::uint32_t> nextSibling(count, noRow);
    for (std::uint32_t place = count; place-- > 0;)
        nextSibling[place] = std::exchange(firstChild[std::min(family.parents[place], count)], place);

    rows.reserve(count);
    std::vector<std::uint32_t> placeOfRow;
    placeOfRow.reserve(count);
    std::uint32_t parentRow = noRow;
    for (std::uint32_t place = firstChild[count]; place != noRow || parentRow != noRow;) {
        if (place == noRow) {
            rows[parentRow].end = nextRow(rows);
            place = nextSibling[placeOfRow[parentRow]];
            parentRow = rows[parentRow].parent;
            continue;
        }
        rows.push_back({family.entries[place], parentRow});
        placeOfRow.push_back(place);
        parentRow = nextRow(rows) - 1;
        place = firstChild[place];
    }
}

void reportLoop(Compilation& compilation, const std::vector<const Entry*>& loop)
{
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> names;
    for (const Entry* entry : loop | std::views::take(mostNamed))
        names.push_back(objectName(*entry));
    names.push_back(loop.size() > mostNamed ? "…" : names.front());
    compilation.report(code::parentCycle,
                       fmt::format("It is inside itself: {}. Give it another parent.", joined(names, " in ")));
}

} // namespace

Nesting nest(const Entry& root, Key list, const Wiring& wiring)
{
    Family family;
    family.entries.reserve(root.children.size());
    for (const Entry& entry : root.childrenIn(list))
        family.entries.push_back(&entry);
    findParents(family, wiring);
    Nesting nesting;
    openLoops(family, nesting);
    addNestedRows(nesting.rows, family);
    return nesting;
}

void reportIfOrphan(Compilation& compilation, const Nesting& nesting)
{
    const std::string_view parent = compilation.read(Key::Parent).text();
    if (const auto loop = nesting.loops.find(&compilation.entry()); loop != nesting.loops.end()) {
        reportLoop(compilation, loop->second);
    } else if (!parent.empty()) {
        compilation.report(code::missingTarget,
                           fmt::format("Its parent {} is not {} of this {}. Give it another parent.", inQuotes(parent),
                                       compilation.node.kind == Kind::State ? "a state" : "an object",
                                       nounFor(compilation.wiring.asset->kind())));
    }
}

} // namespace cuewire
