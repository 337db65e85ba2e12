#include "cuewire/runtime/Plan.h"

#include "cuewire/runtime/Engine.h"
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

/// The one link of a turn that has nothing to decide. Its target is on the listener's own object, so it cannot be
/// destroyed while the listener is live.
const LinkRow* plainLinkOf(const Listener& listener)
{
    const Wiring& wiring = *listener.instance->wiring;
    const ListenerRow& row = wiring.listeners[listener.row];
    if (row.once || row.condition != noRow || row.responses.count != 1)
        return nullptr;
    const LinkRow& link = wiring.links[row.responses.first];
    const bool plain = link.enabled && !link.broken && link.condition == noRow && link.action == Action::Call &&
                       link.aim.at == Aim::At::Component && wiring.components[link.aim.row].object == row.object &&
                       listener.instance->components[link.aim.row].data && link.args.count <= 1;
    return plain ? &link : nullptr;
}

PlannedTurn turnFor(Engine& engine, Channel& channel, Listener& listener)
{
    if (!listener.instance)
        return {&listener, engine.codeListeners.stepFor(listener)};
    if (listener.isEar)
        return {&listener, {listener.liveSince, takeEarsTurn, &listener, nullptr}};
    if (!listener.channel)
        return {&listener, {alwaysLive, takeTurnIfLive, &listener, nullptr}};

    const PlannedTurn general{&listener, {listener.liveSince, takeOwnTurn, &listener, nullptr}};
    const LinkRow* link = engine.recorder.isTracing() || channel.replayed > 0 ? nullptr : plainLinkOf(listener);
    if (!link)
        return general;
    const Value* args = nullptr;
    if (link->args.count == 1) {
        const Operand& operand = listener.instance->wiring->operands[link->args.first];
        if (operand.source == Operand::Source::Constant)
            args = &operand.constant;
        else if (operand.source == Operand::Source::Payload && !operand.needsConforming && !limitsToCheck(*link))
            args = &channel.payload;
        else
            return general;
    }
    const ComponentState& target = listener.instance->components[link->aim.row];
    const Binding::Method& method = boundMethod(target, *link);
    return {&listener, {listener.liveSince, method.call, target.data, args}, method.callBatch};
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

} // namespace

void tidyMembers(Channel& channel)
{
    const auto before = [&](const Listener* a, const Listener* b) { return channel.hearsBefore(*a, *b); };
    auto& members = channel.members;
    std::erase(members, nullptr);
    channel.gaps = 0;
    const auto newcomers = std::ranges::is_sorted_until(members, before);
    std::sort(newcomers, members.end(), before);
    std::ranges::inplace_merge(members, newcomers, before);
    for (std::uint32_t place = 0; place < members.size(); ++place)
        members[place]->place = place;
}

void plan(Engine& engine, Channel& channel)
{
    std::vector<PlannedTurn> turns;
    turns.reserve(channel.members.size());
    for (Listener* listener : engine.listeners.broadcastAudience(channel))
        turns.push_back(turnFor(engine, channel, *listener));

    channel.steps.clear();
    channel.stepListeners.clear();
    channel.batches.clear();
    for (auto first = turns.begin(); first != turns.end();) {
        const auto end = std::find_if(first, turns.end(),
                                      [&](const PlannedTurn& turn) { return turn.callBatch != first->callBatch; });
        const std::span alike(first, end);
        if (first->callBatch && alike.size() >= smallestBatch) {
            addBatch(engine, channel, alike);
        } else {
            for (const PlannedTurn& turn : alike) {
                channel.steps.push_back(turn.step);
                channel.stepListeners.push_back(turn.listener);
            }
        }
        first = end;
    }
    for (std::size_t i = 0; i < channel.steps.size(); ++i) {
        if (Listener* listener = channel.stepListeners[i]; listener && listener->channel)
            listener->planned = &channel.steps[i].liveSince;
    }
    channel.needsPlan = false;
}

} // namespace cuewire
