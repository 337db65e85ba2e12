#include "cuewire/core/Text.h"
#include "cuewire/format/Reader.h"
#include "cuewire/runtime/World.h"
#include "cuewire/save/SavedGame.h"
#include "cuewire/save/SavedInstances.h"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace cuewire {
namespace {

/// Checks all that could fail before it changes anything.
class Restoration {
public:
    Restoration(Engine& engine, const Data& saved) : m_engine(engine), m_saved(saved) {}

    Result<> check()
    {
        const auto format = m_saved["savedGame"].number();
        if (format > savedGameFormat)
            return Refusal{fmt::format("The saved game is in format {}, and this Cuewire reads up to format {}.",
                                       *format, savedGameFormat)};
        std::istringstream random{std::string(m_saved["random"].text())};
        random.imbue(std::locale::classic());
        const auto isAmount = [&](std::string_view key) { return m_saved[key].number().value_or(-1) >= 0; };
        if (format != savedGameFormat || !m_saved["instances"].is<Data::List>() || !(random >> m_random) ||
            !isAmount("timeScale") || !isAmount("unscaledClock") || !isAmount("unspentSeconds"))
            return Refusal{"This is not a saved game, or it is damaged."};

        for (const Data& id : m_saved["scenes"].items()) {
            const AssetPtr scene = assetOf(id);
            if (!scene || scene->kind() != Kind::Scene)
                return Refusal{fmt::format("The game was saved in the scene {}, which the project does not have.",
                                           inQuotes(id.text()))};
            if (std::ranges::count(m_scenes, scene) == 0)
                m_scenes.push_back(scene);
        }
        std::size_t objects = 0;
        std::size_t parts = 0;
        const auto instances = m_saved["instances"].items();
        for (const Data& instance : instances) {
            if (const AssetPtr asset = assetOf(instance["asset"])) {
                const WiringPtr wiring = m_engine.population.wiringOf(asset);
                objects += wiring->objects.size();
                parts += wiring->components.size() + wiring->listeners.size();
            }
        }
        if (objects > Population::mostObjects || parts > Population::mostParts ||
            instances.size() > Population::mostInstances)
            return Refusal{"The saved game holds more objects than a world can."};
        return {};
    }

    void run()
    {
        restoreSilently();
        for (ComponentState* component : m_late)
            component->running = false;
        for (ComponentState* component : m_late)
            m_engine.population.wake({component, 1});
    }

private:
    void restoreSilently()
    {
        Population& population = m_engine.population;
        Delivery silence;
        const Dispatcher::Opened opened(m_engine.dispatcher, silence);
        m_engine.dispatcher.dropOpenDeliveries();
        const AssetPtr firstScene = assetOf(m_saved["firstScene"]);
        population.beginRestoring(m_scenes, firstScene && firstScene->kind() == Kind::Scene ? firstScene : nullptr);

        m_engine.recorder.frame = static_cast<std::uint32_t>(restoredCount(m_saved["frame"], INT32_MAX));
        const double clock = restoredReal(m_saved["clock"]);
        m_engine.queue.setClocks(std::isnan(clock) ? 0 : clock, restoredReal(m_saved["unscaledClock"]));
        const auto saved = m_saved["instances"].items();
        const std::vector<Instance*> instances = createInstances();
        const ValueRestorer restorer(m_engine, instances);
        // Once for the components' hooks to read, and again to undo what they did.
        restoreAssets(restorer);
        m_engine.listeners.beginRenumbering();
        for (std::size_t i = 0; i < instances.size(); ++i) {
            if (instances[i])
                startAsSaved(*instances[i], saved[i], restorer, m_late);
        }
        m_engine.listeners.endRenumbering();
        for (std::size_t i = 0; i < instances.size(); ++i) {
            if (instances[i])
                finishAsSaved(*instances[i], saved[i], restorer);
        }
        restoreAssets(restorer);
        restoreSets(restorer);
        restoreBuses(restorer);
        restoreQueue(restorer);
        m_engine.random = m_random;
        population.endRestoring();
    }

    AssetPtr assetOf(const Data& id) const
    {
        AssetPtr asset = m_engine.assets.find(id.text());
        return asset && asset->hasObjects() ? asset : nullptr;
    }

