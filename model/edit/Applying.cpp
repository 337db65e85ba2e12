#include "cuewire/edit/Applying.h"

#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/schema/References.h"
#include "cuewire/wiring/Prefabs.h"

#include <algorithm>

namespace cuewire {
namespace {

class Applier {
public:
    Applier(Draft& draft, const Entry& instance, WiringPtr prefab)
        : m_draft(draft), m_instance(instance), m_prefab(std::move(prefab))
    {
    }

    /// Gives the changes that stay with the instance.
    Data apply(const Id& innerId, const Data& changes)
    {
        const Node node = m_prefab->find(innerId);
        if (!node)
            return changes;
        const Address entry = m_prefab->addressOf(node);
        Data kept = applyProperties(entry, changes["properties"]);
        const auto canMove = [&](const Data::Member& change) {
            const Key key = overridableKey(change.key);
            return key == Key::Properties ||
                   (key != Key::Unknown && insidePrefab(key, change.value) && !isArgued(innerId, key, {}));
        };
        // Half of a link's changes would leave the prefab with a broken one.
        if (!std::ranges::all_of(changes.members(), canMove))
            return changes.with("properties", std::move(kept));
        for (const auto& [name, value] : changes.members()) {
            if (const Key key = overridableKey(name); key != Key::Properties)
                m_draft.set(entry, key, insidePrefab(key, value).value_or(Data()));
        }
        return kept.isNull() ? Data() : Data().with("properties", std::move(kept));
    }

private:
    Data applyProperties(const Address& component, const Data& properties)
    {
        Data::Map kept;
        for (const auto& [name, value] : properties.members()) {
            const auto moved = insidePrefab(Key::Args, value);
            if (moved && !isPlaceOfInstance(*m_prefab, component.entry, name) &&
                !isArgued(component.entry, Key::Properties, name))
                m_draft.setProperty(component, name, *moved);
            else
                kept.push_back({name, value});
        }
        return kept.empty() ? Data() : Data::map(std::move(kept));
    }

    /// Nothing if it names an entry outside the instance.
    std::optional<Data> insidePrefab(Key key, const Data& value) const
    {
        const Id prefix = m_instance.id + '/';
        bool isInside = true;
        Data mapped = withEntryIdsMapped(key, value, [&](std::string_view id) {
            if (id == m_instance.id)
                return m_prefab->objects[0].entry->id;
            isInside = isInside && id.starts_with(prefix);
            return isInside ? Id(id.substr(prefix.size())) : Id();
        });
        return isInside ? std::optional(std::move(mapped)) : std::nullopt;
    }

    /// The instance's argument would win over the prefab's new value.
    bool isArgued(std::string_view innerId, Key key, std::string_view property) const
    {
        return std::ranges::any_of(parametersOf(m_prefab->asset->root), [&](const PrefabParameter& parameter) {
            return parameter.entry == innerId && parameter.key == key && parameter.property == property &&
                   !m_instance.data(Key::Arguments)[parameter.name].isNull();
        });
    }

    Draft& m_draft;
    const Entry& m_instance;
    WiringPtr m_prefab;
};

} // namespace

void applyToPrefab(Draft& draft, const Address& address)
{
    const Address place = instanceOf(address);
    const Entry* instance = draft.project.entry(place);
    const WiringPtr prefab = instance ? draft.project.wiring(instance->text(Key::Prefab)) : nullptr;
    if (!prefab || prefab->objects.empty())
        return draft.refuse("Its prefab is not in the project, or cannot be read.");
    Applier applier(draft, *instance, prefab);
    const Data before = draft.valueOf(place, Key::Overrides);
    Data after = before;
    for (const auto& [id, changes] : before.members()) {
        if (address != place && address.entry != place.entry + '/' + id)
            continue;
        if (Data kept = applier.apply(id, changes); kept != changes)
            after = after.with(id, std::move(kept));
    }
    if (after == before)
        return draft.refuse("Nothing here can go into the prefab. An instance keeps its place, what names objects "
                            "outside it, and what its parameters set.");
    draft.set(place, Key::Overrides, after.members().empty() ? Data() : after);
}

} // namespace cuewire
