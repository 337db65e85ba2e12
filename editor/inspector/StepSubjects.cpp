#include "cuewire/scenario/StepWords.h"
#include "cuewire/scenario/Testing.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/StepFields.h"

namespace cuewire::editor {
namespace {

std::vector<WiringPtr> filesFrom(const Page& page, const Id& scene)
{
    auto wirings = testBedFor(page.project(), page.document.registry()).wirings;
    std::ranges::stable_partition(wirings, [&](const WiringPtr& wiring) { return wiring->asset->id() == scene; });
    return wirings;
}

PickerItem entryItem(const PlacedEntry& entry, const std::string& label, const Glyph& glyph, const DataEdited& onChoose,
                     Data chosen)
{
    return {.label = qs(label),
            .glyph = glyph,
            .group = qs(entry.wiring->asset->name()),
            .help = qs(label),
            .choose = [onChoose, chosen = std::move(chosen)] { onChoose(chosen); }};
}

/// Keeps the value and the comparison if they still fit.
Data withValueOf(const Data& step, const ValueType& type, const Value& fallback)
{
    if (toValue(step["value"], type, [](std::string_view) { return ObjectRef(); }))
        return step;
    return step.with("op", {}).with("value", type.type() == Type::Any ? Data(0) : toLiteral(fallback));
}

std::vector<PickerItem> assetSubjects(const Page& page, Kind kind, const char* key, bool hasValue, const Data& step,
                                      const DataEdited& onChoose)
{
    return assetItems(page.document, {kind}, [&page, key, hasValue, step, onChoose](const Id& id) {
        const Entry* asset = page.project().entry({id});
        const ValueType type = (asset ? payloadOf(*asset) : std::nullopt).value_or(Type::None);
        onChoose((hasValue ? withValueOf(step, type, type.zero()) : step).with(key, id));
    });
}

void addProperties(std::vector<PickerItem>& items, const PlacedEntry& component, const Data& step,
                   const DataEdited& onChoose)
{
    const ComponentType* type = component.wiring->components[component.node.row].type;
    for (const PropertyInfo& property : type ? type->properties : std::span<const PropertyInfo>())
        items.push_back(entryItem(component, placeText(component) + " · " + labelOf(property), glyphFor(property.type),
                                  onChoose,
                                  withValueOf(step, property.type, property.initial).with("name", property.name)));
}

void addWiredOutputs(std::vector<PickerItem>& items, const PlacedEntry& component, const Data& step,
                     const DataEdited& onChoose)
{
    const ComponentRow& row = component.wiring->components[component.node.row];
    for (const OutputRow& wired : row.outputs.of(component.wiring->outputs)) {
        if (wired.output == noRow)
            continue;
        const OutputInfo& output = row.type->outputs[wired.output];
        items.push_back(
            entryItem(component, placeText(component) + " · " + labelOf(output), glyphFor(output.payload), onChoose,
                      withValueOf(step, output.payload, Value::zero(output.payload)).with("fire", output.name)));
    }
}

void addStates(std::vector<PickerItem>& items, const Page& page, const PlacedEntry& component, const Data& step,
               const DataEdited& onChoose)
{
    const MachineRow* row = component.wiring->machineAt(component.node.row);
    const WiringPtr machine = row ? page.project().wiring(component.wiring->assets[row->machine].id) : nullptr;
    for (std::uint32_t state = rootState + 1; machine && state < machine->chart.states.size(); ++state) {
        if (const StateRow& each = machine->chart.states[state]; !each.isHistory())
            items.push_back(entryItem(component, placeText(component) + " · " + stateName(*machine, state),
                                      glyphFor(Kind::State), onChoose, step.with("state", each.entry->id)));
    }
}

std::vector<PickerItem> sceneSubjects(const Page& page, const Id& scene, StepKind kind, const Data& step,
                                      const DataEdited& onChoose)
{
    std::vector<PickerItem> items;
    for (const WiringPtr& wiring : filesFrom(page, scene)) {
        const bool ofObjects = kind == StepKind::Active;
        const std::size_t count = ofObjects ? wiring->objects.size() : wiring->components.size();
        for (std::uint32_t row = 0; row < count && wiring->asset->hasObjects(); ++row) {
            const PlacedEntry entry{wiring, {ofObjects ? Kind::Object : Kind::Component, row}};
            const std::string reference = referenceTo(entry.address(), scene);
            if (ofObjects)
                items.push_back(entryItem(entry, placeText(entry), glyphFor(Kind::Object), onChoose,
                                          step.with("object", reference)));
            else if (kind == StepKind::Property)
                addProperties(items, entry, step.with("component", reference), onChoose);
            else if (kind == StepKind::Fire)
                addWiredOutputs(items, entry, step.with("component", reference), onChoose);
            else
                addStates(items, page, entry, step.with("machine", reference), onChoose);
        }
    }
    return items;
}

} // namespace

std::vector<PickerItem> linkItems(const Page& page, const Id& scene, const DataEdited& onChoose)
{
    std::vector<PickerItem> items;
    for (const WiringPtr& wiring : filesFrom(page, scene)) {
        for (const PlacedEntry& link : linksAndTransitionsIn(wiring))
            items.push_back(
                entryItem(link, placeText(link), glyphFor(Kind::Link), onChoose, referenceTo(link.address(), scene)));
    }
    return items;
}

std::vector<PickerItem> stepSubjects(const Page& page, const Id& scene, StepKind kind, const Data& step,
                                     const DataEdited& onChoose)
{
    switch (kind) {
    case StepKind::Raise: return assetSubjects(page, Kind::Event, "raise", true, step, onChoose);
    case StepKind::Set: return assetSubjects(page, Kind::Variable, "set", true, step, onChoose);
    case StepKind::Raised: return assetSubjects(page, Kind::Event, "event", false, step, onChoose);
    case StepKind::Variable: return assetSubjects(page, Kind::Variable, "variable", true, step, onChoose);
    case StepKind::Press:
    case StepKind::Release:
        return keyItems(
            [=](const Data& key) { onChoose(step.with(kind == StepKind::Press ? "press" : "release", key)); });
    case StepKind::Invoked:
        return linkItems(page, scene, [=](const Data& link) {
            onChoose(link == step["link"] ? step : step.with("link", link).with("with", {}));
        });
    case StepKind::Order:
        return linkItems(page, scene, [=](const Data& link) {
            onChoose(step.with("links", step["links"].withItem(step["links"].items().size(), link)));
        });
    case StepKind::Fire:
    case StepKind::Property:
    case StepKind::Active:
    case StepKind::State: return sceneSubjects(page, scene, kind, step, onChoose);
    case StepKind::Pointer:
    case StepKind::Frames: break;
    }
    return {};
}

} // namespace cuewire::editor
