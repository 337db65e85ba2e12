#include "support/MachineText.h"

namespace cuewire::test {

std::string state(std::string_view id, std::string_view parent, std::string_view transitions, std::string_view keys)
{
    return fmt::format("{{'id': '{}', 'parent': '{}', 'transitions': [{}], {}}},\n", id, parent, transitions, keys);
}

std::string transition(std::string_view id, std::string_view cue, std::string_view target, std::string_view keys)
{
    return fmt::format("{{'id': '{}', {}{}{}{}}},\n", id, cue, cue.empty() ? "" : ", ",
                       target.empty() ? "" : fmt::format("'target': '{}', ", target), keys);
}

std::string on(std::string_view event)
{
    return fmt::format("'event': '{}'", event);
}

std::string listOf(std::string_view name, std::string_view entries)
{
    return fmt::format("'{}': [{}], ", name, entries);
}

std::string machine(std::string_view id, std::string_view states, std::string_view keys)
{
    return asset(id, fmt::format("'states': [\n{}], {}", states, keys));
}

std::string runs(std::string_view id, std::string_view machine, std::string_view keys, std::string_view properties)
{
    return fmt::format("{{'id': '{}', 'type': 'StateMachine', 'properties': {{'machine': '{}', {}}}, {}}},\n", id,
                       machine, properties, keys);
}

} // namespace cuewire::test
