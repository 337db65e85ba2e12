#include "cuewire/wiring/Prefabs.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/schema/References.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

const Entry* topObjectOf(const Entry& prefab)
{
    const auto isTop = [](const Entry& object) { return object.kind == Kind::Object && !object.has(Key::Parent); };
    const auto top = std::ranges::find_if(prefab.children, isTop);
    return top == prefab.children.end() ? nullptr : &*top;
}

std::size_t bytesOf(const Data& data)
{
    std::size_t bytes = data.text().size();
    for (const Data& item : data.items())
        bytes += sizeof(double) + bytesOf(item);
    for (const auto& [key, value] : data.members())
        bytes += key.size() + bytesOf(value);
    if (const auto* number = data.as<Data::HugeNumber>())
        bytes += number->digits.size();
    return bytes;
}

/// Puts one instance's copy of a prefab at the end of an expansion.
class Instantiation {
public:
    Instantiation(Expansion& into, Entry instance, const Asset& file)
        : m_into(into), m_instance(std::move(instance)), m_file(file)
    {
    }

    void run(const Asset& prefab, const Expansion& inner)
    {
        m_inner = &inner;
        m_objects = inner.root.children;

        const Id prefix = m_instance.id + '/';
        for (Entry& object : m_objects)
            mapEntryIds(object, [&](std::string_view id) { return prefix + Id(id); });
        applyArguments(prefab.root);
        applyOverrides();

        const Id topId = prefix + topObjectOf(inner.root)->id;
        m_into.aliases[topId] = m_instance.id;
        for (const auto& [alias, id] : inner.aliases)
            m_into.aliases[prefix + alias] = prefix + id == topId ? m_instance.id : prefix + id;
        // Not by its id, which may be missing or repeated.
        const auto top = m_objects.begin() + (topObjectOf(inner.root) - inner.root.children.data());
        std::rotate(m_objects.begin(), top, top + 1);
        becomeInstance(m_objects.front());
        std::ranges::move(m_objects, std::back_inserter(m_into.root.children));
    }

private:
    void report(Code code, Key key, std::string_view message)
    {
        const std::uint32_t line = std::max({m_instance.find(key)->line, m_instance.line, 1U});
        m_into.problems.push_back({{code,
                                    fmt::format("{}: {}", objectName(m_instance), message),
                                    m_file.path,
                                    line,
                                    {m_file.id(), m_instance.id}}});
    }

    Entry* innerEntry(std::string_view id)
    {
        if (m_byInnerId.empty()) {
            const std::size_t prefixSize = m_instance.id.size() + 1;
            for (Entry& object : m_objects) {
                forEachEntry(object, [&](Entry& entry) {
                    if (!entry.id.empty())
                        m_byInnerId.emplace(std::string_view(entry.id).substr(prefixSize), &entry);
                });
            }
        }
        const auto alias = m_inner->aliases.find(id);
        const auto found = m_byInnerId.find(alias == m_inner->aliases.end() ? id : alias->second);
        return found == m_byInnerId.end() ? nullptr : found->second;
    }

    /// Properties are replaced one by one, so that a change to the prefab's others still arrives.
    void change(Entry& entry, Key key, Data value, Key writtenUnder) const
    {
        if (key == Key::Properties && value.is<Data::Map>()) {
            Data merged = entry.data(key);
            for (const auto& [name, property] : value.members())
                merged = merged.with(name, property);
            value = std::move(merged);
        }
        entry.set(key, {});
        const Field* source = m_instance.find(writtenUnder);
        if (!infoOf(key).isDefault(value))
            entry.fields.push_back({key, source->origin, source->line, std::move(value)});
    }

    void applyArguments(const Entry& prefab)
    {
        for (const auto& [name, value] : m_instance.data(Key::Arguments).members()) {
            bool known = false;
            for (const PrefabParameter& parameter : parametersOf(prefab)) {
                Entry* entry =
                    parameter.name == name && parameter.key != Key::Unknown ? innerEntry(parameter.entry) : nullptr;
                if (!entry)
                    continue;
                known = true;
                const bool isProperty = parameter.key == Key::Properties;
                change(*entry, parameter.key, isProperty ? Data().with(parameter.property, value) : value,
                       Key::Arguments);
            }
            if (!known)
                report(code::missingTarget, Key::Arguments,
                       fmt::format("Its prefab has no parameter {}. Revert it.", inQuotes(name)));
        }
    }

