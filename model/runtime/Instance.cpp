#include "cuewire/runtime/Instance.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

void construct(ComponentState& component, const ComponentRow& row)
{
    Instance& instance = *component.instance;
    const Binding& binding = *component.binding;
    void* place = instance.componentMemory.allocate(binding.size, binding.alignment);
    binding.construct(place);
    component.data = place;
    for (const auto hostOf : binding.hosts)
        *hostOf(place) = Host(component);
    for (const std::uint32_t output : row.outputs.indices()) {
        if (const std::uint32_t port = instance.wiring->outputs[output].output; port != noRow)
            binding.outputs[port](place)->connect(component, output);
    }
    for (const SettingRow& setting : row.settings.of(instance.wiring->settings))
        component.setProperty(setting.property, instance.localized(setting.value));
}

void setUp(ComponentState& component, const ComponentRow& row)
{
    Instance& instance = *component.instance;
    const Binding* binding = row.type ? &instance.engine.registry.bindingOf(*row.type) : nullptr;
    if (!binding || !binding->construct)
        return;
    component.binding = binding;
    try {
        construct(component, row);
    } catch (...) {
        instance.engine.recorder.caught(nodeText(*instance.wiring, {Kind::Component, component.row}));
    }
    if (!component.data) {
        component.binding = nullptr;
        return;
    }
    if (binding->pose && !component.object().pose)
        component.object().pose = binding->pose(component.data);
    if (binding->onUpdate)
        instance.updated.push_back(&component);
    if (binding->onKey || binding->onPointer)
        instance.takingInput.push_back(&component);
}

template <class T>
std::span<T> rowsUnder(std::vector<T>& table, const ObjectState& object, Rows ObjectRow::*rows)
{
    const Rows first = object.info().*rows;
    const Rows last = object.subtree().back().info().*rows;
    return Rows{first.first, last.first + last.count - first.first}.of(table);
}

} // namespace

ObjectState::Ties& ObjectState::tiesForWriting()
{
    if (!ties)
        ties = std::make_unique<Ties>();
    return *ties;
}

ObjectState* ObjectState::parent() const
{
    return info().parent == noRow ? nullptr : &instance->objects[info().parent];
}

std::span<ObjectState> ObjectState::subtree() const
{
    return Rows{row, info().end - row}.of(instance->objects);
}

Pose ObjectState::poseOnStage() const
{
    Pose result;
    for (const ObjectState* object = this; object; object = object->parent()) {
        if (object->pose)
            result = object->pose->then(result);
    }
    return result;
}

void ComponentState::setProperty(std::size_t property, const Value& value) const
{
    try {
        if (data)
            binding->properties[property].set(data, &value);
    } catch (...) {
        const Wiring& wiring = *instance->wiring;
        instance->engine.recorder.caught(nodeText(wiring, {Kind::Component, row}) + " · " +
                                         spacedWords(wiring.components[row].type->properties[property].name));
    }
}

Instance::Instance(Engine& engine, WiringPtr wiring, std::uint32_t serial, AssetPtr scene)
    : engine(engine), wiring(std::move(wiring)), serial(serial), scene(std::move(scene)),
      livingObjects(this->wiring->objects.size()), objects(livingObjects), components(this->wiring->components.size()),
      listeners(this->wiring->listeners.size())
{
    const Wiring& tables = *this->wiring;
    for (std::uint32_t row = 0; row < objects.size(); ++row) {
        ObjectState& object = objects[row];
        object.instance = this;
        object.row = row;
        object.activeSelf = tables.objects[row].entry->flag(Key::Active);
        object.active = object.activeSelf && (!object.parent() || object.parent()->active);
    }
    for (std::uint32_t row = 0; row < components.size(); ++row) {
        const ComponentRow& info = tables.components[row];
        components[row] = {.instance = this,
                           .row = row,
                           .objectRow = info.object,
                           .enabled = info.entry->flag(Key::Enabled),
                           .unscaled = info.entry->flag(Key::Unscaled)};
        setUp(components[row], info);
    }
    for (const AssetRow& asset : tables.assets)
        channels.push_back(asset.payload ? engine.channels.find(asset.id) : nullptr);
}

Instance::~Instance()
{
    for (const ComponentState& component : components) {
        if (component.data && component.binding->destruct)
            component.binding->destruct(component.data);
    }
}

std::span<ComponentState> Instance::componentsUnder(const ObjectState& object)
{
    return rowsUnder(components, object, &ObjectRow::components);
}

std::span<Listener> Instance::listenersUnder(const ObjectState& object)
{
    return rowsUnder(listeners, object, &ObjectRow::listeners);
}

Value Instance::localized(const Value& setting) const
{
    if (const auto* object = setting.as<ObjectRef>(); object && object->instance == ownInstance)
        return ObjectRef{serial, object->index};
    if (setting.type() != Type::Struct)
        return setting;
    Struct copy = setting.get<Struct>();
    for (Struct::Field& field : copy.fields)
        field.value = localized(field.value);
    return copy;
}

} // namespace cuewire
