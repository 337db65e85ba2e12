#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Succession.h"
#include "cuewire/wiring/Compiler.h"

// The part of Population that takes in an edited project. Every instance is replaced by one with a new serial, so each
// record of the trace still names one wiring, and the order of creation is kept.

namespace cuewire {
namespace {

/// What has been deleted plays on as it was.
AssetPtr editedVersion(const AssetPtr& asset, const Assets& assets)
{
    AssetPtr edited = assets.find(asset->id());
    return edited && !edited->fault && edited->kind() == asset->kind() ? edited : asset;
}

bool isUpToDate(const Wiring& wiring, const Assets& assets, const Catalog& catalog)
{
    const auto isCurrent = [&](const AssetPtr& asset) { return assets.at(asset->path) == asset; };
    return !wiring.namesBuses && wiring.projectTypes == catalog.projectTypes() && isCurrent(wiring.asset) &&
           std::ranges::all_of(wiring.origins, isCurrent) &&
           std::ranges::all_of(wiring.assets, [&](const AssetRow& row) {
               // A prefab's parameters may lead into other prefabs.
               return row.asset == assets.find(row.id) && (!row.asset || row.asset->kind() != Kind::Prefab);
           });
}

/// The same sender among the heirs. Nothing for a machine that is gone.
std::optional<Scope> heirOf(const Scope& earlier, Instance& heir)
{
    if (!earlier.machine)
        return heir;
    const auto found = std::ranges::find(heir.machines, earlier.machine->identity, &Machine::identity);
    return found == heir.machines.end() ? std::nullopt : std::optional<Scope>(*found);
}

/// `link` is the earlier one that sent it, if that is known. Gives the same link of the heir, or noRow.
std::uint32_t readdress(Envelope& envelope, std::uint32_t link, const Scope& earlier, const std::optional<Scope>& heir)
{
    const Node node = heir && link != noRow ? heir->wiring.find(earlier.wiring.links[link].entry->id) : Node();
    const std::uint32_t heirsLink = node.kind == Kind::Link ? node.row : noRow;
    if (heir && envelope.scope != rootState && envelope.scope < earlier.wiring.chart.states.size()) {
        const Node state = heir->wiring.find(earlier.wiring.chart.states[envelope.scope].entry->id);
        envelope.scope = static_cast<std::uint16_t>(state.kind == Kind::State ? state.row : noRow);
    }
    if (envelope.audience == Audience::Components) {
        const bool sends = heirsLink != noRow && !heir->wiring.links[heirsLink].broken &&
                           heir->wiring.links[heirsLink].sending != noRow;
        const Rows addressed = sends ? heir->wiring.sendings[heir->wiring.links[heirsLink].sending].components : Rows();
        envelope.addressee = {heir ? heir->serial : 0, addressed.first};
        envelope.count = addressed.count;
    }
    return heirsLink;
}

void redirect(QueuedRaise& raise, const Scope& earlier, Instance& heirInstance)
{
    const auto heir = heirOf(earlier, heirInstance);
    raise.link = readdress(raise.envelope, raise.link, earlier, heir);
    raise.instance = heir ? heir->serial : 0;
}

void redirectHeld(Envelope& envelope, const Scope& earlier, Instance& heirInstance)
{
    const bool isToComponents = envelope.audience == Audience::Components;
    readdress(envelope,
              isToComponents ? earlier.wiring.linkAddressing({envelope.addressee.index, envelope.count}) : noRow,
              earlier, heirOf(earlier, heirInstance));
}

} // namespace

Population::Wirings Population::recompile(const Assets& assets)
{
    Wirings wirings;
    for (const auto& [asset, before] : m_wirings) {
        const AssetPtr edited = editedVersion(asset, assets);
        if (isUpToDate(*before, assets, m_engine.registry.catalog())) {
            wirings[asset] = before;
            continue;
        }
        const WiringPtr wiring = wirings[edited] = compile(edited, assets, m_engine.registry.catalog());
        std::set<std::string_view> known;
        for (const LocatedProblem& located : before->problems)
            known.insert(located.problem.message);
        for (const LocatedProblem& located : wiring->problems) {
            if (located.problem.isError() && !known.contains(located.problem.message))
                m_engine.recorder.error(located.problem);
        }
    }
    return wirings;
}

void Population::dismissRemoved(Instance& instance, const Wiring& edited)
{
    for (ComponentState& component : instance.components) {
        if (hasCounterpartIn(edited, component))
            continue;
        // Switched off first, since being edited away is nothing that the game should signal.
        component.enabled = false;
        stop({&component, 1});
        if (std::exchange(component.started, false))
            callHook(component, &Binding::onDestroy);
        if (component.borrowed)
            m_engine.bonds.letGo(component);
    }
    for (ObjectState& object : instance.objects) {
        const Id& id = object.info().entry->id;
        if (edited.find(id).kind == Kind::Object && !edited.isAmbiguous(id) && !instance.wiring->isAmbiguous(id))
            continue;
        object.active = false;
        object.destroying = true;
        if (!std::exchange(object.destroyed, true)) {
            --m_livingObjects;
            --instance.livingObjects;
        }
        while (object.ties && !object.ties->sets.empty())
            m_engine.channels.removeFromSet(*object.ties->sets.back().first, object, object.ref());
    }
}

std::unique_ptr<Instance> Population::makeHeir(Instance& earlier)
{
    std::vector<bool> wereLive;
    wereLive.reserve(earlier.listeners.size());
    for (const Listener& listener : earlier.listeners)
        wereLive.push_back(listener.liveSince != notLive);
    m_engine.listeners.remove(earlier);
    const WiringPtr wiring = wiringOf(editedVersion(earlier.wiring->asset, m_engine.assets));
    m_engine.recorder.announce(wiring);
    auto heir = std::make_unique<Instance>(m_engine, wiring, ++m_serials, editedVersion(earlier.scene, m_engine.assets),
                                           &earlier);
    m_engine.machines.setUp(*heir, m_serials);
    inheritMachines(*heir, earlier);
    m_engine.listeners.enlist(*heir);
    inheritListeners(*heir, earlier, wereLive);

    m_livingObjects = m_livingObjects - earlier.livingObjects + heir->livingObjects;
    if (heir->livingObjects == 0)
        m_emptied.push_back(heir.get());
    for (const ObjectState& object : heir->objects)
        m_moved[object.identity] = {heir->serial, object.row};
    return heir;
}

void Population::replaceInstances()
{
    m_moved.clear();
    m_emptied.clear();
    std::vector<std::unique_ptr<Instance>> heirs;
    heirs.reserve(m_instances.size());
    for (const auto& instance : m_instances)
        heirs.push_back(makeHeir(*instance));

    std::map<const Asset*, const Asset*> scenes;
    for (const AssetPtr& scene : m_scenes)
        scenes[scene.get()] = editedVersion(scene, m_engine.assets).get();
    m_engine.queue.changeEach([&](QueuedRaise& raise) {
        if (const auto scene = scenes.find(raise.scene); scene != scenes.end())
            raise.scene = scene->second;
        if (const auto earlier = raise.link == noRow ? std::nullopt : m_engine.machines.scopeOf(raise.instance))
            redirect(raise, *earlier, *heirs[placeOf(earlier->instance.serial)]);
    });
    for (const std::string& bus : std::views::keys(m_engine.channels.buses())) {
        for (PendingRaise& held : m_engine.channels.busNamed(bus).held) {
            if (const auto earlier = m_engine.machines.scopeOf(held.envelope))
                redirectHeld(held.envelope, *earlier, *heirs[placeOf(earlier->instance.serial)]);
        }
    }
    for (std::size_t i = 0; i < heirs.size(); ++i)
        bury(*heirs[i], std::move(m_instances[i]));
    m_instances = std::move(heirs);
    ++m_changes;
    m_engine.addresses.forgetMatches();
}

void Population::resume()
{
    // What the hooks spawn is started already.
    const std::size_t count = m_instances.size();
    for (std::size_t i = 0; i < count; ++i) {
        Instance& instance = *m_instances[i];
        for (ComponentState& component : instance.components) {
            if (!component.inherited)
                callHook(component, &Binding::onCreate);
        }
        instance.created = true;
        m_engine.listeners.refresh(instance.listeners);
        m_engine.machines.refresh(instance.components);
        for (Listener& listener : instance.listeners)
            listener.sync = instance.wiring->listeners[listener.row].sync;
    }
    m_engine.listeners.catchUp();
    for (std::size_t i = 0; i < count; ++i) {
        for (ComponentState& component : m_instances[i]->components) {
            if (!component.shouldRun())
                stop({&component, 1});
        }
        wake(m_instances[i]->components);
    }
}

void Population::rewire(Assets assets)
{
    // An empty scene has no instance left to take over from.
    sweep();
    std::vector<AssetPtr> wereEmpty;
    std::ranges::copy_if(m_scenes, std::back_inserter(wereEmpty),
                         [this](const AssetPtr& scene) { return wiringOf(scene)->objects.empty(); });

    Wirings recompiled = recompile(assets);
    // The hooks of what is removed still run in the project as it was, and may spawn.
    for (std::size_t i = 0; i < m_instances.size(); ++i) { // NOLINT(modernize-loop-convert)
        Instance& instance = *m_instances[i];
        const AssetPtr edited = editedVersion(instance.wiring->asset, assets);
        WiringPtr& wiring = recompiled[edited];
        if (!wiring)
            wiring = compile(edited, assets, m_engine.registry.catalog());
        dismissRemoved(instance, *wiring);
    }

    m_engine.assets = std::move(assets);
    m_wirings = std::move(recompiled);
    m_engine.channels.takeInEdits();
    m_engine.machines.forgetPrograms();
    replaceInstances();
    for (AssetPtr& scene : m_scenes)
        scene = editedVersion(scene, m_engine.assets);
    if (m_firstScene)
        m_firstScene = editedVersion(m_firstScene, m_engine.assets);
    resume();
    for (const AssetPtr& scene : wereEmpty) {
        if (const AssetPtr now = editedVersion(scene, m_engine.assets); !isUnloaded(*now))
            start(create(wiringOf(now), now));
    }
}

} // namespace cuewire
