#pragma once

#include "support/SceneText.h"

// Writes state machines for tests, in the way of SceneText.

namespace cuewire::test {

std::string state(std::string_view id, std::string_view parent = {}, std::string_view transitions = {},
                  std::string_view keys = {});
/// `cue` is its trigger's keys, as `on` gives them. Without a target it stays.
std::string transition(std::string_view id, std::string_view cue, std::string_view target, std::string_view keys = {});
std::string on(std::string_view event);
/// "'onEnter': […]", and so on for the name of any list.
std::string listOf(std::string_view name, std::string_view entries);
std::string machine(std::string_view id, std::string_view states, std::string_view keys = {});
/// A StateMachine component. `properties` are more of those.
std::string runs(std::string_view id, std::string_view machine, std::string_view keys = {},
                 std::string_view properties = {});

} // namespace cuewire::test
