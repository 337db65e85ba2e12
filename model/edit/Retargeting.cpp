#include "cuewire/edit/Retargeting.h"

#include "cuewire/edit/Instances.h"
#include "cuewire/wiring/Prefabs.h"

namespace cuewire {
namespace {

bool namesAsset(const Wiring& wiring, std::string_view componentId, std::string_view property)
{
    const Node node = wiring.find(componentId);
    const ComponentType* type = node.kind == Kind::Component ? wiring.components[node.row].type : nullptr;
    const PropertyInfo* info = type ? findNamed(type->properties, property) : nullptr;
    const Refers refers = info ? info->options.refers : Refers::Nothing;
    return refers == Refers::Event || refers == Refers::Scene || refers == Refers::Prefab || refers == Refers::Set ||
           refers == Refers::Machine;
}

/// Points one file's uses of an asset at another.
class Retargeting {
public:
    Retargeting(const Project& project, const Wiring& wiring, std::string_view from, std::string_view to)
        : m_project(project), m_wiring(wiring), m_from(from), m_to(to)
    {
    }

    Data changed(const Entry& entry, const Field& field) const
    {
        Data value = withAssetIdsMapped(field.key, field.value,
                                        [this](std::string_view id) { return Id(id == m_from ? m_to : id); });
        if (field.key == Key::Properties)
            return inProperties(entry.id, value);
        if (field.key == Key::Arguments)
            return inArguments(entry, value);
        for (const auto& [id, changes] :
             field.key == Key::Overrides ? field.value.members() : std::span<const Data::Member>()) {
            if (changes["properties"].is<Data::Map>())
                value = value.with(
                    id, value[id].with("properties", inProperties(entry.id + '/' + id, changes["properties"])));
        }
        return value;
    }

private:
    Data inProperties(std::string_view componentId, const Data& properties) const
    {
        Data result = properties;
        for (const auto& [name, value] : properties.members()) {
            if (value.text() == m_from && namesAsset(m_wiring, componentId, name))
                result = result.with(name, m_to);
        }
        return result;
    }

    Data inArguments(const Entry& instance, Data arguments) const
    {
        const Entry* prefab = m_project.entry({Id(instance.text(Key::Prefab))});
        for (const PrefabParameter& parameter : prefab ? parametersOf(*prefab) : std::vector<PrefabParameter>()) {
            const bool isReference = parameter.key == Key::Event || parameter.key == Key::Raise ||
                                     parameter.key == Key::Asset ||
                                     namesAsset(m_wiring, instance.id + '/' + Id(parameter.entry), parameter.property);
            if (isReference && arguments[parameter.name].text() == m_from)
                arguments = arguments.with(parameter.name, m_to);
        }
        return arguments;
    }

    const Project& m_project;
    const Wiring& m_wiring;
    std::string_view m_from;
    std::string_view m_to;
};

} // namespace

void retargetUses(Draft& draft, std::string_view from, std::string_view to)
{
    for (const WiringPtr& wiring : draft.project.mentioning(from)) {
        const Retargeting retargeting(draft.project, *wiring, from, to);
        rewriteFields(draft, wiring->asset->root,
                      [&](const Entry& entry, const Field& field) { return retargeting.changed(entry, field); });
    }
}

} // namespace cuewire
