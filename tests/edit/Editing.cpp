#include "Editing.h"

#include "cuewire/wiring/Words.h"

namespace cuewire::test {
namespace {

QString namesIn(const Wiring& wiring, std::uint32_t first, std::uint32_t end)
{
    QStringList names;
    for (std::uint32_t row = first; row < end; row = wiring.objects[row].end) {
        const QString inside = namesIn(wiring, row + 1, wiring.objects[row].end);
        names += shown(objectName(*wiring.objects[row].entry)) + (inside.isEmpty() ? "" : '(' + inside + ')');
    }
    return names.join(' ');
}

} // namespace

Editing::Editing(std::string_view objects, Files more) : project(projectOf(filesWith(objects, std::move(more)))) {}

QString Editing::apply(const std::function<void(Draft&)>& command)
{
    Draft draft(project, m_ids);
    command(draft);
    auto change = std::move(draft).finish("Test");
    auto undoing = change ? applyEdits(project, change->edits) : change.error();
    if (!undoing)
        return shown(undoing.error().reason);
    last = std::move(*change);
    m_undo.push_back(std::move(*undoing));
    m_redo.clear();
    return {};
}

bool Editing::replay(std::vector<Edits>& from, std::vector<Edits>& to)
{
    auto inverse = from.empty() ? Refusal() : applyEdits(project, from.back());
    if (!inverse)
        return false;
    from.pop_back();
    to.push_back(std::move(*inverse));
    return true;
}

QString Editing::value(const Address& address, Key key) const
{
    const Entry* entry = project.entry(address);
    return entry ? jsonOf(entry->data(key)) : "absent";
}

QString Editing::hierarchy(std::string_view assetId) const
{
    const WiringPtr wiring = project.wiring(assetId);
    return namesIn(*wiring, 0, nextRow(wiring->objects));
}

Editing busyProject()
{
    const std::string door = object("top",
                                    hears("ping", calls("open", "hinge-count", "add", "1") +
                                                      calls("tell", "voice", "log", "{'object': 'hinge'}")),
                                    "'name': 'Door'", component("place", "Transform") + component("voice", "Logger")) +
                             object("hinge", {}, "'parent': 'top'");
    const std::string parameters =
        "'parameters': {'trigger': [{'entry': 'on-open', 'key': 'event'}], 'counter': [{'entry': 'open', 'key': "
        "'target'}], "
        "'words': [{'entry': 'tell', 'key': 'args'}], 'wear': [{'entry': 'hinge-count', 'property': 'value'}]}";
    const std::string isHigh =
        "'if': [{'left': {'from': 'property', 'target': 'hud-count', 'name': 'value'}, 'op': '>', 'right': 1}]";
    const std::string amount = "{'from': 'payload', 'field': 'amount'}";
    const std::string hero = object(
        "hero",
        hears("ping", calls("score", "hud-count", "add", "1") + calls("swing", "sword-count", "add", "2") +
                          raises("strike", "damage",
                                 "'args': [{'struct': {'amount': 3, 'victim': {'object': 'room'}}}], 'delay': 0.01") +
                          raises("wave", "pong", "'to': {'children': 'room'}")) +
            hears("ping", says("proud"), isHigh + ", 'else': [" + says("humble") + "]") +
            hears("pong", says("watch"), "'on': 'room'") + hears("health", says("bar", payload), "'sync': true"),
        {},
        component("stance", "Transform", "'properties': {'position': [5, 6]}") +
            component("life", "Counter",
                      "'outputs': {'changed': [" + calls("relay", "hud-log", "log", payload) + "]}"));
    const std::string hud = object("hud", hears("damage", calls("hurt", "life", "add", amount) +
                                                              calls("poke", "east/hinge-count", "add", amount) +
                                                              changes("drain", "health", "subtract", amount)) +
                                              hears("touched", changes("join", "enemies", "add", payload) +
                                                                   changes("make", "door", "spawnWith", "[0, 0], 4")) +
                                              hears("*", says("all", "{'from': 'event'}"), "'on': 'hud'"));
    return Editing(
        object("sword", hears("ping", calls("glint", "hero-count", "add", "1")), "'parent': 'hero'") + hero + hud +
            object("room", hears("pong", says("echo"))) +
            instance("east", "door",
                     "'name': 'East', 'parent': 'room', 'arguments': {'counter': 'room-count', 'words': [{'object': "
                     "'hud'}]}") +
            instance("west", "gate",
                     "'name': 'West', 'parent': 'room', 'overrides': {'base/open': {'target': 'hud-count'}}") +
            object("knob", hears("pong", says("turn")), "'parent': 'east/hinge'"),
        {{"Things/Door.prefab.json", withObjects("door", door, parameters)},
         {"Things/Gate.prefab.json", withObjects("gate", instance("base", "door", "'arguments': {'wear': 2}"))},
         {"Boom.event.json", asset("boom", "'type': 'GameEvent', 'bus': 'audio'")},
         {"Other.scene.json", withObjects("other", object("far"))}});
}

} // namespace cuewire::test
