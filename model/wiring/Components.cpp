#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Compilation.h"
#include "cuewire/wiring/FormerNames.h"
#include "cuewire/wiring/Operands.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

bool checkReference(Compilation& compilation, const PropertyInfo& property, std::string_view id)
{
    // An event that the component hears is checked as its listener.
    if (id.empty() || !property.heardBy.empty())
        return true;
    switch (property.options.refers) {
    case Refers::Scene: return compilation.useAsset(id, Use::Role::Names, {Kind::Scene}).has_value();
    case Refers::Prefab: return compilation.useAsset(id, Use::Role::Names, {Kind::Prefab}).has_value();
    case Refers::Machine: return compilation.useAsset(id, Use::Role::Names, {Kind::Machine}).has_value();
    case Refers::Set: return compilation.useAsset(id, Use::Role::Changes, {Kind::Set}).has_value();
    case Refers::Event: break;
    default: return true;
    }
    const auto event =
        compilation.useAsset(id, property.onlyNamesEvent ? Use::Role::Names : Use::Role::Raises, {Kind::Event});
    if (!event || property.fitsAnyEvent)
        return event.has_value();
    const AssetRow& row = compilation.wiring.assets[*event];
    const ValueType carried = row.payload.value_or(Type::None);
    if (carried.accepts(property.payload))
        return true;
    compilation.report(code::typeMismatch, fmt::format("{} is raised with {}, but {} carries {}. Choose another event.",
                                                       spacedWords(property.name), infoOf(property.payload).phrase,
                                                       row.asset->name(), carried.phrase()));
    return false;
}

std::optional<Value> settingFor(Compilation& compilation, const PropertyInfo& property, const Data& given)
{
    bool objectMissing = false;
    auto value = toValue(given, property.type, [&](std::string_view id) -> std::optional<ObjectRef> {
        const auto row = compilation.findObject(id);
        objectMissing = !row;
        return row ? std::optional(ObjectRef{ownInstance, *row}) : std::nullopt;
    });
    if (objectMissing)
        return std::nullopt;
    if (!value) {
        return compilation.report(code::typeMismatch,
                                  fmt::format("{} must be {}, but is {}.", spacedWords(property.name),
                                              infoOf(property.type).phrase, phraseFor(given)));
    }
    if (!checkLimits(compilation, property, *value) || !checkReference(compilation, property, given.text()))
        return std::nullopt;
    return value;
}

void compileSettings(Compilation& compilation, ComponentRow& component)
{
    auto& settings = compilation.wiring.settings;
    const auto& properties = component.type->properties;
    component.settings.first = nextRow(settings);
    for (const auto& [name, given] : compilation.read(Key::Properties).members()) {
        const PropertyInfo* property = findNamed(properties, name);
        if (!property && component.type->partial)
            continue;
        if (!property)
            compilation.reportUnknownKey(name, namesOf(properties), compilation.entry().find(Key::Properties));
        else if (auto value = given.isNull() ? std::nullopt : settingFor(compilation, *property, given))
            settings.push_back({static_cast<std::uint32_t>(property - properties.data()), std::move(*value)});
    }
    component.settings.count = nextRow(settings) - component.settings.first;
}

void checkOutputs(Compilation& compilation, const ComponentRow& component)
{
    const Wiring& wiring = compilation.wiring;
    for (const OutputRow& output : component.outputs.of(wiring.outputs)) {
        if (output.output != noRow || component.type->partial)
            continue;
        compilation.reportAt(code::missingEvent,
                             fmt::format("It has no output {}, so the responses there never run.{}",
                                         inQuotes(output.name),
                                         didYouMean(output.name, namesOf(component.type->outputs))),
                             wiring.links[output.links.first].entry->find(Key::Output));
    }
}

bool compileSubject(Compilation& compilation, ListenerRow& listener)
{
    const std::string_view id = compilation.read(Key::Event).text();
    // A prefab keeps such a blank for its instances to fill in.
    if (id.empty() && !listener.enabled)
        return false;
    listener.hearsEveryEvent = id == everyEvent;
    if (listener.hearsEveryEvent)
        return true;
    const auto event = compilation.useAsset(id, Use::Role::Hears, {Kind::Event, Kind::Variable, Kind::Set});
    if (!event)
        return false;
    listener.event = *event;

    const Kind kind = compilation.wiring.assets[*event].asset->kind();
    listener.sync = kind == Kind::Variable && listener.entry->flag(Key::Sync);
    const std::string_view change = compilation.read(Key::Change).text();
    listener.hearsRemovals = kind == Kind::Set && change == "removed";
    if (kind != Kind::Set || change == "added" || change == "removed")
        return true;
    compilation.report(code::invalidValue,
                       fmt::format("The change is {}, but must be added or removed.", inQuotes(change)));
    return false;
}

} // namespace

void compileComponent(Compilation& compilation)
{
    ComponentRow& component = compilation.wiring.components[compilation.node.row];
    checkKeys(compilation);
    component.enabled = component.entry->flag(Key::Enabled);
    component.unscaled = component.entry->flag(Key::Unscaled);
    const std::string_view typeName = compilation.read(Key::Type).text();
    if (typeName.empty()) {
        compilation.report(code::invalidValue, "This component has no type.");
    } else if (!component.type) {
        compilation.report(code::unknownComponent,
                           fmt::format("There is no component type {}. It is kept, but does nothing here.{}",
                                       inQuotes(typeName), didYouMean(typeName, namesOf(compilation.catalog.types()))));
    } else {
        checkTypeName(compilation, typeName, *component.type);
        if (const AssetPtr file = component.type->isOfProject() ? compilation.assets.at(component.type->file) : nullptr)
            compilation.wiring.uses.push_back({compilation.mention(file->id()), Use::Role::Names, compilation.node});
        compileSettings(compilation, component);
        checkOutputs(compilation, component);
    }
}

void compileListener(Compilation& compilation)
{
    ListenerRow& listener = compilation.wiring.listeners[compilation.node.row];
    const Entry& entry = *listener.entry;
    bool sound = listener.inCode || checkKeys(compilation);
    listener.priority = entry.integer(Key::Priority);
    listener.enabled = entry.flag(Key::Enabled);
    listener.once = entry.flag(Key::Once);
    listener.whileInactive = entry.flag(Key::WhileInactive);

    const ComponentType* owner = compilation.wiring.components[listener.component].type;
    if (!listener.inCode && (!owner || owner->name != listenerComponentName)) {
        sound = false;
        if (owner)
            compilation.report(code::invalidValue, "Only a GameEventListener component can have listeners.");
    }
    sound = compileSubject(compilation, listener) && sound;
    if (const std::string_view on = compilation.read(Key::On).text(); !on.empty()) {
        listener.on = compilation.findObject(on).value_or(noRow);
        sound = sound && listener.on != noRow;
    }
    compilation.payload = compilation.wiring.payloadFor(listener);
    const auto condition = compileIf(compilation);
    listener.condition = condition.value_or(noRow);
    listener.broken = !sound || !condition;
}

} // namespace cuewire
