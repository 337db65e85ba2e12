#include "cuewire/runtime/PreparedTurn.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"
#include "cuewire/runtime/Turns.h"

namespace cuewire {
namespace {

struct PreparedLink {
    /// Null unless the link is direct, and its target was there.
    Invoker method = nullptr;
    const ComponentState* target = nullptr;
    const ObjectState* object = nullptr;
    const Value* argument = nullptr;
    std::uint32_t row = noRow;
};

struct PreparedTurn {
    Listener* listener;
    const Dispatcher* dispatcher;
    std::optional<Comparison> condition;
    std::span<const PreparedLink> links;
};

PreparedLink prepareLink(const Channel& channel, const Instance& instance, std::uint32_t row)
{
    const LinkRow& link = instance.wiring->links[row];
    const ComponentState* target = link.direct == LinkRow::Direct::No ? nullptr : &instance.components[link.aim.row];
    if (!canBeCalled(target))
        return {.row = row};
    return {boundMethod(*target->binding, link).call, target, &target->object(),
            directArgumentOf(*instance.wiring, link, &channel.payload), row};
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
