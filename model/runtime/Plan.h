#pragma once

namespace cuewire {

struct Channel;
struct Engine;

/// Remakes the flat list of steps that a broadcast walks. The channel must not be in the middle of one.
void plan(Engine& engine, Channel& channel);

/// Closes the gaps among the channel's members, and puts them in delivery order.
void tidyMembers(Channel& channel);

} // namespace cuewire
