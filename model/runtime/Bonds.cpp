#include "cuewire/runtime/Bonds.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/World.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

const ComponentType& registeredAs(const Registry& registry, std::type_index cppType)
{
    for (const ComponentType& type : registry.catalog().types()) {
        if (registry.bindingOf(type).cppType == cppType)
            return type;
    }
    throw Failure(code::missingTarget,
                  "The object's class is not registered. If a base class is, name that: bind<Base>.");
}

ComponentState& componentToBind(const Registry& registry, const ObjectState& object, std::type_index cppType)
{
    const std::string name = objectName(*object.info().entry);
    for (ComponentState& component : object.info().components.of(object.instance->components)) {
        const ComponentType* type = object.instance->wiring->components[component.row].type;
        if (type && registry.bindingOf(*type).cppType == cppType && !component.borrowed)
            return component;
    }
    throw Failure(code::missingTarget, fmt::format("{} has no {} that is still unbound.", name,
                                                   spacedWords(registeredAs(registry, cppType).name)));
}

bool isInSomeScene(const Assets& assets, std::string_view id)
{
    const std::string_view own = id.substr(0, id.find('/'));
    return std::ranges::any_of(assets.ofKind({Kind::Scene}), [&](const AssetPtr& scene) {
        return std::ranges::find(scene->root.children, own, &Entry::id) != scene->root.children.end();
    });
}

} // namespace

BoundObject& BoundObject::operator=(BoundObject&& other) noexcept
{
    if (this != &other) {
        unbind();
        m_engine = std::move(other.m_engine);
        m_key = other.m_key;
    }
    return *this;
}

void BoundObject::unbind()
{
    if (const auto engine = std::exchange(m_engine, {}).lock())
        engine->bonds.unbind(m_key);
}

BoundObject Bonds::bind(const Key& key, std::string_view sceneObject)
{
    if (const ObjectState* loaded = m_engine.population.object(m_engine.world.find(sceneObject))) {
        const bool isOfScene = loaded->instance->wiring->asset->kind() == Kind::Scene;
        return add(key, isOfScene ? loaded->info().entry->id : Id(),
                   &componentToBind(m_engine.registry, *loaded, key.second));
    }
    registeredAs(m_engine.registry, key.second);
    if (!isInSomeScene(m_engine.assets, sceneObject))
        throw Failure(code::missingTarget,
                      fmt::format("No scene has an object with the id {}.", inQuotes(sceneObject)));
    return add(key, Id(sceneObject), nullptr);
}

BoundObject Bonds::bind(const Key& key, ObjectRef object)
{
    if (!m_engine.world.exists(object))
        throw Failure(code::missingTarget, "There is no object to bind to, or it has been destroyed.");
    return add(key, {}, &componentToBind(m_engine.registry, *m_engine.population.object(object), key.second));
}

BoundObject Bonds::add(const Key& key, Id sceneObject, ComponentState* component)
{
    if (m_bonds.contains(key))
        throw Failure(code::invalidValue, "That object is bound already.");
    if (!sceneObject.empty() && !m_bySceneObject.emplace(std::pair(sceneObject, key.second), key.first).second)
        throw Failure(code::invalidValue, fmt::format("Another object is bound to {} already.", inQuotes(sceneObject)));
    m_bonds[key] = {std::move(sceneObject)};
    BoundObject bound(m_engine.weak_from_this(), key);
    if (component)
        takePlaceOf(*component, key);
    return bound;
}

void Bonds::takePlaceOf(ComponentState& component, const Key& key)
{
    Population& population = m_engine.population;
    Instance& instance = *component.instance;
    population.stop({&component, 1});
    if (std::exchange(component.started, false))
        population.callHook(component, &Binding::onDestroy);
    // One of its methods may be what is running now.
    if (component.data)
        instance.replaced.push_back(component);
    component.disconnect();
    replan(component, false);

    component.binding = &m_engine.registry.bindingOf(*instance.wiring->components[component.row].type);
    component.data = key.first;
    component.borrowed = true;
    follow(component);
    component.applySettings();
    component.connect();
    population.callHook(component, &Binding::onCreate);
    population.wake({&component, 1});
}

void Bonds::unbind(const Key& key)
{
    const Bond& bond = m_bonds.at(key);
    if (bond.component) {
        replan(*bond.component, true);
        letGo(*bond.component);
    }
    m_bySceneObject.erase({bond.sceneObject, key.second});
    m_bonds.erase(key);
}

void* Bonds::claim(ComponentState& component, const Binding& binding)
{
    if (m_bySceneObject.empty() || component.instance->wiring->asset->kind() != Kind::Scene)
        return nullptr;
    const auto waiting = m_bySceneObject.find({component.object().info().entry->id, binding.cppType});
    if (waiting == m_bySceneObject.end())
        return nullptr;
    Bond& bond = m_bonds.at({waiting->second, binding.cppType});
    if (bond.component && !bond.component->object().destroyed)
        return nullptr;
    if (bond.component)
        letGo(*bond.component);
    bond.component = &component;
    return waiting->second;
}

void Bonds::follow(ComponentState& heir)
{
    m_bonds.at({heir.data, heir.binding->cppType}).component = &heir;
}

void Bonds::letGo(ComponentState& component)
{
    m_bonds.at({component.data, component.binding->cppType}).component = nullptr;
    component.disconnect();
    for (const auto hostOf : component.binding->hosts)
        *hostOf(component.data) = Host();
    component.data = nullptr;
    component.binding = nullptr;
    component.borrowed = component.running = component.started = false;
}

void Bonds::replan(const ComponentState& component, bool skipNow)
{
    Instance& instance = *component.instance;
    const Wiring& wiring = *instance.wiring;
    for (Listener& listener : component.object().info().listeners.of(instance.listeners)) {
        const auto responses = wiring.listeners[listener.row].responses.of(wiring.links);
        if (!listener.channel || listener.removed || responses.size() != 1 ||
            responses[0].aim.at != Aim::At::Component || responses[0].aim.row != component.row)
            continue;
        listener.channel->planState = PlanState::Stale;
        if (skipNow && listener.planned)
            *listener.planned = notLive;
    }
}

} // namespace cuewire
