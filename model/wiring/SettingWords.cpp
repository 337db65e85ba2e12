#include "cuewire/wiring/SettingWords.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/References.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::string componentText(const Wiring& wiring, const Entry& component)
{
    const Node node = wiring.find(component.id);
    return node.kind == Kind::Component ? componentName(wiring, node.row) : spacedWords(component.text(Key::Type));
}

/// For what has no words of its own, such as a scenario's step or a declared method.
std::string plainText(const Wiring& wiring, const Data& value)
{
    if (const AssetRow* named = wiring.mention(value.text()); named && named->asset)
        return assetName(wiring, value.text());
    if (const auto* huge = value.as<Data::HugeNumber>())
        return huge->digits;
    if (std::string text = valueText(wiring, value); text != "?")
        return text;
    std::vector<std::string> parts;
    for (const Data& item : value.items())
        parts.push_back(item.is<Data::Map>() ? '(' + plainText(wiring, item) + ')' : plainText(wiring, item));
    for (const auto& [name, member] : value.members())
        parts.push_back(name + ' ' + plainText(wiring, member));
    return parts.empty() ? "none" : joined(parts, ", ");
}

std::string keyText(const Wiring& wiring, Kind kind, Key key, const Data& value)
{
    switch (key) {
    case Key::Event: return heardText(wiring, Entry::make(Kind::Listener, {}, {{key, value}}));
    case Key::StartScene:
    case Key::Scene:
    case Key::Prefab:
    case Key::Machine: return assetName(wiring, value.text());
    case Key::Initial:
        return kind == Kind::State || kind == Kind::Machine ? entryText(wiring, value) : plainText(wiring, value);
    case Key::Parent:
    case Key::On:
    case Key::Target: return entryText(wiring, value);
    case Key::If: return conditionText(wiring, value);
    case Key::Id:
    case Key::Name:
    case Key::Note: return valueText(wiring, value);
    default: return value.is<bool>() ? (*value.as<bool>() ? "on" : "off") : plainText(wiring, value);
    }
}

} // namespace

std::string causeText(const Wiring& wiring, const Entry& transition)
{
    return cueText(wiring, {.entry = &transition});
}

std::string entryText(const Wiring& wiring, const Data& ids)
{
    if (ids.is<Data::Map>())
        return valueText(wiring, ids);
    if (!ids.is<Data::List>())
        return valueText(wiring, Data().with("object", ids));
    std::vector<std::string> names;
    for (const Data& id : ids.items())
        names.push_back(entryText(wiring, id));
    return joined(names, " and ");
}

std::string occasionText(const Wiring& wiring, const Lineage& link)
{
    const Entry& entry = *link.back();
    const Entry& holder = *link[link.size() - 2];
    const std::string owner = link[1]->kind == Kind::Transition ? "Any state" : objectName(*link[1]);
    switch (holder.kind) {
    case Kind::Component:
        return fmt::format("{}, on {} · {}", owner, componentText(wiring, holder),
                           spacedWords(entry.text(Key::Output)));
    case Kind::State: return owner + (entry.list == Key::OnEnter ? ", on entry" : ", on exit");
    default: return owner + ", " + causeText(wiring, holder) + (entry.list == Key::Else ? " otherwise" : "");
    }
}

std::string subjectText(const Wiring& wiring, const Lineage& lineage)
{
    const Entry& entry = *lineage.back();
    if (lineage.size() == 1)
        return entry.kind == Kind::Project ? "The project" : std::string(wiring.asset->name());
    const std::string owner = objectName(*lineage[1]);
    switch (entry.kind) {
    case Kind::Object: return owner;
    case Kind::Component: return owner + " · " + componentText(wiring, entry);
    case Kind::Listener: return owner + "'s listener for " + heardText(wiring, entry);
    case Kind::Link: return occasionText(wiring, lineage) + " → " + responseText(wiring, entry);
    case Kind::Transition:
        return (lineage.size() == 2 ? "The global transition " : owner + "'s transition ") + causeText(wiring, entry);
    case Kind::Stray: return "Something that is no entry, among the " + std::string(infoOf(entry.list).name);
    default: return capitalized(nounFor(entry.kind)) + ' ' + owner;
    }
}

std::string settingName(const Wiring& wiring, const Entry& entry, const SettingPath& path)
{
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const bool saysNothing = path[i] == "properties" || path[i] == "overrides" || path[i] == "arguments";
        if (i == 1 && path[0] == "overrides")
            parts.push_back(entryText(wiring, entry.id + '/' + path[i]));
        else if (!saysNothing || i + 1 == path.size())
            parts.push_back(path[i] == "if" ? "Condition" : path[i] == "args" ? "Values" : spacedWords(path[i]));
    }
    return joined(parts, " · ");
}

std::string settingText(const Wiring& wiring, const Entry& entry, const SettingPath& path, const Data& value)
{
    const bool isOverride = path.size() > 2 && path[0] == "overrides";
    const Key key = path.size() == 1                 ? keyNamed(entry.kind, path[0])
                    : isOverride && path.size() == 3 ? overridableKey(path[2])
                                                     : Key::Unknown;
    const Data& meant = value.isNull() && !isOverride ? infoOf(key).fallback : value;
    if (meant.isNull() ||
        (meant == infoOf(key).fallback && !meant.is<bool>() && !meant.number() && meant.text().empty()))
        return isOverride || path[0] == "arguments" ? "as in the prefab"
               : path[0] == "properties"            ? "the default"
                                                    : "none";
    if (path.size() == 2 && path[0] == "bindings")
        return entryText(wiring, meant);
    return keyText(wiring, entry.kind, key, meant);
}

bool isPartOfResponse(std::string_view name)
{
    using enum Key;
    constexpr std::array keys{Target, Asset, Bus, Component, Method, Raise, Fire, Args, Delay, To};
    return std::ranges::count(keys, keyNamed(Kind::Link, name)) > 0;
}

} // namespace cuewire
