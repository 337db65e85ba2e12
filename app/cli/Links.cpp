#include "Commands.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Writer.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

/// Not those that an instance inherits from its prefab, nor a component's own listening.
bool isWrittenHere(const Wiring& wiring, const LinkRow& link)
{
    return link.entry->origin == 0 && (link.listener == noRow || !wiring.listeners[link.listener].inCode);
}

std::string linkJson(const Wiring& wiring, const LinkRow& link)
{
    const Entry& entry = *link.entry;
    const Entry& object = *wiring.objects[link.object].entry;
    JsonLine line;
    line.add("id", entry.id).add("file", wiring.asset->path).add("line", std::int64_t{entry.line});
    line.add("object", object.id).add("objectName", objectName(object));
    if (link.listener == noRow)
        line.add("output", wiring.outputs[link.output].name);
    else
        line.add("event", wiring.listeners[link.listener].entry->text(Key::Event));
    if (const std::uint32_t state = wiring.isMachine() ? wiring.listeners[link.listener].state : rootState;
        state != rootState)
        line.add("state", wiring.chart.states[state].entry->id);
    for (const Key key :
         {Key::Target, Key::Asset, Key::Bus, Key::Component, Key::Method, Key::Raise, Key::Fire, Key::Delay, Key::To}) {
        if (entry.has(key))
            line.add(infoOf(key).name, entry.written(key));
    }
    line.add("args", entry.data(Key::Args)).add("enabled", link.enabled).add("broken", wiring.isBroken(link));
    return line.add("trigger", triggerText(wiring, link)).add("response", responseText(wiring, entry)).text();
}

std::string linkText(const Wiring& wiring, std::uint32_t row)
{
    const LinkRow& link = wiring.links[row];
    std::string text = fmt::format("{}:{}: {} → {}", wiring.asset->path, link.entry->line,
                                   placeText(wiring, {Kind::Link, row}), responseText(wiring, *link.entry));
    if (wiring.isBroken(link))
        text += "  [broken]";
    else if (!link.enabled)
        text += "  [switched off]";
    return "  " + printable(text) + '\n';
}

} // namespace

ExitStatus listLinks(const Project& project, bool asJson)
{
    std::vector<std::string> events;
    for (const AssetPtr& event : project.assets().ofKind({Kind::Event})) {
        const std::string_view type = event->root.text(Key::Type);
        events.push_back(asJson ? JsonLine()
                                      .add("id", event->id())
                                      .add("name", event->name())
                                      .add("type", type)
                                      .add("file", event->path)
                                      .text()
                                : "  " + printable(fmt::format("{} ({})", event->name(), type)) + '\n');
    }
    std::vector<std::string> links;
    for (const AssetPtr& asset : project.assets().ofKind({Kind::Scene, Kind::Prefab, Kind::Machine})) {
        const WiringPtr wiring = project.wiring(asset);
        for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
            if (isWrittenHere(*wiring, wiring->links[row]))
                links.push_back(asJson ? linkJson(*wiring, wiring->links[row]) : linkText(*wiring, row));
        }
    }
    if (asJson)
        print(fmt::format("{{\"events\":[{}],\n\"links\":[{}]}}\n", joined(events, ",\n"), joined(links, ",\n")));
    else
        print(fmt::format("{}\n{}{}\n{}", counted(events.size(), "event"), joined(events, ""),
                          counted(links.size(), "link"), joined(links, "")));

    if (!hasErrors(project.problems()))
        return Success;
    complain("The project has errors; `cuewire check` lists them.");
    return HasErrors;
}

} // namespace cuewire::cli
