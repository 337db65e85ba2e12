#include "cuewire/runtime/PreparedTurn.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"
#include "cuewire/runtime/Turns.h"

namespace cuewire {
namespace {

struct PreparedLink {
    /// Null unless it is a direct call, whose target was there.
    Invoker method = nullptr;
    const ComponentState* target = nullptr;
    const ObjectState* object = nullptr;
    /// Null unless it is a direct raise.
    Channel* raised = nullptr;
    const Value* argument = nullptr;
    std::uint32_t row = noRow;
};

struct PreparedTurn {
    Listener* listener;
    Dispatcher* dispatcher;
    std::optional<Comparison> condition;
    std::span<const PreparedLink> links;
};

PreparedLink prepareLink(const Channel& channel, const Instance& instance, std::uint32_t row)
{
    const LinkRow& link = instance.wiring->links[row];
    PreparedLink prepared{.argument = directArgumentOf(*instance.wiring, link, &channel.payload), .row = row};
    if (link.isDirectCall() && canBeCalled(&instance.components[link.aim.row])) {
        prepared.target = &instance.components[link.aim.row];
        prepared.method = boundMethod(*prepared.target->binding, link).call;
        prepared.object = &prepared.target->object();
    } else if (link.direct != LinkRow::Direct::No && link.action == Action::Raise) {
        prepared.raised = instance.channels[link.aim.row];
    }
    return prepared;
}

[[gnu::noinline]] void raisePrepared(const PreparedTurn& turn, const PreparedLink& link)
{
    const Instance& instance = *turn.listener->instance;
    const Envelope envelope{instance.objects[instance.wiring->links[link.row].object].ref()};
    static const Value none;
    turn.dispatcher->raise(*link.raised, link.argument ? *link.argument : none, envelope);
}

void takePreparedTurn(void* target, const Value* /*args*/)
{
    const PreparedTurn& turn = *static_cast<const PreparedTurn*>(target);
    try {
        if (turn.condition && !turn.condition->holds())
            return;
    } catch (const Failure&) {
        // A whole turn meets the same failure, and records it.
        return takeTurn(turn.listener->instance->engine, *turn.listener);
    }
    for (const PreparedLink& link : turn.links) {
        try {
            if (link.method && link.target->data && !link.object->destroyed && !turn.dispatcher->isDropping())
                [[likely]]
                link.method(link.target->data, link.argument);
            else if (link.raised)
                raisePrepared(turn, link);
            else
                runLink(*turn.listener->instance, link.row);
        } catch (...) {
            reportFailedLink(*turn.listener->instance, link.row);
        }
    }
}

} // namespace

std::optional<Step> prepareTurn(Channel& channel, Listener& listener)
{
    Instance& instance = *listener.instance;
    const Wiring& wiring = *instance.wiring;
    const ListenerRow& row = wiring.listeners[listener.row];
    const auto condition =
        row.condition == noRow ? std::nullopt : comparisonAtHand(instance, row.condition, channel.payload);
    if (row.once || channel.replayed > 0 || (row.condition != noRow && (!condition || row.otherwise.count > 0)))
        return std::nullopt;

    std::pmr::polymorphic_allocator<> memory(&channel.planMemory);
    auto* turn = memory.new_object<PreparedTurn>(PreparedTurn{&listener, &instance.engine.dispatcher, condition, {}});
    auto* links = memory.allocate_object<PreparedLink>(row.responses.count);
    std::size_t count = 0;
    for (const std::uint32_t link : row.responses.indices()) {
        if (wiring.links[link].enabled && !wiring.links[link].broken)
            std::construct_at(links + count++, prepareLink(channel, instance, link));
    }
    turn->links = {links, count};
    return Step{listener.liveSince, takePreparedTurn, turn, nullptr};
}

} // namespace cuewire
