#include "cuewire/core/Text.h"
#include "cuewire/wiring/FormerNames.h"
#include "cuewire/wiring/Operands.h"
#include "cuewire/wiring/Raises.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::optional<Aim> compileBus(Compilation& compilation)
{
    const std::string_view bus = compilation.read(Key::Bus).text();
    compilation.wiring.namesBuses = true;
    if (compilation.assets.hasBus(bus))
        return Aim{Aim::At::Bus};
    const auto buses = compilation.maySuggestAsset() ? compilation.assets.busNames() : std::vector<std::string_view>();
    return compilation.report(code::missingTarget,
                              fmt::format("No event is on the bus {}.{}", inQuotes(bus), didYouMean(bus, buses)));
}

std::optional<Aim> compileAim(Compilation& compilation)
{
    const Entry& link = compilation.entry();
    if (link.has(Key::Bus))
        return compileBus(compilation);
    if (!link.has(Key::Asset))
        return compileTarget(compilation, compilation.read(Key::Target), link.text(Key::Component));
    const auto row = compilation.useAsset(compilation.read(Key::Asset).text(), Use::Role::Changes,
                                          {Kind::Variable, Kind::Set, Kind::Event, Kind::Prefab});
    return row ? std::optional(Aim{Aim::At::Asset, *row}) : std::nullopt;
}

std::span<const MethodInfo> methodsOf(Compilation& compilation, const Aim& aim)
{
    if (aim.type)
        return aim.type->methods;
    switch (aim.at) {
    case Aim::At::Listener: return listenerMethods();
    case Aim::At::Link: return delayedLinkMethods();
    case Aim::At::Bus: return busMethods();
    case Aim::At::Component: return {};
    case Aim::At::Asset: break;
    default: return objectMethods();
    }
    const AssetPtr asset = compilation.wiring.assets[aim.row].asset;
    if (asset->kind() != Kind::Prefab)
        return assetMethods(asset->root);
    auto& known = compilation.spawnMethods[aim.row];
    if (known.empty())
        known =
            compilation.wiring.ownMethods.emplace_back(compilation.prefabs.spawnMethods(asset, compilation.catalog));
    return known;
}

void reportMissingMethod(Compilation& compilation, const Aim& aim, std::span<const MethodInfo> methods)
{
    const std::string_view name = compilation.entry().text(Key::Method);
    const std::string target = targetText(compilation.wiring, compilation.entry());
    std::string message;
    if (aim.at == Aim::At::Component && !aim.type)
        message = fmt::format("{} is of an unknown type, so {} cannot be called.", target, inQuotes(name));
    else if (name.empty())
        message = fmt::format("No method of {} is chosen. Choose one.", target);
    else
        message = fmt::format("{} has no method {}. Choose another.{}", target, inQuotes(name),
                              didYouMean(name, namesOf(methods)));
    compilation.report(code::missingMethod, message);
}

bool compileCall(Compilation& compilation, LinkRow& link)
{
    for (const Key key : {Key::Delay, Key::To}) {
        if (!compilation.read(key).isNull()) {
            compilation.report(code::invalidValue,
                               fmt::format("Only a raise can have {}.", inQuotes(infoOf(key).name)));
            return false;
        }
    }
    if (link.entry->has(Key::Fire))
        return compileFire(compilation, link);
    const auto aim = compileAim(compilation);
    if (!aim)
        return false;
    link.aim = *aim;
    if (aim->type && aim->at != Aim::At::Component)
        compilation.wiring.roamingLinks.push_back(compilation.node.row);
    const auto methods = methodsOf(compilation, *aim);
    link.method = findCalledMethod(compilation, *aim, methods);
    if (!link.method) {
        reportMissingMethod(compilation, *aim, methods);
        return false;
    }
    link.action = link.method->action;
    if (!compileArguments(compilation, link, link.method->parameters, link.method->name))
        return false;
    if (link.method->sets < 0)
        return true;
    const Operand& value = compilation.wiring.operands[link.args.first];
    return value.source != Operand::Source::Constant ||
           checkLimits(compilation, aim->type->properties[static_cast<std::size_t>(link.method->sets)], value.constant);
}

void sharePlainPayload(Compilation& compilation, Rows& onlyArgument)
{
    auto& operands = compilation.wiring.operands;
    const Operand& operand = operands[onlyArgument.first];
    if (operand.source != Operand::Source::Payload || operand.needsConforming)
        return;
    if (compilation.plainPayload == noRow)
        compilation.plainPayload = onlyArgument.first;
    else
        operands.pop_back();
    onlyArgument.first = compilation.plainPayload;
}

