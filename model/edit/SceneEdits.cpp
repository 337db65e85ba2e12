#include "cuewire/edit/SceneEdits.h"

#include "cuewire/edit/StateEdits.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::string_view withoutNumber(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string_view::npos && last > 0 && last + 1 < name.size() && name[last] == ' '
               ? name.substr(0, last)
               : name;
}

Id parentIdFor(const Wiring& wiring, const Address& parent)
{
    const bool needsOne = parent.isAsset() && wiring.asset->kind() == Kind::Prefab && !wiring.objects.empty();
    return needsOne ? wiring.objects[0].entry->id : parent.entry;
}

void removeFromOneFile(Draft& draft, std::span<const Address> addresses)
{
    const WiringPtr wiring = draft.project.wiring(addresses[0].asset);
    if (!wiring)
        return;
    if (wiring->isMachine())
        return removeFromMachine(draft, addresses);
    const auto tops = topmostOf(*wiring, addresses);
    const auto goesWithAnObject = [&](Node node) {
        const auto after = std::ranges::upper_bound(tops, wiring->objectOf(node));
        return after != tops.begin() && wiring->objectOf(node) < wiring->objects[*std::prev(after)].end;
    };
    // Links go before their listeners, and those before their components.
    std::set<Node, std::greater<>> parts;
    for (const Address& address : addresses) {
        if (const Node node = wiring->find(address.entry); node && !goesWithAnObject(node))
            parts.insert(node);
    }
    for (const std::uint32_t top : tops) {
        if (isInherited(wiring->addressOf({Kind::Object, top})))
            parts.insert({Kind::Object, top});
    }
    for (const Node part : parts)
        draft.remove(wiring->addressOf(part));
    if (wiring->asset->kind() == Kind::Prefab && !tops.empty() &&
        wiring->objects[tops[0]].end - tops[0] == wiring->objects.size())
        return draft.refuse("A prefab keeps its top object. To be rid of it, delete the prefab.");
    // From the back, so that the list closes up as little as it can.
    const auto branches = writtenBranches(*wiring, tops);
    for (const Entry* object : branches | std::views::reverse)
        draft.remove({wiring->asset->id(), object->id});
}

} // namespace

ObjectNames::ObjectNames(const Wiring& wiring)
{
    for (const ObjectRow& object : wiring.objects)
        m_taken.emplace(object.entry->text(Key::Name));
}

std::string ObjectNames::take(std::string_view name)
{
    const std::string_view stem = withoutNumber(name);
    int& number = m_lastNumbers.try_emplace(std::string(stem), 1).first->second;
    std::string candidate(name);
    while (!m_taken.insert(candidate).second)
        candidate = fmt::format("{} {}", stem, ++number);
    return candidate;
}

Entry newComponent(IdMaker& ids, std::string_view type, Data properties)
{
    return Entry::makeIn(Key::Components, ids.make(type == listenerComponentName ? "wiring" : type),
                         {{Key::Type, type}, {Key::Properties, std::move(properties)}});
}

Address addObject(Draft& draft, const Address& parent, std::string_view name, Entry object)
{
    const WiringPtr wiring = draft.project.wiring(parent.asset);
    if (!wiring) {
        draft.refuse("Open a scene first.");
        return {};
    }

    object.kind = Kind::Object;
    object.list = Key::Objects;
    object.id = draft.ids.make(name);
    object.set(Key::Name, ObjectNames(*wiring).take(name));
    object.set(Key::Parent, parentIdFor(*wiring, parent));
    Address address = draft.insert({parent.asset}, std::move(object));
    draft.show(address);
    return address;
}

Address addComponent(Draft& draft, const Address& object, std::string_view type)
{
    return draft.insert(object, newComponent(draft.ids, type));
}

void setActive(Draft& draft, const Address& object, bool active)
{
    draft.set(object, Key::Active, active);
    // True is the default, so an instance cannot say it with its own key against an inactive prefab.
    const Entry* entry = draft.project.entry(object);
    const WiringPtr prefab = entry && !isInherited(object) ? draft.project.wiring(entry->text(Key::Prefab)) : nullptr;
    if (prefab && !prefab->objects.empty() && !prefab->objects[0].entry->flag(Key::Active))
        draft.set(object.sibling(object.entry + '/' + prefab->objects[0].entry->id), Key::Active, active);
}

