#include "cuewire/edit/Suggestions.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/AssetEdits.h"
#include "cuewire/wiring/Prefabs.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// "player-hurt-7f3k2m" gives "PlayerHurt".
std::string nameBehind(std::string_view id)
{
    constexpr std::size_t randomLetters = 6;
    const std::size_t dash = id.rfind('-');
    if (dash != Id::npos && id.size() - dash - 1 == randomLetters && id.find_first_of("aeiou", dash) == Id::npos)
        id = id.substr(0, dash);
    std::string name;
    bool startsWord = true;
    for (const char c : id) {
        const bool separates = std::string_view("-_./ ").find(c) != Id::npos;
        if (!separates)
            name += startsWord ? capitalized({&c, 1}) : std::string(1, c);
        startsWord = separates;
    }
    return name;
}

/// The few candidates whose names are nearest to what was written.
template <class Item>
std::vector<Item> nearestOf(std::string_view written, const std::multimap<std::string, Item>& byName)
{
    constexpr std::size_t mostOffered = 3;
    const auto keys = std::views::keys(byName);
    const std::vector<std::string_view> names(keys.begin(), keys.end());
    std::vector<Item> nearest;
    for (const std::string& name : nearestNames(nameBehind(written), names, mostOffered)) {
        for (auto [same, end] = byName.equal_range(name); same != end; ++same) {
            if (nearest.size() < mostOffered && std::ranges::count(nearest, same->second) == 0)
                nearest.push_back(same->second);
        }
    }
    return nearest;
}

std::vector<AssetPtr> nearestAssets(const Project& project, std::string_view written, std::initializer_list<Kind> kinds,
                                    const std::function<bool(const Asset&)>& suits)
{
    std::multimap<std::string, AssetPtr> byName;
    for (const AssetPtr& asset : project.assets().ofKind(kinds)) {
        if (project.assets().find(asset->id()) && suits(*asset))
            byName.emplace(asset->name(), asset);
    }
    return nearestOf(written, byName);
}

void useEvent(Draft& draft, const Diagnosis& found, const Id& event)
{
    const Address address = found.address();
    if (found.node.kind == Kind::Link)
        return setRaisedEvent(draft, {&address, 1}, event);
    if (found.node.kind == Kind::Listener)
        return draft.set(address, Key::Event, event);
    for (const auto& [name, given] : found.entry().data(Key::Properties).members()) {
        const PropertyInfo* property = findNamed(found.wiring->components[found.node.row].type->properties, name);
        if (property && property->options.refers == Refers::Event && given.text() == found.written)
            draft.setProperty(address, name, event);
    }
}

/// What one use of a missing event says of its payload.
Type payloadNeededBy(const Project& project, const WiringPtr& wiring, Node node)
{
    if (node.kind == Kind::Link) {
        const auto args = wiring->entryOf(node).data(Key::Args).items();
        return args.empty() ? Type::None : typeOfValue(project, siteOf(wiring, node), args[0]).type();
    }
    Type needed = Type::None;
    for (const std::uint32_t row :
         (node.kind == Kind::Listener ? wiring->listeners[node.row].responses : Rows()).indices()) {
        const auto takes = takenBy(PlacedLink{wiring, row});
        const auto args = wiring->links[row].entry->data(Key::Args).items();
        for (std::size_t i = 0; takes && i < std::min(args.size(), takes->parameters.size()); ++i) {
            if (args[i]["from"].text() == "payload" && (needed == Type::None || needed == Type::Any))
                needed = args[i]["field"].isNull() ? takes->parameters[i].type.type() : Type::Any;
        }
    }
    return needed;
}

Type payloadNeededOf(const Project& project, const Id& event)
{
    Type needed = Type::None;
    for (const WiringPtr& wiring : project.mentioning(event)) {
        for (const Use& use : wiring->uses) {
            const Type type =
                wiring->assets[use.asset].id == event ? payloadNeededBy(project, wiring, use.node) : Type::None;
            if (type != Type::None && (needed == Type::None || needed == Type::Any))
                needed = type;
        }
    }
    return needed == Type::Struct ? Type::Any : needed;
}

} // namespace

std::vector<MethodInfo> methodsOfAim(const Project& project, const PlacedLink& placed)
{
    const Aim& aim = placed.link().aim;
    const AssetPtr asset = aim.at == Aim::At::Asset ? placed.wiring->assets[aim.row].asset : nullptr;
    if (asset && asset->kind() == Kind::Prefab)
        return PrefabExpander(asset, project.assets()).spawnMethods(asset, project.catalog());
    std::span<const MethodInfo> methods;
    if (aim.type || asset)
        methods = asset ? assetMethods(asset->root) : aim.type->methods;
    else if (aim.at == Aim::At::Listener || aim.at == Aim::At::Link)
        methods = aim.at == Aim::At::Link ? delayedLinkMethods() : listenerMethods();
    else if (aim.at != Aim::At::Component)
        methods = aim.at == Aim::At::Bus ? busMethods() : objectMethods();
    return {methods.begin(), methods.end()};
}

