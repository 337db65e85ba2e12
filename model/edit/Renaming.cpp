#include "cuewire/edit/Renaming.h"

namespace cuewire {
namespace {

/// The name to write where `written` means that type, or a member in one of its lists.
using NewName = std::function<std::string(const ComponentType& type, Key list, std::string_view written)>;

class NameRewriter {
public:
    NameRewriter(const Catalog& catalog, const Wiring& wiring, const NewName& newName)
        : m_catalog(catalog), m_wiring(wiring), m_newName(newName)
    {
    }

    /// For a key of the entry with that id, in the file itself or in an override.
    Data rewritten(const Entry& entry, const Id& id, Key key, const Data& value) const
    {
        switch (key) {
        case Key::Type: return entry.kind == Kind::Component || entry.kind == Kind::Slot ? typeName(value) : value;
        case Key::Component: return typeName(value);
        case Key::Method: return memberName(calledBy(id), Key::DeclaredMethods, value);
        case Key::Output: return memberName(signallerOf(id), Key::DeclaredOutputs, value);
        case Key::Properties: return settings(typeOf(id), value);
        case Key::Overrides: return overrides(entry, value);
        case Key::Args:
        case Key::If:
        case Key::Target:
        case Key::Raise:
        case Key::Delay:
        case Key::After:
        case Key::To:
        case Key::Parameters: return inside(value);
        default: return value;
        }
    }

private:
    const ComponentType* typeOf(std::string_view id) const
    {
        const Node node = m_wiring.find(id);
        return node.kind == Kind::Component ? m_wiring.components[node.row].type : nullptr;
    }

    const ComponentType* calledBy(std::string_view id) const
    {
        const Node node = m_wiring.find(id);
        return node.kind == Kind::Link ? m_wiring.links[node.row].aim.type : nullptr;
    }

    const ComponentType* signallerOf(std::string_view id) const
    {
        const Node node = m_wiring.find(id);
        const std::uint32_t output = node.kind == Kind::Link ? m_wiring.links[node.row].output : noRow;
        return output == noRow ? nullptr : m_wiring.components[m_wiring.outputs[output].component].type;
    }

    Data memberName(const ComponentType* type, Key list, const Data& written) const
    {
        return type && !written.text().empty() ? Data(m_newName(*type, list, written.text())) : written;
    }

    Data typeName(const Data& written) const { return memberName(m_catalog.find(written.text()), Key::Types, written); }

    Data settings(const ComponentType* type, const Data& value) const
    {
        Data::Map members;
        for (const auto& [name, given] : value.members()) {
            const std::string now(memberName(type, Key::DeclaredProperties, name).text());
            members.push_back({value[now].isNull() ? now : name, given});
        }
        return members.empty() ? value : Data::map(std::move(members));
    }

    Data overrides(const Entry& instance, const Data& value) const
    {
        Data result = value;
        for (const auto& [innerId, changes] : value.members()) {
            Data::Map members;
            for (const auto& [name, changed] : changes.members()) {
                const Key key = name == infoOf(Key::Properties).name ? Key::Properties : keyNamed(Kind::Link, name);
                members.push_back({name, rewritten(instance, instance.id + '/' + innerId, key, changed)});
            }
            if (!members.empty())
                result = result.with(innerId, Data::map(std::move(members)));
        }
        return result;
    }

    /// Finds the values that read a property, and the places that a prefab's parameter sets.
    Data inside(const Data& value) const
    {
        Data::List items;
        for (const Data& item : value.items())
            items.push_back(inside(item));
        Data::Map members;
        for (const auto& [name, member] : value.members())
            members.push_back({name, inside(member)});
        if (members.empty())
            return items.empty() ? value : Data::list(std::move(items));
        Data result = Data::map(std::move(members));
        if (value["from"].text() == "property") {
            const Data& named = value["component"];
            const ComponentType* type = named.isNull() ? typeOf(value["target"].text()) : m_catalog.find(named.text());
            return result.with("name", memberName(type, Key::DeclaredProperties, value["name"]))
                .with("component", typeName(named));
        }
        if (const ComponentType* type = typeOf(value["entry"].text()))
            return result.with("property", memberName(type, Key::DeclaredProperties, value["property"]));
        return result;
    }

    const Catalog& m_catalog;
    const Wiring& m_wiring;
    const NewName& m_newName;
};

void rewriteNames(Draft& draft, const NewName& newName)
{
    const Project& project = draft.project;
    for (const AssetPtr& asset : project.assets().ofKind({Kind::Scene, Kind::Prefab, Kind::Machine})) {
        const WiringPtr wiring = project.wiring(asset);
        const NameRewriter rewriter(project.catalog(), *wiring, newName);
        forEachEntry(asset->root, [&](const Entry& entry) {
            const Address address{asset->id(), &entry == &asset->root ? Id() : entry.id};
            for (const Field& field : entry.fields) {
                if (Data value = rewriter.rewritten(entry, entry.id, field.key, field.value); value != field.value)
                    draft.set(address, field.key, std::move(value));
            }
        });
    }
}

} // namespace

void renameUses(Draft& draft, const ComponentType& type, Key list, std::string_view from, std::string_view to)
{
    // A property takes its setter along.
    std::string setterBefore;
    std::string setterNow;
    if (const PropertyInfo* property = list == Key::DeclaredProperties ? findNamed(type.properties, from) : nullptr) {
        PropertyInfo renamed = *property;
        renamed.name = to;
        const MethodInfo plain = setterOf(*property, 0);
        const MethodInfo* setter = findNamed(type.methods, plain.name);
        setterBefore = setter && setter->help == plain.help ? plain.name : "";
        setterNow = setterOf(renamed, 0).name;
    }
    rewriteNames(draft, [&](const ComponentType& each, Key eachList, std::string_view written) {
        if (&each == &type && eachList == Key::DeclaredMethods && written == setterBefore)
            return setterNow;
        return std::string(&each == &type && eachList == list && written == from ? to : written);
    });
}

Fix formerNamesFix()
{
    const NewName present = [](const ComponentType& type, Key list, std::string_view written) {
        const MethodInfo* method = list == Key::DeclaredMethods ? findMethod(type.methods, written) : nullptr;
        if (method)
            return method->name;
        return list == Key::Types ? type.name : std::string(written);
    };
    return {.label = "Use the new names everywhere",
            .apply = [present](Draft& draft, std::span<const Problem>) { rewriteNames(draft, present); },
            .mendsAll = true};
}

} // namespace cuewire
