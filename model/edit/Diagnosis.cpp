#include "cuewire/edit/Diagnosis.h"

#include "cuewire/edit/IdRepair.h"
#include "cuewire/schema/Literals.h"

namespace cuewire {
namespace {

using Cause = Diagnosis::Cause;

Diagnosis causedBy(Cause cause, std::string_view written = {}, std::string_view context = {})
{
    return {cause, std::string(written), std::string(context)};
}

/// The same for two links whose targets have the same methods.
std::string kindOfTarget(const PlacedLink& placed)
{
    const Aim& aim = placed.link().aim;
    if (aim.type)
        return aim.type->name;
    return aim.at == Aim::At::Asset ? '@' + placed.wiring->assets[aim.row].id
                                    : std::to_string(static_cast<int>(aim.at));
}

Diagnosis ofAim(const PlacedLink& placed)
{
    const Entry& link = placed.entry();
    const std::string_view method = link.text(Key::Method);
    if (link.has(Key::Bus))
        return causedBy(Cause::MissingBus, link.text(Key::Bus));
    if (link.has(Key::Asset))
        return causedBy(Cause::MissingAsset, link.text(Key::Asset), method);
    if (link.data(Key::Target).is<Data::Map>())
        return {};
    const std::string_view target = link.text(Key::Target);
    if (target == selfId || placed.wiring->find(target).kind == Kind::Object)
        return causedBy(Cause::MissingComponent, link.text(Key::Component));
    return causedBy(Cause::MissingTarget, target, placed.wiring->asset->id() + ' ' + std::string(method));
}

Diagnosis ofLink(const Project& project, const PlacedLink& placed, const Code& code)
{
    const Entry& link = placed.entry();
    if (code == code::cannotWake)
        return causedBy(Cause::CannotWake);
    if (code == code::eventCycle)
        return causedBy(Cause::Loop, link.has(Key::Raise) ? "raise" : "");
    if (code == code::missingEvent && link.data(Key::Raise).is<std::string>())
        return causedBy(Cause::MissingEvent, link.text(Key::Raise));
    if (link.has(Key::Fire) && code != code::typeMismatch)
        return {};
    if (code == code::missingMethod)
        return causedBy(Cause::MissingMethod, link.text(Key::Method), kindOfTarget(placed));
    if (code == code::missingTarget && placed.link().aim.at == Aim::At::Nothing && !link.has(Key::Raise))
        return ofAim(placed);
    const auto takes = takenBy(placed);
    const Data& given = link.data(Key::Args);
    if (takes && code.severity == Severity::Error && fittingArguments(project, placed.site(), *takes, given) != given)
        return causedBy(Cause::Values, link.text(Key::Method), kindOfTarget(placed));
    return {};
}

bool isAllowed(const Project& project, const PropertyInfo& property, const Data& given)
{
    const auto value = toValue(given, property.type, [](std::string_view) { return ObjectRef(); });
    const Refers refers = property.options.refers;
    const bool namesAsset =
        refers == Refers::Event || refers == Refers::Scene || refers == Refers::Prefab || refers == Refers::Set;
    return value && !whyNotAllowed(property, *value) &&
           (!namesAsset || given.text().empty() || project.assets().find(given.text()));
}

Diagnosis ofComponent(const Project& project, const ComponentRow& component, const Code& code)
{
    if (code == code::unknownComponent)
        return causedBy(Cause::ComponentType, component.entry->text(Key::Type));
    if (!component.type || code.severity != Severity::Error)
        return {};
    for (const auto& [name, given] : component.entry->data(Key::Properties).members()) {
        const PropertyInfo* property = findNamed(component.type->properties, name);
        if (!property || given.isNull() || isAllowed(project, *property, given))
            continue;
        const bool lacksEvent = property->options.refers == Refers::Event && given.is<std::string>();
        if (lacksEvent == (code == code::missingEvent))
            return lacksEvent ? causedBy(Cause::MissingEvent, given.text())
                              : causedBy(Cause::Property, name, component.type->name);
    }
    return {};
}

bool isAboutIds(const Project& project, const Problem& problem, const Asset& file)
{
    const std::string_view id =
        problem.address.isAsset() ? std::string_view(file.id()) : fileNameOf(problem.address.entry);
    const bool hasBadId =
        !isValidId(id) || (problem.address.isAsset() && (file.hasObjects() || file.kind() == Kind::Machine));
    return (problem.code == code::duplicateId || (problem.code == code::invalidValue && hasBadId)) &&
           hasIdTrouble(project, file);
}

} // namespace

Diagnosis diagnose(const Project& project, const Problem& problem)
{
    if (const AssetPtr file = project.assets().at(problem.file); file && isAboutIds(project, problem, *file))
        return causedBy(Cause::Ids, {}, problem.file);
    const WiringPtr wiring = project.wiring(problem.address.asset);
    const Node node = wiring && !problem.address.isAsset() ? wiring->find(problem.address.entry) : Node();
    Diagnosis found;
    if (node.kind == Kind::Link)
        found = ofLink(project, {wiring, node.row}, problem.code);
    else if (node.kind == Kind::Component && !wiring->isMachine())
        found = ofComponent(project, wiring->components[node.row], problem.code);
    else if (node.kind == Kind::Listener && problem.code == code::missingEvent)
        found = causedBy(Cause::MissingEvent, wiring->entryOf(node).text(Key::Event));
    found.wiring = wiring;
    found.node = node;
    return found;
}

} // namespace cuewire