    std::vector<Instance*> createInstances()
    {
        std::vector<Instance*> instances;
        Population& population = m_engine.population;
        for (const Data& saved : m_saved["instances"].items()) {
            const AssetPtr asset = assetOf(saved["asset"]);
            const AssetPtr scene = assetOf(saved["scene"]);
            instances.push_back(asset ? &population.create(population.wiringOf(asset), scene ? scene : asset)
                                      : nullptr);
        }
        return instances;
    }

    void restoreAssets(const ValueRestorer& restorer)
    {
        m_engine.channels.reset();
        for (Channel* channel : std::views::values(m_engine.channels.byId()))
            channel->broadcasts = 0;
        for (const auto& [id, saved] : m_saved["assets"].members()) {
            Channel* channel = m_engine.channels.find(id);
            if (!channel)
                continue;
            if (channel->info.kind == Kind::Variable)
                channel->value = restorer.valueOfType(saved["value"], channel->info.payload).value_or(channel->initial);
            channel->broadcasts = restoredCount(saved["raises"], INT64_MAX);
            for (const Data& raised :
                 saved["last"].items() | std::views::reverse | std::views::take(channel->replayed)) {
                if (auto value = restorer.valueOfType(raised, channel->info.payload))
                    channel->history.push_front(std::move(*value));
            }
        }
    }

    void restoreSets(const ValueRestorer& restorer)
    {
        for (const auto& [id, set] : m_engine.channels.byId()) {
            if (set->info.kind != Kind::Set)
                continue;
            for (ObjectState* member : Channels::membersOf(*set))
                m_engine.channels.removeFromSet(*set, *member, {});
            for (const Data& saved : m_saved["assets"][id]["members"].items()) {
                if (ObjectState* member = m_engine.population.object(restorer.object(saved)))
                    m_engine.channels.addToSet(*set, *member, {});
            }
        }
    }

    void restoreBuses(const ValueRestorer& restorer)
    {
        for (const auto& [name, saved] : m_saved["buses"].members()) {
            if (!m_engine.assets.hasBus(name))
                continue;
            Bus& bus = m_engine.channels.busNamed(name);
            bus.muted = saved["muted"] == Data(true);
            bus.holding = saved["holding"] == Data(true);
            for (const Data& held : saved["held"].items() | std::views::take(Queue::mostQueued)) {
                if (auto raise = restorer.raise(held))
                    bus.held.push_back(std::move(*raise));
            }
        }
    }

    void restoreQueue(const ValueRestorer& restorer)
    {
        Queue& queue = m_engine.queue;
        queue.dropIf([](const QueuedRaise&) { return true; });
        queue.timeScale = restoredReal(m_saved["timeScale"]);
        queue.frameBudget = restoredCount(m_saved["frameBudget"]);
        for (const Data& saved : m_saved["queue"].items()) {
            auto pending = restorer.raise(saved);
            const auto* wait = std::ranges::find(Queue::waitNames, saved["wait"].text());
            const double due = restoredReal(saved["due"]);
            if (!pending || wait == Queue::waitNames.end() || std::isnan(due))
                continue;
            QueuedRaise raise{std::move(*pending)};
            const auto sender = restorer.scope(saved["in"]);
            if (const Node link = sender ? sender->wiring.find(saved["link"].text()) : Node();
                link.kind == Kind::Link) {
                raise.instance = sender->serial;
                raise.link = link.row;
            }
            raise.scene = assetOf(saved["scene"]).get();
            raise.life = saved["life"].isNull() ? noRow : static_cast<std::uint32_t>(restoredCount(saved["life"]));
            raise.due = due;
            queue.putBack(std::move(raise), static_cast<Queue::Wait>(wait - Queue::waitNames.begin()));
        }
    }

    Engine& m_engine;
    const Data& m_saved;
    std::mt19937_64 m_random; // NOLINT(cert-msc32-c,cert-msc51-cpp): its whole state is read.
    std::vector<AssetPtr> m_scenes;
    std::vector<ComponentState*> m_late;
};

} // namespace

Result<> restoreGame(World& world, std::string_view saved)
{
    Engine& engine = world.engineAtRest("Restoring");
    const auto data = readData(std::string(saved));
    if (!data)
        return Refusal{"The saved game cannot be read. " + data.error().reason};
    Restoration restoration(engine, *data);
    if (auto checked = restoration.check(); !checked)
        return checked;
    restoration.run();
    world.m_unspentSeconds = std::min(restoredReal((*data)["unspentSeconds"]), world.stepSeconds());
    return {};
}

} // namespace cuewire
