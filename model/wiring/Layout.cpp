#include "cuewire/wiring/Compilation.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// The objects in file order, with each one's parent as a place in that order.
struct Family {
    std::vector<const Entry*> objects;
    std::vector<std::uint32_t> parents;
    /// Each starts with the object that was made a root to open it.
    std::vector<std::vector<const Entry*>> loops;
};

void findParents(Family& family, const Wiring& wiring)
{
    const auto idOf = [&](std::uint32_t place) -> std::string_view { return family.objects[place]->id; };
    family.parents.assign(family.objects.size(), noRow);
    if (std::ranges::none_of(family.objects, [](const Entry* object) { return object->has(Key::Parent); }))
        return;
    IdTable places(family.objects.size());
    for (std::uint32_t place = 0; place < family.objects.size(); ++place)
        places.insert(idOf(place), place, idOf);
    for (std::uint32_t place = 0; place < family.objects.size(); ++place) {
        std::string_view parent = family.objects[place]->text(Key::Parent);
        if (const auto alias = wiring.aliases.find(parent); alias != wiring.aliases.end())
            parent = alias->second;
        if (!parent.empty())
            family.parents[place] = places.find(parent, idOf);
    }
}

void openLoops(Family& family)
{
    std::vector<std::uint32_t> firstWalk(family.objects.size(), noRow);
    for (std::uint32_t start = 0; start < firstWalk.size(); ++start) {
        std::uint32_t at = start;
        for (; at != noRow && firstWalk[at] == noRow; at = family.parents[at])
            firstWalk[at] = start;
        if (at == noRow || firstWalk[at] != start)
            continue;
        auto& loop = family.loops.emplace_back(1, family.objects[at]);
        for (std::uint32_t next = std::exchange(family.parents[at], noRow); next != at; next = family.parents[next])
            loop.push_back(family.objects[next]);
    }
}

void addObjectRows(Wiring& wiring, const Family& family)
{
    const std::uint32_t count = nextRow(family.objects);
    // The extra place is the scene, as the parent of the roots.
    std::vector<std::uint32_t> firstChild(count + 1, noRow);
    std::vector<std::uint32_t> nextSibling(count, noRow);
    for (std::uint32_t place = count; place-- > 0;)
        nextSibling[place] = std::exchange(firstChild[std::min(family.parents[place], count)], place);

    wiring.objects.reserve(count);
    std::vector<std::uint32_t> placeOfRow;
    std::uint32_t parentRow = noRow;
    for (std::uint32_t place = firstChild[count]; place != noRow || parentRow != noRow;) {
        if (place == noRow) {
            wiring.objects[parentRow].end = nextRow(wiring.objects);
            place = nextSibling[placeOfRow[parentRow]];
            parentRow = wiring.objects[parentRow].parent;
            continue;
        }
        wiring.objects.push_back({family.objects[place], parentRow});
        placeOfRow.push_back(place);
        parentRow = nextRow(wiring.objects) - 1;
        place = firstChild[place];
    }
}

template <class Table, class Add>
Rows rowsAddedBy(const Table& table, const Add& add)
{
    const std::uint32_t first = nextRow(table);
    add();
    return {first, nextRow(table) - first};
}

void addListener(Wiring& wiring, const Entry& entry, bool inCode)
{
    const std::uint32_t component = nextRow(wiring.components) - 1;
    ListenerRow listener{
        .entry = &entry, .object = wiring.components[component].object, .component = component, .inCode = inCode};
    const auto linksIn = [&](Key list) {
        return rowsAddedBy(wiring.links, [&] {
            for (const Entry& link : entry.childrenIn(list))
                wiring.links.push_back(
                    {.entry = &link, .object = listener.object, .listener = nextRow(wiring.listeners)});
        });
    };
    listener.responses = linksIn(Key::Responses);
    listener.otherwise = linksIn(Key::Else);
    wiring.listeners.push_back(listener);
}

/// An event property gets the listener that a designer would have made, so it runs and shows like any other.
void addListenersInCode(Wiring& wiring, const ComponentRow& component)
{
    const Entry& entry = *component.entry;
    for (const PropertyInfo& property : component.type->properties) {
        if (property.heardBy.empty())
            continue;
        const Data& event = entry.data(Key::Properties)[property.name];
        if (event.text().empty())
            continue;
        Entry& listener =
            wiring.ownEntries.emplace_back(Entry::makeIn(Key::Listeners, entry.id, {{Key::Event, event}}));
        listener.children.push_back(
            Entry::makeIn(Key::Responses, entry.id, {{Key::Target, entry.id}, {Key::Method, property.heardBy}}));
        if (property.payload != Type::None)
            listener.children[0].set(Key::Args, Data::list({Data::map({{"from", "payload"}})}));
        forEachEntry(listener, [&](Entry& each) {
            each.origin = entry.origin;
            each.line = entry.line;
            for (Field& field : each.fields)
                field.origin = entry.origin;
        });
        addListener(wiring, listener, true);
    }
}