std::vector<std::uint32_t> topmostOf(const Wiring& wiring, std::span<const Address> objects)
{
    std::vector<std::uint32_t> rows;
    for (const Address& address : objects) {
        if (const Node node = wiring.find(address.entry);
            node.kind == Kind::Object && address.asset == wiring.asset->id())
            rows.push_back(node.row);
    }
    std::ranges::sort(rows);
    std::vector<std::uint32_t> tops;
    for (const std::uint32_t row : rows) {
        if (tops.empty() || row >= wiring.objects[tops.back()].end)
            tops.push_back(row);
    }
    return tops;
}

std::vector<const Entry*> writtenBranches(const Wiring& wiring, std::span<const std::uint32_t> tops)
{
    std::vector<bool> inside(wiring.objects.size());
    for (const std::uint32_t top : tops)
        std::fill(inside.begin() + top, inside.begin() + wiring.objects[top].end, true);
    std::vector<const Entry*> entries;
    for (const Entry& object : wiring.asset->root.childrenIn(Key::Objects)) {
        if (const Node node = wiring.find(object.id); node.kind == Kind::Object && inside[node.row])
            entries.push_back(&object);
    }
    return entries;
}

void reparent(Draft& draft, std::span<const Address> objects, const Address& parent, std::string_view before)
{
    const WiringPtr wiring = draft.project.wiring(parent.asset);
    if (!wiring)
        return;
    const Id parentId = parentIdFor(*wiring, parent);
    const std::uint32_t parentRow = wiring->find(parentId).row;
    std::vector<Draft::Move> moves;
    for (const std::uint32_t row : topmostOf(*wiring, objects)) {
        if (row <= parentRow && parentRow < wiring->objects[row].end)
            return draft.refuse("An object cannot go inside itself.");
        const Address object = wiring->addressOf({Kind::Object, row});
        moves.push_back({object.entry, Id(before)});
        draft.set(object, Key::Parent, parentId);
        draft.show(object);
    }
    draft.moveAll(wiring->asset->address(), moves);
}

void shift(Draft& draft, const Address& address, bool up)
{
    const WiringPtr wiring = draft.project.wiring(address.asset);
    const Node node = wiring ? wiring->find(address.entry) : Node();
    const Entry* parent = node ? draft.project.entry(parentOf(*wiring, node)) : nullptr;
    if (!parent)
        return;
    const Entry& entry = wiring->entryOf(node);
    std::vector<Id> like;
    for (const Entry& sibling : parent->childrenIn(entry.list)) {
        if (sibling.origin == entry.origin && sibling.text(Key::Output) == entry.text(Key::Output))
            like.push_back(sibling.id);
    }
    const auto own = std::ranges::find(like, entry.id);
    if (own == like.end())
        return;
    if (up && own != like.begin())
        draft.move(address, *std::prev(own));
    else if (!up && std::next(own) != like.end())
        draft.move(address.sibling(*std::next(own)), address.entry);
}

void removeEntries(Draft& draft, std::span<const Address> addresses)
{
    std::map<std::string_view, std::vector<Address>> byFile;
    for (const Address& address : addresses)
        byFile[address.asset].push_back(address);
    for (const auto& together : std::views::values(byFile))
        removeFromOneFile(draft, together);
}

void stopHearingInCode(Draft& draft, std::span<const Address> components, std::string_view event)
{
    for (const Address& address : components) {
        const Entry* component = draft.project.entry(address);
        const ComponentType* type = component ? draft.project.catalog().find(component->text(Key::Type)) : nullptr;
        for (const PropertyInfo& property : type ? type->properties : std::span<const PropertyInfo>()) {
            const std::string_view named = component->data(Key::Properties)[property.name].text();
            if (!property.heardBy.empty() && (event.empty() ? !draft.project.assets().find(named) : named == event))
                draft.setProperty(address, property.name, {});
        }
    }
}

} // namespace cuewire
