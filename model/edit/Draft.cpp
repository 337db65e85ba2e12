#include "cuewire/edit/Draft.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/schema/References.h"

#include <list>

namespace cuewire {
namespace {

/// Data::with would take null to mean "leave it out", but in an override it means "back to the default".
Data withMember(const Data& map, std::string_view key, Data value)
{
    const Data others = map.with(key, {});
    Data::Map members(others.members().begin(), others.members().end());
    members.push_back({std::string(key), std::move(value)});
    return Data::map(std::move(members));
}

/// An override's properties, once the component's go from `before` to `after`. Those that come to be as `inherited`
/// are left out.
Data overriddenProperties(Data properties, const Data& before, const Data& after, const Data* inherited)
{
    const auto change = [&](const std::string& name, const Data& value) {
        properties =
            inherited && value == (*inherited)[name] ? properties.with(name, {}) : withMember(properties, name, value);
    };
    for (const auto& [name, value] : after.members()) {
        if (value != before[name])
            change(name, value);
    }
    for (const auto& member : before.members()) {
        if (after[member.key].isNull())
            change(member.key, {});
    }
    return properties;
}

/// What the instance would have without an override, in the outer file's terms.
Data inheritedValue(const Project& project, const Entry& instance, std::string_view innerId, Key key)
{
    const Entry* inner = project.entry({Id(instance.text(Key::Prefab)), Id(innerId)});
    return inner ? withEntryIdsMapped(key, inner->written(key),
                                      [&](std::string_view id) { return instance.id + '/' + Id(id); })
                 : Data();
}

} // namespace

Id IdMaker::make(std::string_view name)
{
    constexpr std::size_t longestReadablePart = 24;
    Id id;
    for (const char c : lowerAscii(spacedWords(name))) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            id += c;
        else if (!id.empty() && id.back() != '-')
            id += '-';
    }
    id.resize(std::min(id.size(), longestReadablePart));
    if (!id.empty() && id.back() != '-')
        id += '-';
    for (std::size_t i = 0; i < randomIdLetters; ++i)
        id += idLetters[m_random() % idLetters.size()];
    return id;
}

Id IdMaker::makeLike(std::string_view id)
{
    const bool hasRandomPart = id.size() > randomIdLetters && id[id.size() - randomIdLetters - 1] == '-';
    return make(id.substr(0, id.size() - (hasRandomPart ? randomIdLetters : 0)));
}

bool isInherited(const Address& address)
{
    return address.entry.find('/') != Id::npos;
}

Address instanceOf(const Address& address)
{
    return address.sibling(std::string_view(address.entry).substr(0, address.entry.find('/')));
}

Address parentOf(const Wiring& wiring, Node node)
{
    if (wiring.isMachine() && node.kind != Kind::Link) {
        const std::uint32_t state = node.kind == Kind::Listener ? wiring.listeners[node.row].state : rootState;
        return state == rootState ? wiring.asset->address() : wiring.addressOf({Kind::State, state});
    }
    switch (node.kind) {
    case Kind::Component: return wiring.addressOf({Kind::Object, wiring.components[node.row].object});
    case Kind::Listener: return wiring.addressOf({Kind::Component, wiring.listeners[node.row].component});
    case Kind::Link: break;
    default: return wiring.asset->address();
    }
    const LinkRow& link = wiring.links[node.row];
    return wiring.addressOf(link.listener != noRow ? Node{Kind::Listener, link.listener}
                                                   : Node{Kind::Component, wiring.outputs[link.output].component});
}

void Draft::refuse(std::string reason)
{
    if (!m_refusal)
        m_refusal = {std::move(reason)};
}

Result<Change> Draft::finish(std::string label) &&
{
    if (m_refusal)
        return *m_refusal;
    m_change.label = std::move(label);
    return std::move(m_change);
}

bool Draft::isUnambiguous(const Address& address)
{
    const WiringPtr wiring = project.wiring(address.asset);
    if (wiring && wiring->isAmbiguous(instanceOf(address).entry))
        refuse("Two things in this file have the same id, so neither can be changed. Mend that in Problems first.");
    return !isRefused();
}

bool Draft::isOwn(const Address& address)
{
    const AssetPtr home = isInherited(address) ? project.assets().find(address.asset) : nullptr;
    if (home && home->kind() == Kind::Machine)
        refuse("This is part of a template. Open the template to change it.");
    else if (isInherited(address))
        refuse("This is part of a prefab. Open the prefab to change its parts, or switch this one off here.");
    return isUnambiguous(address);
}

Data Draft::valueOf(const Address& address, Key key) const
{
    if (const auto set = m_set.find({address, key}); set != m_set.end())
        return set->second;
    const Entry* entry = project.entry(address);
    return entry ? entry->written(key) : Data();
}

void Draft::set(const Address& address, Key key, Data value)
{
    if (!isUnambiguous(address))
        return;
    if (isInherited(address))
        setOverride(address, key, value);
    else
        add(SetField{address, key, value});
    m_set[{address, key}] = std::move(value);
}

