#include "cuewire/format/Writer.h"
#include "cuewire/runtime/World.h"
#include "cuewire/save/SavedGame.h"
#include "cuewire/save/SavedInstances.h"

#include <sstream>

namespace cuewire {
namespace {

Data savedChannels(const Engine& engine, const ValueSaver& saver)
{
    Data::Map channels;
    for (const auto& [id, channel] : engine.channels.byId()) {
        Data saved;
        if (channel->value != channel->initial)
            saved = saved.with("value", saver.value(channel->value));
        Data::List history;
        for (const Value& value : channel->history)
            history.push_back(saver.value(value));
        if (channel->broadcasts > 0)
            saved = saved.with("raises", static_cast<std::int64_t>(channel->broadcasts))
                        .with("last", Data::list(std::move(history)));
        Data::List members;
        for (const ObjectState* member : std::views::values(channel->setMembers))
            members.push_back(saver.object(member->ref()));
        if (!members.empty())
            saved = saved.with("members", Data::list(std::move(members)));
        if (!saved.isNull())
            channels.push_back({id, std::move(saved)});
    }
    return Data::map(std::move(channels));
}

Data savedBuses(const Engine& engine, const ValueSaver& saver)
{
    Data::Map buses;
    for (const auto& [name, bus] : engine.channels.buses()) {
        Data::List held;
        for (const PendingRaise& raise : bus.held)
            held.push_back(saver.raise(raise));
        if (bus.muted || bus.holding || !held.empty())
            buses.push_back(
                {name,
                 Data::map({{"held", Data::list(std::move(held))}, {"holding", bus.holding}, {"muted", bus.muted}})});
    }
    return Data::map(std::move(buses));
}

Data savedQueue(Engine& engine, const ValueSaver& saver)
{
    Data::List queue;
    for (const auto& [raise, wait] : engine.queue.contents()) {
        Data saved = saver.raise(*raise);
        if (saved.isNull())
            continue;
        saved =
            saved.with("wait", Queue::waitNames.at(static_cast<std::size_t>(wait))).with("due", savedReal(raise->due));
        if (const auto sender = raise->link == noRow ? std::nullopt : engine.machines.scopeOf(raise->instance))
            saved = saved.with("in", saver.scope(*sender)).with("link", sender->wiring.links[raise->link].entry->id);
        queue.push_back(saved.with("scene", raise->scene ? Data(raise->scene->id()) : Data())
                            .with("life", raise->life == noRow ? Data() : std::int64_t{raise->life}));
    }
    return Data::list(std::move(queue));
}

} // namespace

std::string saveGame(World& world)
{
    Engine& engine = world.engineAtRest("Saving");
    const ValueSaver saver(engine);
    Data::List instances;
    for (const auto& instance : engine.population.instances())
        instances.push_back(savedInstance(*instance, saver));
    const std::vector<Id> scenes = world.loadedScenes();
    const AssetPtr& firstScene = engine.population.firstScene();
    std::ostringstream random;
    random.imbue(std::locale::classic());
    random << engine.random;

    return JsonLine()
        .add("savedGame", savedGameFormat)
        .add("frame", std::int64_t{world.frame()})
        .add("unspentSeconds", world.m_unspentSeconds)
        .add("timeScale", engine.queue.timeScale)
        .add("frameBudget", static_cast<std::int64_t>(engine.queue.frameBudget))
        .add("clock", savedReal(engine.queue.now(false)))
        .add("unscaledClock", engine.queue.now(true))
        .add("scenes", Data::list({scenes.begin(), scenes.end()}))
        .add("firstScene", firstScene ? firstScene->id() : Id())
        .add("instances", Data::list(std::move(instances)))
        .add("assets", savedChannels(engine, saver))
        .add("buses", savedBuses(engine, saver))
        .add("queue", savedQueue(engine, saver))
        .add("random", random.str())
        .text();
}

} // namespace cuewire
