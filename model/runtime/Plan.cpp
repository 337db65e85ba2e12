#include "cuewire/runtime/Plan.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/PreparedTurn.h"
#include "cuewire/runtime/Turns.h"

namespace cuewire {
namespace {

constexpr std::size_t smallestBatch = 4;
/// For steps that look at liveness themselves. Only a dropped delivery's start is lower.
constexpr std::uint64_t alwaysLive = 1;

struct PlannedTurn {
    Listener* listener;
    Step step;
    Invoker callBatch = nullptr;
    Channel::DirectLink link = {};
};

void takeOwnTurn(void* target, const Value* /*args*/)
{
    Listener& listener = *static_cast<Listener*>(target);
    takeTurn(listener.instance->engine, listener);
}

void takeEarsTurn(void* target, const Value* /*args*/)
{
    auto& ear = static_cast<Ear&>(*static_cast<Listener*>(target));
    ear.machine->hear(ear);
}

/// A listener of every event stands in many plans, so none of them holds its liveSince.
void takeTurnIfLive(void* target, const Value* args)
{
    const Listener& listener = *static_cast<Listener*>(target);
    if (listener.liveSince <= listener.instance->engine.dispatcher.current()->channel->start)
        takeOwnTurn(target, args);
}

/// The one link of a turn that has nothing to decide.
const LinkRow* onlyLinkOf(const Listener& listener)
{
    const Wiring& wiring = *listener.instance->wiring;
    const ListenerRow& row = wiring.listeners[listener.row];
    if (row.once || row.condition != noRow || row.responses.count != 1)
        return nullptr;
    const LinkRow& link = wiring.links[row.responses.first];
    return link.enabled && !link.broken ? &link : nullptr;
}

PlannedTurn turnFor(Engine& engine, Channel& channel, Listener& listener)
{
    if (!listener.instance)
        return {&listener, engine.codeListeners.stepFor(listener)};
    if (listener.isEar)
        return {&listener, {listener.liveSince, takeEarsTurn, &listener, nullptr}};
    if (!listener.channel)
        return {&listener, {alwaysLive, takeTurnIfLive, &listener, nullptr}};

    const Instance& instance = *listener.instance;
    const LinkRow* link = channel.replayed > 0 ? nullptr : onlyLinkOf(listener);
    const ComponentState* target = link && link->isDirectCall() ? &instance.components[link->aim.row] : nullptr;
    // On the listener's own object, the target cannot be destroyed while the listener is live.
    if (!target || !target->data || target->objectRow != link->object) {
        const auto prepared = engine.recorder.isTracing() ? std::nullopt : prepareTurn(channel, listener);
        return {&listener, prepared.value_or(Step{listener.liveSince, takeOwnTurn, &listener, nullptr})};
    }
    const Binding::Method& method = boundMethod(*target->binding, *link);
    return {
        &listener,
        {listener.liveSince, method.call, target->data, directArgumentOf(*instance.wiring, *link, &channel.payload)},
        engine.recorder.isTracing() ? nullptr : method.callBatch,
        {instance.serial, static_cast<std::uint32_t>(link - instance.wiring->links.data())}};
}

/// The steps must have room, since listeners point into them.
void addStep(const Engine& engine, Channel& channel, const PlannedTurn& turn)
{
    channel.steps.push_back(turn.step);
    channel.stepListeners.push_back(turn.listener);
    if (engine.recorder.isTracing())
        channel.stepLinks.push_back(turn.link);
    if (turn.listener->channel)
        turn.listener->planned = &channel.steps.back().liveSince;
}

/// Adds the newcomers at the end, if that is their place and there is room. So a spawn costs no new plan.
bool extendPlan(Engine& engine, Channel& channel)
{
    const auto newcomers = std::span(channel.members).subspan(channel.firstNewcomer);
    if (engine.listeners.doesAnyHearEveryEvent() || channel.steps.size() + newcomers.size() > channel.steps.capacity())
        return false;
    const Listener* last = &channel.lastPlanned;
    for (const Listener* listener : newcomers) {
        if (listener && !channel.hearsBefore(*std::exchange(last, listener), *listener))
            return false;
    }
    channel.lastPlanned = *last;
    for (Listener* listener : newcomers) {
        if (listener)
            addStep(engine, channel, turnFor(engine, channel, *listener));
    }
    return true;
}

void addBatch(Engine& engine, Channel& channel, std::span<const PlannedTurn> turns)
{
    Batch& batch = *channel.batches.emplace_back(std::make_unique<Batch>());
    std::vector<Listener*> listeners;
    listeners.reserve(turns.size());
    batch.members.reserve(turns.size());
    for (const PlannedTurn& turn : turns) {
        batch.members.push_back({turn.step.liveSince, turn.step.target, turn.step.args});
        turn.listener->planned = &batch.members.back().liveSince;
        listeners.push_back(turn.listener);
    }
    batch.start = &channel.start;
    batch.failed = [&engine, listeners = std::move(listeners)](std::size_t member) {
        reportFailedTurn(engine, *listeners[member]);
    };
    channel.steps.push_back({alwaysLive, turns[0].callBatch, &batch, nullptr});
    channel.stepListeners.push_back(nullptr);
}

/// Each run of neighbours that is one batch, or else single steps.
template <class Visit>
void forEachRun(std::span<const PlannedTurn> turns, const Visit& visit)
{
    for (auto first = turns.begin(); first != turns.end();) {
        const auto end = std::find_if(first, turns.end(),
                                      [&](const PlannedTurn& turn) { return turn.callBatch != first->callBatch; });
        const std::span alike(first, end);
        visit(alike, first->callBatch && alike.size() >= smallestBatch);
        first = end;
    }
}

void planAfresh(Engine& engine, Channel& channel)
{
    channel.planMemory.release();
    std::vector<PlannedTurn> turns;
    turns.reserve(channel.members.size());
    for (Listener* listener : engine.listeners.broadcastAudience(channel))
        turns.push_back(turnFor(engine, channel, *listener));

    // Room for newcomers. It also bounds how many of them stay outside the batches.
    std::size_t steps = turns.empty() ? 0 : turns.size() / 8 + 2;
    forEachRun(turns, [&](std::span<const PlannedTurn> alike, bool isBatch) { steps += isBatch ? 1 : alike.size(); });
    channel.steps = std::vector<Step>();
    channel.steps.reserve(steps);
    channel.stepListeners.clear();
    channel.stepLinks.clear();
    channel.batches.clear();
    forEachRun(turns, [&](std::span<const PlannedTurn> alike, bool isBatch) {
        if (isBatch)
            return addBatch(engine, channel, alike);
        for (const PlannedTurn& turn : alike)
            addStep(engine, channel, turn);
    });
    if (!turns.empty())
        channel.lastPlanned = *turns.back().listener;
}

} // namespace

void tidyMembers(Channel& channel)
{
    const auto before = [&](const Listener* a, const Listener* b) { return channel.hearsBefore(*a, *b); };
    auto& members = channel.members;
    if (channel.planState == PlanState::LacksNewcomers)
        channel.planState = PlanState::Stale;
    std::erase(members, nullptr);
    channel.gaps = 0;
    const auto newcomers = std::ranges::is_sorted_until(members, before);
    std::sort(newcomers, members.end(), before);
    std::ranges::inplace_merge(members, newcomers, before);
    for (std::uint32_t place = 0; place < members.size(); ++place)
        members[place]->place = place;
}

[[gnu::noinline]] void plan(Engine& engine, Channel& channel)
{
    if (channel.planState == PlanState::Stale || !extendPlan(engine, channel))
        planAfresh(engine, channel);
    channel.planState = engine.recorder.isTracing() || channel.replayed > 0 ? PlanState::Attended : PlanState::Plain;
}

} // namespace cuewire