void Draft::setOverride(const Address& address, Key key, const Data& value)
{
    const Address instance = instanceOf(address);
    const Entry* instanceEntry = project.entry(instance);
    const KeyInfo& info = infoOf(key);
    if (!instanceEntry || instanceEntry->kind == Kind::State || overridableKey(info.name) == Key::Unknown)
        return static_cast<void>(isOwn(address));

    const std::string innerId = address.entry.substr(instance.entry.size() + 1);
    const Data inherited = inheritedValue(project, *instanceEntry, innerId, key);
    const Data overrides = valueOf(instance, Key::Overrides);
    // An argument may stand between the prefab's value and this one, so only without any can the override go.
    const bool mayInherit = !instanceEntry->has(Key::Arguments);
    Data changes = overrides[innerId];
    if (key == Key::Properties) {
        const Data properties =
            overriddenProperties(changes[info.name], valueOf(address, key), value, mayInherit ? &inherited : nullptr);
        changes = changes.with(info.name, properties.members().empty() ? Data() : properties);
    } else if (mayInherit && (value == inherited || (info.isDefault(value) && inherited.isNull()))) {
        changes = changes.with(info.name, {});
    } else {
        changes = withMember(changes, info.name, value);
    }
    set(instance, Key::Overrides, overrides.with(innerId, changes.members().empty() ? Data() : changes));
}

void Draft::setProperty(const Address& component, std::string_view name, Data value)
{
    const WiringPtr wiring = project.wiring(component.asset);
    const Node node = wiring ? wiring->find(component.entry) : Node();
    const ComponentType* type = node.kind == Kind::Component ? wiring->components[node.row].type : nullptr;
    const PropertyInfo* property = type ? findNamed(type->properties, name) : nullptr;
    if (property && toValue(value, property->type) == property->initial)
        value = {};
    set(component, Key::Properties, valueOf(component, Key::Properties).with(name, std::move(value)));
}

std::vector<Id>& Draft::childrenOf(const Address& parent)
{
    const auto [known, isNew] = m_children.try_emplace(parent);
    const Entry* entry = isNew ? project.entry(parent) : nullptr;
    if (!entry)
        return known->second;
    // An instance's inherited components are not among its children in the file.
    for (const Entry& child : entry->children) {
        if (child.origin == 0)
            known->second.push_back(child.id);
    }
    return known->second;
}

Address Draft::insert(const Address& parent, Entry entry, std::string_view before)
{
    Address address = parent.sibling(entry.id);
    if (!isOwn(parent))
        return address;
    auto& siblings = childrenOf(parent);
    const auto place = before.empty() ? siblings.end() : std::ranges::find(siblings, before);
    const auto index = static_cast<std::size_t>(place - siblings.begin());
    siblings.insert(place, entry.id);
    add(InsertEntry{parent, index, std::move(entry)});
    return address;
}

void Draft::remove(const Address& address)
{
    const WiringPtr wiring = project.wiring(address.asset);
    const Node node = wiring ? wiring->find(address.entry) : Node();
    if (!node || !isOwn(address) || !isUnambiguous(parentOf(*wiring, node)))
        return;
    // Removing many objects need not keep the order up to date, as no command inserts by it afterwards.
    if (node.kind != Kind::Object)
        std::erase(childrenOf(parentOf(*wiring, node)), address.entry);
    add(RemoveEntry{address});
}

void Draft::move(const Address& address, std::string_view before)
{
    const WiringPtr wiring = project.wiring(address.asset);
    const Node node = wiring ? wiring->find(address.entry) : Node();
    if (!node || !isOwn(address) || before == address.entry)
        return;
    auto& siblings = childrenOf(parentOf(*wiring, node));
    std::erase(siblings, address.entry);
    const auto place = before.empty() ? siblings.end() : std::ranges::find(siblings, before);
    add(MoveEntry{address, static_cast<std::size_t>(place - siblings.begin())});
    siblings.insert(place, address.entry);
}

void Draft::moveAll(const Address& parent, std::span<const Move> moves)
{
    auto& siblings = childrenOf(parent);
    std::list<std::size_t> order;
    std::unordered_map<std::string_view, std::list<std::size_t>::iterator> places;
    for (const Id& id : siblings)
        places.emplace(id, order.insert(order.end(), order.size()));
    for (const auto& [entry, before] : moves) {
        if (!isOwn(parent.sibling(entry)) || !places.contains(entry))
            return;
        const auto next = before.empty() ? places.end() : places.find(before);
        order.splice(next == places.end() ? order.end() : next->second, order, places[entry]);
    }
    std::vector<Id> reordered;
    reordered.reserve(siblings.size());
    for (const std::size_t index : order)
        reordered.push_back(std::move(siblings[index]));
    siblings = std::move(reordered);
    add(ReorderEntries{parent, {order.begin(), order.end()}});
}

} // namespace cuewire
