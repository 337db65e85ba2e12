#pragma once

#include "support/MemoryProject.h"

#include <fmt/format.h>

// Writes wiring for tests in few words. Each entry ends in a comma, so + makes a list of them. `keys` are more of the
// entry's keys, as in "'once': true".

namespace cuewire::test {

std::string response(std::string_view id, std::string_view keys);
/// Logs a value on its own object.
std::string says(std::string_view id, std::string_view value = "'.'", std::string_view keys = {});
std::string calls(std::string_view id, std::string_view target, std::string_view method, std::string_view args = {});
std::string changes(std::string_view id, std::string_view asset, std::string_view method, std::string_view args = {});
std::string raises(std::string_view id, std::string_view event, std::string_view keys = {});

/// Its id is "on-" and that of its first response.
std::string hears(std::string_view event, std::string_view responses, std::string_view keys = {});
std::string component(std::string_view id, std::string_view type, std::string_view keys = {});
/// It has the components ID-log, ID-count and ID-wiring, and then `components`.
std::string object(std::string_view id, std::string_view listeners = {}, std::string_view keys = {},
                   std::string_view components = {});
std::string instance(std::string_view id, std::string_view prefab, std::string_view keys = {});

std::string asset(std::string_view id, std::string_view keys = {});
/// A scene or a prefab.
std::string withObjects(std::string_view id, std::string_view objects, std::string_view keys = {});

inline constexpr std::string_view payload = "{'from': 'payload'}";

/// Adds the scene main, and unless `more` has files of their names: the events ping, pong, boom, hit (int), word
/// (string), anything, touched (object) and damage (amount, victim), the variable health (10) and the set enemies.
Files filesWith(std::string_view objects, Files more = {});

} // namespace cuewire::test
