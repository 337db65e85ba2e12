#include "support/SceneText.h"

namespace cuewire::test {
namespace {

std::string withComma(std::string_view keys)
{
    return keys.empty() ? "" : std::string(keys) + ", ";
}

std::string entryText(std::string_view id, std::string_view keys, std::string_view moreKeys = {})
{
    return fmt::format("{{'id': '{}', {}{}}},\n", id, withComma(keys), moreKeys);
}

} // namespace

std::string response(std::string_view id, std::string_view keys)
{
    return entryText(id, keys);
}

std::string says(std::string_view id, std::string_view value, std::string_view keys)
{
    return entryText(id, keys,
                     fmt::format("'target': 'self', 'component': 'Logger', 'method': 'log', 'args': [{}]", value));
}

std::string calls(std::string_view id, std::string_view target, std::string_view method, std::string_view args)
{
    return entryText(id, fmt::format("'target': '{}', 'method': '{}', 'args': [{}]", target, method, args));
}

std::string changes(std::string_view id, std::string_view asset, std::string_view method, std::string_view args)
{
    return entryText(id, fmt::format("'asset': '{}', 'method': '{}', 'args': [{}]", asset, method, args));
}

std::string raises(std::string_view id, std::string_view event, std::string_view keys)
{
    return entryText(id, keys, fmt::format("'raise': '{}'", event));
}

std::string hears(std::string_view event, std::string_view responses, std::string_view keys)
{
    const std::string_view rest = responses.substr(std::string_view("{'id': '").size());
    return entryText(fmt::format("on-{}", rest.substr(0, rest.find('\''))), keys,
                     fmt::format("'event': '{}', 'responses': [\n{}]", event, responses));
}

std::string component(std::string_view id, std::string_view type, std::string_view keys)
{
    return entryText(id, keys, fmt::format("'type': '{}'", type));
}

std::string object(std::string_view id, std::string_view listeners, std::string_view keys, std::string_view components)
{
    const std::string name(id);
    const std::string wiring =
        component(name + "-wiring", "GameEventListener", fmt::format("'listeners': [\n{}]", listeners));
    return entryText(id, keys,
                     fmt::format("'components': [\n{}{}{}{}]", component(name + "-log", "Logger"),
                                 component(name + "-count", "Counter"), wiring, components));
}

std::string instance(std::string_view id, std::string_view prefab, std::string_view keys)
{
    return entryText(id, keys, fmt::format("'prefab': '{}'", prefab));
}

std::string asset(std::string_view id, std::string_view keys)
{
    return fmt::format("{{'format': 1, 'id': '{}', {}}}", id, keys);
}

std::string withObjects(std::string_view id, std::string_view objects, std::string_view keys)
{
    return asset(id, fmt::format("{}'objects': [\n{}]", withComma(keys), objects));
}

Files filesWith(std::string_view objects, Files more)
{
    const auto addEvent = [&](std::string_view name, std::string_view id, std::string_view type,
                              std::string_view keys = {}) {
        more.emplace(fmt::format("{}.event.json", name), asset(id, fmt::format("'type': '{}', {}", type, keys)));
    };
    addEvent("Ping", "ping", "GameEvent");
    addEvent("Pong", "pong", "GameEvent");
    addEvent("Boom", "boom", "GameEvent");
    addEvent("Hit", "hit", "IntGameEvent");
    addEvent("Word", "word", "StringGameEvent");
    addEvent("Anything", "anything", "AnyGameEvent");
    addEvent("Touched", "touched", "ObjectGameEvent");
    addEvent("Damage", "damage", "StructGameEvent",
             "'fields': [{'name': 'amount', 'type': 'int'}, {'name': 'victim', 'type': 'object'}]");
    more.emplace("Health.variable.json", asset("health", "'type': 'int', 'initial': 10"));
    more.emplace("Enemies.set.json", asset("enemies"));
    more.emplace("Main.scene.json", withObjects("main", objects));
    more.emplace(projectFileName, "{'format': 1, 'startScene': 'main'}");
    return more;
}

} // namespace cuewire::test