LinkRow::Direct directnessOf(const Wiring& wiring, const LinkRow& link)
{
    using enum LinkRow::Direct;
    const Sending* sending = link.action == Action::Raise ? &wiring.sendings[link.sending] : nullptr;
    const bool hasOneAim = sending ? link.aim.at == Aim::At::Asset && sending->when == Sending::When::Now &&
                                         sending->to == Sending::To::Everyone
                                   : link.action == Action::Call && link.aim.at == Aim::At::Component;
    if (!hasOneAim || link.condition != noRow || link.args.count > 1)
        return No;
    if (link.args.count == 0)
        return WithNothing;
    const Operand& operand = wiring.operands[link.args.first];
    if (operand.source == Operand::Source::Constant)
        return WithConstant;
    return operand.source == Operand::Source::Payload && !operand.needsConforming && !link.limitedProperty()
               ? WithPayload
               : No;
}

void checkCanWake(Compilation& compilation, const LinkRow& link)
{
    const Wiring& wiring = compilation.wiring;
    if (link.action != Action::SetActive || link.aim.at != Aim::At::Object || link.listener == noRow)
        return;
    const ObjectRow& target = wiring.objects[link.aim.row];
    const bool holdsListener = link.aim.row <= link.object && link.object < target.end;
    const bool activates = wiring.operands[link.args.first].constant != Value(false);
    if (holdsListener && activates && !target.entry->flag(Key::Active) &&
        !wiring.listeners[link.listener].whileInactive) {
        compilation.key = Key::Unknown;
        compilation.report(code::cannotWake,
                           fmt::format("{} starts inactive, so it cannot hear the event that would activate it. "
                                       "Switch on “While inactive” for this listener.",
                                       objectName(*target.entry)));
    }
}

} // namespace

bool compileArguments(Compilation& compilation, LinkRow& link, std::span<const Parameter> parameters,
                      std::string_view callee)
{
    const auto calleeText = [&] { return link.method ? spacedWords(callee) : std::string(callee); };
    const auto given = compilation.read(Key::Args).items();
    if (given.size() != parameters.size()) {
        compilation.report(code::typeMismatch, fmt::format("{} takes {}, but is given {}.", calleeText(),
                                                           counted(parameters.size(), "value"), given.size()));
        return false;
    }
    // Operands add their parts to the table as they compile, so the arguments' own rows are set aside first.
    auto& operands = compilation.wiring.operands;
    link.args = {nextRow(operands), nextRow(given)};
    operands.resize(operands.size() + given.size());
    bool sound = true;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto subject = [&] { return fmt::format("The {} for {}", parameters[i].name, calleeText()); };
        if (auto operand = compileFitting(compilation, given[i], parameters[i].type, std::ref(subject)))
            operands[link.args.first + i] = std::move(*operand);
        else
            sound = false;
    }
    if (given.size() == 1 && sound)
        sharePlainPayload(compilation, link.args);
    return sound;
}

void compileLink(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    LinkRow& link = wiring.links[compilation.node.row];
    const Entry& entry = *link.entry;
    link.enabled = entry.flag(Key::Enabled);
    link.broken = true;
    const bool inCode = link.listener != noRow && wiring.listeners[link.listener].inCode;
    const bool wellFormed = inCode || checkKeys(compilation);
    const auto aims = std::ranges::count_if(std::array{Key::Target, Key::Asset, Key::Bus, Key::Raise}, [&](Key key) {
        return entry.has(key) || (key == Key::Target && entry.has(Key::Fire));
    });
    // A prefab keeps such a blank for its instances to fill in.
    if (aims == 0 && !link.enabled) {
        link.broken = !wellFormed;
        return;
    }
    if (aims > 1) {
        compilation.report(code::invalidValue, "A response has only one of “target”, “asset”, “bus” and “raise”.");
        return;
    }
    compilation.payload = wiring.payloadFor(link);
    const bool actionSound = entry.has(Key::Raise) ? compileRaise(compilation, link) : compileCall(compilation, link);
    const auto condition = compileIf(compilation);
    link.condition = condition.value_or(noRow);
    link.broken = !wellFormed || !actionSound || !condition;
    if (link.broken)
        return;
    link.direct = directnessOf(wiring, link);
    checkCanWake(compilation, link);
}

} // namespace cuewire
