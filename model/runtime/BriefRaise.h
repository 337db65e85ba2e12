#pragma once

#include "cuewire/runtime/Delivery.h"

namespace cuewire {

/// A broadcast from nobody for the next frame, with no recorded cause and a number or less for its payload. Most that
/// a game's code queues are such, and a QueuedRaise is four times the size and needs a destructor.
struct BriefRaise {
    using Payload = std::variant<std::monostate, bool, std::int64_t, double>;

    template <class T>
    BriefRaise(Channel& channel, std::uint64_t order, T payload) : channel(&channel), order(order), payload(payload)
    {
    }

    Channel* channel;
    std::uint64_t order;
    Payload payload;
};

template <class T>
concept BriefPayload = requires { BriefRaise::Payload(std::in_place_type<T>); };

} // namespace cuewire