void addOutputs(Wiring& wiring, const ComponentRow& component)
{
    std::map<std::string_view, std::vector<const Entry*>> byName;
    for (const Entry& link : component.entry->childrenIn(Key::Outputs))
        byName[link.text(Key::Output)].push_back(&link);
    for (const auto& [name, links] : byName) {
        OutputRow output{name, nextRow(wiring.components) - 1, noRow, {nextRow(wiring.links), nextRow(links)}};
        if (const OutputInfo* info = component.type ? findNamed(component.type->outputs, name) : nullptr)
            output.output = static_cast<std::uint32_t>(info - component.type->outputs.data());
        for (const Entry* link : links)
            wiring.links.push_back({.entry = link, .object = component.object, .output = nextRow(wiring.outputs)});
        wiring.outputs.push_back(output);
    }
}

void addComponent(Compilation& compilation, const Entry& entry, std::uint32_t object)
{
    Wiring& wiring = compilation.wiring;
    ComponentRow& row =
        wiring.components.emplace_back(ComponentRow{&entry, compilation.catalog.find(entry.text(Key::Type)), object});
    row.outputs = rowsAddedBy(wiring.outputs, [&] { addOutputs(wiring, row); });
    row.listeners = rowsAddedBy(wiring.listeners, [&] {
        if (row.type)
            addListenersInCode(wiring, row);
        for (const Entry& listener : entry.childrenIn(Key::Listeners))
            addListener(wiring, listener, false);
    });
}

void registerId(Compilation& compilation, Node node)
{
    Wiring& wiring = compilation.wiring;
    const Id& id = wiring.entryOf(node).id;
    const Node earlier = id.empty() ? Node() : wiring.registerId(node);
    if (!earlier)
        return;
    wiring.ambiguousIds.insert(id);
    compilation.node = node;
    compilation.report(
        code::duplicateId,
        fmt::format("The id {} belongs both to the {} on line {} and to the {} on line {}. Give one of them a new id.",
                    inQuotes(id), nounFor(earlier.kind), wiring.entryOf(earlier).line, nounFor(node.kind),
                    wiring.entryOf(node).line));
}

void registerIds(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    wiring.ids =
        IdTable(wiring.objects.size() + wiring.components.size() + wiring.listeners.size() + wiring.links.size());
    compilation.key = Key::Id;
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row)
        registerId(compilation, {Kind::Object, row});
    for (std::uint32_t row = 0; row < wiring.components.size(); ++row)
        registerId(compilation, {Kind::Component, row});
    for (std::uint32_t row = 0; row < wiring.listeners.size(); ++row) {
        if (!wiring.listeners[row].inCode)
            registerId(compilation, {Kind::Listener, row});
    }
    for (std::uint32_t row = 0; row < wiring.links.size(); ++row) {
        const std::uint32_t listener = wiring.links[row].listener;
        if (listener == noRow || !wiring.listeners[listener].inCode)
            registerId(compilation, {Kind::Link, row});
    }
}

void reportLoop(Compilation& compilation, const std::vector<const Entry*>& loop)
{
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> names;
    for (const Entry* object : loop | std::views::take(mostNamed))
        names.push_back(objectName(*object));
    names.push_back(loop.size() > mostNamed ? "…" : names.front());
    compilation.report(code::parentCycle,
                       fmt::format("It is inside itself: {}. Give it another parent.", joined(names, " in ")));
}

void reportOrphans(Compilation& compilation, const Family& family)
{
    const Wiring& wiring = compilation.wiring;
    std::map<const Entry*, const std::vector<const Entry*>*> loopOpenedAt;
    for (const auto& loop : family.loops)
        loopOpenedAt[loop.front()] = &loop;
    for (std::uint32_t root = 0; root < wiring.objects.size(); root = wiring.objects[root].end) {
        compilation.node = {Kind::Object, root};
        const std::string_view parent = compilation.read(Key::Parent).text();
        if (const auto loop = loopOpenedAt.find(&compilation.entry()); loop != loopOpenedAt.end()) {
            reportLoop(compilation, *loop->second);
        } else if (!parent.empty()) {
            compilation.report(code::missingTarget,
                               fmt::format("Its parent {} is not an object of this {}. Give it another parent.",
                                           inQuotes(parent), nounFor(wiring.asset->kind())));
        }
    }
}

} // namespace

void layOutRows(Compilation& compilation, const Entry& root)
{
    Wiring& wiring = compilation.wiring;
    Family family;
    for (const Entry& object : root.childrenIn(Key::Objects))
        family.objects.push_back(&object);
    findParents(family, wiring);
    openLoops(family);
    addObjectRows(wiring, family);

    // Guesses that spare most of the regrowing in a large scene.
    wiring.components.reserve(wiring.objects.size() * 2);
    wiring.listeners.reserve(wiring.objects.size());
    wiring.links.reserve(wiring.objects.size());
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row) {
        ObjectRow& object = wiring.objects[row];
        object.listeners = rowsAddedBy(wiring.listeners, [&] {
            object.components = rowsAddedBy(wiring.components, [&] {
                for (const Entry& component : object.entry->childrenIn(Key::Components))
                    addComponent(compilation, component, row);
            });
        });
    }
    wiring.operands.reserve(wiring.links.size());
    registerIds(compilation);
    reportOrphans(compilation, family);
}

} // namespace cuewire
