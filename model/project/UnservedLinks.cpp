#include "cuewire/project/GameComponents.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

bool isStandIn(const ComponentType* type)
{
    return type && type->origin == Origin::Declared;
}

const ComponentType* standInReadBy(const Wiring& wiring, Rows operands)
{
    for (const Operand& operand : operands.of(wiring.operands)) {
        const ComponentType* type = standInReadBy(wiring, operand.parts);
        if (operand.source == Operand::Source::Property)
            type = wiring.components[operand.row].type;
        else if (operand.source == Operand::Source::FoundProperty)
            type = wiring.foundTypes[operand.row];
        if (isStandIn(type))
            return type;
    }
    return nullptr;
}

const ComponentType* standInTestedBy(const Wiring& wiring, std::uint32_t row)
{
    if (row == noRow)
        return nullptr;
    const Condition& condition = wiring.conditions[row];
    if (condition.test != Condition::Test::All && condition.test != Condition::Test::Any)
        return standInReadBy(wiring, condition.parts);
    for (const std::uint32_t part : condition.parts.indices()) {
        if (const ComponentType* type = standInTestedBy(wiring, part))
            return type;
    }
    return nullptr;
}

std::string whyUnserved(const Wiring& wiring, const LinkRow& link)
{
    const ComponentRow* holder =
        link.output == noRow ? nullptr : &wiring.components[wiring.outputs[link.output].component];
    const bool callsCode = link.method && link.action != Action::EnableComponent;
    for (const ComponentType* type :
         {callsCode ? link.aim.type : nullptr, holder ? holder->type : nullptr, standInReadBy(wiring, link.args),
          standInTestedBy(wiring, link.condition),
          standInTestedBy(wiring, link.listener == noRow ? noRow : wiring.listeners[link.listener].condition)}) {
        if (isStandIn(type))
            return fmt::format("{} is declared in {}, but the game has not registered it.", type->name, type->file);
    }
    if (holder && !holder->type)
        return fmt::format("The game has no component type {}.", holder->entry->text(Key::Type));
    if (!wiring.isBroken(link))
        return {};
    if (link.aim.type && !link.method)
        return fmt::format("{} has no method {}.", link.aim.type->name, link.entry->text(Key::Method));
    if (link.aim.at == Aim::At::Component && !link.aim.type)
        return fmt::format("The game has no component type {}.",
                           wiring.components[link.aim.row].entry->text(Key::Type));
    return "It is broken; the project's problems say how.";
}

} // namespace

std::vector<Problem> unservedLinks(const Project& project)
{
    std::vector<Problem> problems;
    // A prefab's link is in each of its instances, and is told once.
    std::set<std::tuple<std::string, std::string_view, std::string>> told;
    for (const AssetPtr& asset : project.assets().ofKind({Kind::Scene, Kind::Prefab, Kind::Machine})) {
        const WiringPtr compiled = project.wiring(asset);
        const Wiring& wiring = *compiled;
        for (std::uint32_t row = 0; row < wiring.links.size(); ++row) {
            const LinkRow& link = wiring.links[row];
            const std::string reason = link.enabled ? whyUnserved(wiring, link) : "";
            const std::string& file = wiring.origins[link.entry->origin]->path;
            if (reason.empty() || !told.emplace(file, fileNameOf(link.entry->id), reason).second)
                continue;
            problems.push_back({code::unserved,
                                fmt::format("{}, {}: {}", placeText(wiring, {Kind::Link, row}),
                                            actionText(wiring, *link.entry), reason),
                                file, std::max(link.entry->line, 1U), wiring.addressOf({Kind::Link, row})});
        }
    }
    return problems;
}

} // namespace cuewire