Fixes eventFixes(const Project& project, const Diagnosis& found)
{
    const Type needed = payloadNeededOf(project, found.written);
    const auto suits = [needed](const Asset& event) {
        const auto payload = payloadOf(event.root);
        return payload &&
               (needed == Type::None || (payload->type() != Type::None && ValueType(needed).accepts(*payload)));
    };
    Fixes fixes;
    const std::string name = nameBehind(found.written);
    bool isSlip = false;
    for (const AssetPtr& event : nearestAssets(project, found.written, {Kind::Event}, suits)) {
        isSlip = isSlip || !didYouMean(name, std::array{event->name()}).empty();
        fixes.push_back(
            fixOfEach(fmt::format("{} {}", found.node.kind == Kind::Listener ? "Listen to" : "Use", event->name()),
                      [id = event->id()](Draft& draft, const Diagnosis& each) { useEvent(draft, each, id); }));
    }
    if (!isValidId(found.written) || !project.assets().allWithId(found.written).empty() || !checkFileName(name))
        return fixes;
    const std::string folder = project.folders().contains("Events") ? "Events" : "";
    const std::string free = freeName(project, folder, name, Kind::Event);
    // With the id that is missing, every use of it is whole again.
    const Asset event{pathIn(folder, free + std::string(suffixOf(Kind::Event))),
                      Entry::make(Kind::Event, found.written, {{Key::Type, infoOf(needed).eventName}})};
    fixes.insert(isSlip ? fixes.end() : fixes.begin(),
                 {.label = fmt::format("Create the event {}", free),
                  .apply = [event](Draft& draft, std::span<const Problem>) { draft.add(AddAsset{event}); },
                  .mendsAll = true});
    return fixes;
}

Fixes methodFixes(const Project& project, const Diagnosis& found)
{
    const auto methods = methodsOfAim(project, found.link());
    Fixes fixes;
    for (const std::string& name : nearestNames(found.written, namesOf(methods), 3)) {
        const Takes takes = takenBy(*findNamed(methods, name), found.link().link().aim.type);
        fixes.push_back(fixOfEach("Call " + spacedWords(name), [name, takes](Draft& draft, const Diagnosis& each) {
            draft.set(each.address(), Key::Method, name);
            refit(draft, each.link(), takes);
        }));
    }
    return fixes;
}

Fixes targetFixes(const Diagnosis& found)
{
    const Wiring& wiring = *found.wiring;
    std::multimap<std::string, Node> byName;
    for (std::uint32_t object = 0; object < wiring.objects.size(); ++object) {
        if (const Node receiver = receiverOn(wiring, object, found.link().link())) {
            byName.emplace(nameBehind(wiring.entryOf(receiver).id), receiver);
            byName.emplace(objectName(*wiring.objects[object].entry), receiver);
        }
    }
    Fixes fixes;
    for (const Node receiver : nearestOf(found.written, byName)) {
        const ComponentType* type = receiver.kind == Kind::Component ? wiring.components[receiver.row].type : nullptr;
        const MethodInfo* method = findNamed(type ? type->methods : objectMethods(), found.entry().text(Key::Method));
        const auto mend = [id = wiring.entryOf(receiver).id, takes = takenBy(*method, type)](Draft& draft,
                                                                                             const Diagnosis& each) {
            draft.set(each.address(), Key::Target, id);
            draft.set(each.address(), Key::Component, {});
            refit(draft, each.link(), takes);
        };
        fixes.push_back(fixOfEach("Point it at " + nodeText(wiring, receiver), mend));
    }
    return fixes;
}

Fixes assetFixes(const Project& project, const Diagnosis& found)
{
    const std::string_view method = found.entry().text(Key::Method);
    const Data& given = found.entry().data(Key::Args);
    const auto suits = [&](const Asset& asset) {
        if (asset.kind() == Kind::Prefab)
            return method.starts_with("spawn");
        const MethodInfo* same = findNamed(assetMethods(asset.root), method);
        return same && fittingArguments(project, found.link().site(), takenBy(*same, nullptr), given) == given;
    };
    Fixes fixes;
    for (const AssetPtr& asset :
         nearestAssets(project, found.written, {Kind::Variable, Kind::Set, Kind::Prefab, Kind::Event}, suits))
        fixes.push_back(fixBySetting(fmt::format("Use {}", asset->name()), Key::Asset, asset->id()));
    return fixes;
}

} // namespace cuewire
