#include "cuewire/runtime/Instance.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Succession.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

void construct(ComponentState& component, const ComponentType& type, const Binding& binding)
{
    Instance& instance = *component.instance;
    component.data = instance.engine.bonds.claim(component, binding);
    component.borrowed = component.data != nullptr;
    if (!component.borrowed && !binding.construct)
        return;
    try {
        if (!component.borrowed) {
            void* place = instance.componentMemory.allocate(binding.size, binding.alignment);
            binding.construct(place);
            component.data = place;
        }
    } catch (...) {
        return instance.engine.recorder.caught(nodeText(*instance.wiring, {Kind::Component, component.row}));
    }
    if (binding.become)
        binding.become(component.data, type);
    component.binding = &binding;
    instance.holdsComponents = true;
    component.applySettings();
}

void setUp(ComponentState& component, const ComponentRow& row, Instance* earlier)
{
    Instance& instance = *component.instance;
    const Binding* binding = row.type ? &instance.engine.registry.bindingOf(*row.type) : nullptr;
    if (ComponentState* before = earlier ? counterpartIn(*earlier, *instance.wiring, component.row) : nullptr)
        inheritComponent(component, *before);
    else if (binding)
        construct(component, *row.type, *binding);
    if (component.data)
        component.connect();
    // Also for one that is still empty, to which the game may bind an object.
    if (binding && binding->onUpdate)
        instance.updated.push_back(&component);
    if (binding && (binding->onKey || binding->onPointer))
        instance.takingInput.push_back(&component);
}

void destruct(const std::vector<ComponentState>& components)
{
    for (const ComponentState& component : components) {
        if (component.data && component.binding->destruct)
            component.binding->destruct(component.data);
    }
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

void ComponentState::applySettings() const
{
    const Wiring& wiring = *instance->wiring;
    for (const SettingRow& setting : wiring.components[row].settings.of(wiring.settings))
        setProperty(setting.property, instance->localized(setting.value));
}

void ComponentState::connect()
{
    const Wiring& wiring = *instance->wiring;
    for (const auto hostOf : binding->hosts)
        *hostOf(data) = Host(*this);
    if (inherited || borrowed)
        disconnect();
    for (const std::uint32_t output : wiring.components[row].outputs.indices()) {
        if (const std::uint32_t port = wiring.outputs[output].output; port != noRow)
            binding->outputs[port](data)->connect(*this, output);
    }
    if (binding->pose && !object().pose)
        object().pose = binding->pose(data);
}

void ComponentState::disconnect() const
{
    if (!data)
        return;
    for (const auto portOf : binding->outputs)
        *portOf(data) = {};
    if (binding->pose && object().pose == binding->pose(data))
        object().pose = nullptr;
}

Instance::Instance(Engine& engine, WiringPtr wiring, std::uint32_t serial, AssetPtr scene, Instance* earlier)
    : engine(engine), wiring(std::move(wiring)), serial(serial), scene(std::move(scene)),
      livingObjects(this->wiring->objects.size()), cameAt(engine.recorder.nextSeq()), objects(livingObjects),
      components(this->wiring->components.size()), listeners(this->wiring->listeners.size())
{
    const Wiring& tables = *this->wiring;
    for (std::uint32_t row = 0; row < objects.size(); ++row) {
        ObjectState& object = objects[row];
        object.instance = this;
        object.identity = {serial, row};
        object.row = row;
        object.activeSelf = tables.objects[row].entry->flag(Key::Active);
        object.active = object.activeSelf && (!object.parent() || object.parent()->active);
    }
    if (earlier)
        inheritObjects(*this, *earlier);
    for (std::uint32_t row = 0; row < components.size(); ++row) {
        const ComponentRow& info = tables.components[row];
        components[row] = {
            .instance = this, .row = row, .objectRow = info.object, .enabled = info.enabled, .unscaled = info.unscaled};
        setUp(components[row], info, earlier);
    }
    channels = engine.channels.allFor(tables);
}

Instance::~Instance()
{
    for (ComponentState& component : components) {
        if (component.borrowed)
            engine.bonds.letGo(component);
    }
    destruct(replaced);
    destruct(components);
    // A later one's components may live in an earlier one's memory.
    while (!forebears.empty())
        forebears.pop_back();
}

void Instance::dropTables()
{
    destruct(std::exchange(replaced, {}));
    wiring.reset();
    scene.reset();
    const auto release = [](auto&... tables) { (std::remove_cvref_t<decltype(tables)>().swap(tables), ...); };
    release(objects, components, listeners, channels, updated, takingInput, hushes);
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
        return objects[object->index].ref();
    if (setting.type() != Type::Struct)
        return setting;
    Struct copy = setting.get<Struct>();
    for (Struct::Field& field : copy.fields)
        field.value = localized(field.value);
    return copy;
}

} // namespace cuewire