    void applyOverrides()
    {
        for (const auto& [id, changes] : m_instance.data(Key::Overrides).members()) {
            Entry* entry = innerEntry(id);
            if (!entry) {
                report(code::missingTarget, Key::Overrides,
                       fmt::format("It overrides {}, which its prefab no longer has. Revert that override.",
                                   idInQuotes(id)));
                continue;
            }
            if (!changes.is<Data::Map>())
                report(code::invalidValue, Key::Overrides,
                       fmt::format("The override of {} must be a group of keys in {{ }}.", idInQuotes(id)));
            for (const auto& [name, value] : changes.members()) {
                const Key key = overridableKey(name);
                if (key != Key::Unknown && keyNamed(entry->kind, name) == key)
                    change(*entry, key, value, Key::Overrides);
                else
                    report(code::invalidValue, Key::Overrides,
                           fmt::format("{} of a {} cannot be overridden.", inQuotes(name), nounFor(entry->kind)));
            }
        }
    }

    void becomeInstance(Entry& top)
    {
        top.id = m_instance.id;
        top.origin = m_instance.origin;
        top.line = m_instance.line;
        for (const Key key : {Key::Prefab, Key::Arguments, Key::Overrides})
            top.set(key, {});
        for (Field& field : m_instance.fields) {
            if (field.key != Key::Unknown)
                top.set(field.key, {});
            top.fields.push_back(std::move(field));
        }
        std::ranges::move(m_instance.children, std::back_inserter(top.children));
    }

    Expansion& m_into;
    Entry m_instance;
    const Asset& m_file;
    const Expansion* m_inner = nullptr;
    std::vector<Entry> m_objects;
    std::map<std::string_view, Entry*> m_byInnerId;
};

} // namespace

void markOrigin(Entry& entry, std::uint16_t origin)
{
    forEachEntry(entry, [&](Entry& each) {
        each.origin = origin;
        for (Field& field : each.fields)
            field.origin = origin;
    });
}

std::vector<PrefabParameter> parametersOf(const Entry& prefab)
{
    std::vector<PrefabParameter> parameters;
    for (const auto& [name, places] : prefab.data(Key::Parameters).members()) {
        if (places.items().empty())
            parameters.push_back({name, {}, Key::Unknown, {}});
        for (const Data& place : places.items()) {
            const std::string_view property = place["property"].text();
            const Key key = property.empty() ? overridableKey(place["key"].text()) : Key::Properties;
            parameters.push_back({name, place["entry"].text(), key, property});
        }
    }
    return parameters;
}

PrefabExpander::PrefabExpander(AssetPtr own, const Assets& assets) : m_assets(assets), m_origins{std::move(own)} {}

bool PrefabExpander::hasInstances(const Entry& root)
{
    return std::ranges::any_of(root.children, [](const Entry& object) { return object.has(Key::Prefab); });
}

Expansion PrefabExpander::expandOwn()
{
    return expand(AssetPtr(m_origins[0]), 0);
}

std::uint16_t PrefabExpander::addOrigin(AssetPtr file)
{
    m_origins.push_back(std::move(file));
    return static_cast<std::uint16_t>(m_origins.size() - 1);
}

AssetPtr PrefabExpander::prefabOf(const Entry& object)
{
    const std::string_view id = object.text(Key::Prefab);
    if (id.empty())
        return nullptr;
    if (!m_mentioned.contains(id))
        m_mentioned.emplace(id);
    AssetPtr asset = m_assets.find(id);
    return asset && asset->kind() == Kind::Prefab ? asset : nullptr;
}

PrefabExpander::Size PrefabExpander::Size::operator+(const Size& other) const
{
    return {std::min(entries + other.entries, mostEntries + 1), std::min(bytes + other.bytes, mostBytes + 1)};
}

/// Each inner id starts with the instance's, and an argument goes to every place that its parameter names.
PrefabExpander::Size PrefabExpander::sizeAddedBy(const Entry& instance, const Asset& prefab, const Size& inner)
{
    Size size = inner + Size{0, inner.entries * instance.id.size()};
    for (const auto& [name, value] : instance.data(Key::Arguments).members())
        size = size + Size{0, prefab.root.data(Key::Parameters)[name].items().size() * bytesOf(value)};
    return size;
}

// Sizes are added up before anything is copied, so that a few small files cannot ask for gigabytes.
PrefabExpander::Measure PrefabExpander::measure(const AssetPtr& prefab)
{
    if (const auto known = m_measures.find(prefab); known != m_measures.end())
        return known->second;
    if (const auto again = std::ranges::find(m_measuring, prefab); again != m_measuring.end()) {
        std::string loop;
        for (const AssetPtr& outer : std::ranges::subrange(again, m_measuring.end()))
            loop += fmt::format("{} contains ", outer->name());
        return {.loop = loop + std::string(prefab->name())};
    }
    if (m_measuring.size() > deepestNesting)
        return {.depth = deepestNesting};

    m_measuring.push_back(prefab);
    Measure total;
    forEachEntry(prefab->root, [&](const Entry& entry) {
        total.size = total.size + Size{1, entry.id.size()};
        for (const Field& field : entry.fields)
            total.size = total.size + Size{0, bytesOf(field.value)};
    });
    for (const Entry& object : prefab->root.children) {
        if (const AssetPtr inner = prefabOf(object); inner && total.loop.empty() && total.depth < deepestNesting) {
            const Measure part = measure(inner);
            total = {total.size + sizeAddedBy(object, *inner, part.size), std::max(total.depth, part.depth + 1),
                     part.loop};
        }
    }
    m_measuring.pop_back();
    // Where measuring was cut short, an inner prefab may be shallow enough by itself.
    if (total.depth < deepestNesting)
        m_measures[prefab] = total;
    return total;
}

