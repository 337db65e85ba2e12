#include "cuewire/wiring/Compilation.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/FetchAhead.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Nesting.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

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
        markOrigin(listener, entry.origin);
        listener.line = listener.children[0].line = entry.line;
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
    if (row.type && row.type->name == machineComponentName)
        addMachine(compilation, nextRow(wiring.components) - 1);
    row.outputs = rowsAddedBy(wiring.outputs, [&] { addOutputs(wiring, row); });
    row.listeners = rowsAddedBy(wiring.listeners, [&] {
        if (row.type)
            addListenersInCode(wiring, row);
        for (const Entry& listener : entry.childrenIn(Key::Listeners))
            addListener(wiring, listener, false);
    });
}

void reportRepeatedId(Compilation& compilation, Node node)
{
    Wiring& wiring = compilation.wiring;
    const Id& id = wiring.entryOf(node).id;
    const Node earlier = wiring.find(id);
    wiring.ambiguousIds.insert(id);
    compilation.node = node;
    compilation.report(
        code::duplicateId,
        fmt::format("The id {} belongs both to the {} on line {} and to the {} on line {}. Give one of them a new id.",
                    inQuotes(id), nounFor(wiring.entryOf(earlier).kind), wiring.entryOf(earlier).line,
                    nounFor(wiring.entryOf(node).kind), wiring.entryOf(node).line));
}

} // namespace

void registerIds(Compilation& compilation)
{
    compilation.key = Key::Id;
    for (const Node repeat : compilation.wiring.registerIds())
        reportRepeatedId(compilation, repeat);
}

void layOutRows(Compilation& compilation, const Entry& root)
{
    Wiring& wiring = compilation.wiring;
    Nesting nesting = nest(root, Key::Objects, wiring);
    wiring.objects = std::move(nesting.rows);

    // Guesses that spare most of the regrowing in a large scene.
    wiring.components.reserve(wiring.objects.size() * 2);
    wiring.listeners.reserve(wiring.objects.size());
    wiring.links.reserve(wiring.objects.size());
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row) {
        fetchAhead(wiring.objects, row);
        ObjectRow& object = wiring.objects[row];
        object.listeners = rowsAddedBy(wiring.listeners, [&] {
            object.components = rowsAddedBy(wiring.components, [&] {
                for (const Entry& component : object.entry->childrenIn(Key::Components))
                    addComponent(compilation, component, row);
            });
        });
    }
    wiring.operands.reserve(wiring.links.size());
    wiring.uses.reserve(wiring.listeners.size());
    registerIds(compilation);
    for (std::uint32_t top = 0; top < wiring.objects.size(); top = wiring.objects[top].end) {
        compilation.node = {Kind::Object, top};
        reportIfOrphan(compilation, nesting);
    }
}

} // namespace cuewire