std::optional<Problem> PrefabExpander::whyNotExpandable(const Entry& instance, Size& added, bool isCrowded)
{
    const AssetPtr prefab = prefabOf(instance);
    if (!prefab) {
        return Problem{code::missingTarget,
                       fmt::format("Its prefab {} is not in the project, or its file cannot be read.",
                                   idInQuotes(instance.text(Key::Prefab)))};
    }
    const Measure inner = measure(prefab);
    if (!inner.loop.empty())
        return Problem{code::parentCycle,
                       fmt::format("A prefab contains itself: {}. Remove one of those instances.", inner.loop)};
    if (inner.depth >= deepestNesting)
        return Problem{code::tooLarge, fmt::format("Its prefabs nest more than {} deep.", deepestNesting)};
    // Filling a file up to the limit, only to refuse the rest, would take seconds and gigabytes.
    const Size with = added + sizeAddedBy(instance, *prefab, inner.size);
    if (!with.isWithin(isCrowded ? 100 : 1))
        return Problem{code::tooLarge, "Prefabs would add more than 3,000,000 entries or 512 MiB to this file."};
    if (!topObjectOf(expanded(prefab).root))
        return Problem{code::invalidValue, fmt::format("Its prefab {} has no top object.", prefab->name())};
    added = with;
    return std::nullopt;
}

const Expansion& PrefabExpander::expanded(const AssetPtr& prefab)
{
    if (const auto known = m_expansions.find(prefab); known != m_expansions.end())
        return known->second;
    Expansion expansion = expand(prefab, addOrigin(prefab));
    return m_expansions[prefab] = std::move(expansion);
}

Expansion PrefabExpander::expand(const AssetPtr& asset, std::uint16_t origin)
{
    Expansion expansion{Entry::make(asset->kind(), asset->id()), {}, {}};
    Size wanted;
    for (const Entry& object : asset->root.childrenIn(Key::Objects)) {
        const AssetPtr prefab = prefabOf(object);
        if (const Measure inner = prefab ? measure(prefab) : Measure();
            prefab && inner.loop.empty() && inner.depth < deepestNesting) {
            // One that is too large by itself is refused by itself.
            const Size size = sizeAddedBy(object, *prefab, inner.size);
            wanted = size.isWithin(1) ? wanted + size : wanted;
        }
    }
    Size added;
    for (Entry object : asset->root.childrenIn(Key::Objects)) {
        markOrigin(object, origin);
        if (object.text(Key::Prefab).empty()) {
            expansion.root.children.push_back(std::move(object));
        } else if (auto problem = whyNotExpandable(object, added, !wanted.isWithin(1))) {
            expansion.problems.push_back({{problem->code,
                                           fmt::format("{}: {}", objectName(object), problem->message),
                                           asset->path,
                                           std::max(object.find(Key::Prefab)->line, 1U),
                                           {asset->id(), object.id}}});
            expansion.root.children.push_back(std::move(object));
        } else {
            const AssetPtr prefab = prefabOf(object);
            Instantiation(expansion, std::move(object), *asset).run(*prefab, expanded(prefab));
        }
    }
    return expansion;
}

std::vector<MethodInfo> PrefabExpander::spawnMethods(const AssetPtr& prefab, const Catalog& catalog)
{
    std::vector<MethodInfo> methods{
        {"spawn", {{"position", Type::Vector2}}, "Makes a new instance there.", Action::Spawn}};
    std::vector<Parameter> values = methods[0].parameters;
    for (const PrefabParameter& parameter : parametersOf(prefab->root)) {
        if (parameter.key != Key::Properties || (values.size() > 1 && values.back().name == parameter.name))
            continue;
        forEachEntry(expanded(prefab).root, [&](const Entry& entry) {
            const ComponentType* type = entry.id == parameter.entry ? catalog.find(entry.text(Key::Type)) : nullptr;
            if (const PropertyInfo* property = type ? findNamed(type->properties, parameter.property) : nullptr;
                property && property->heardBy.empty())
                values.push_back(
                    {std::string(parameter.name), property->type,
                     toValue(entry.data(Key::Properties)[property->name], property->type).value_or(property->initial)});
        });
    }
    if (values.size() > 1)
        methods.push_back(
            {"spawnWith", values, "Makes a new instance there, with values for its parameters.", Action::Spawn});
    return methods;
}

} // namespace cuewire
