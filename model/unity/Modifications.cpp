#include "cuewire/unity/Modifications.h"

#include "cuewire/unity/Names.h"

#include <algorithm>
#include <utility>

namespace cuewire::unity {
namespace {

constexpr std::string_view sizeSuffix = ".Array.size";
constexpr std::string_view itemPrefix = "Array.data[";
constexpr std::string_view managedPrefix = "managedReferences[";

const std::string& propertyOf(const Yaml& row)
{
    return row["propertyPath"].text;
}

std::int64_t indexIn(std::string_view step)
{
    return Yaml{.text = std::string(step.substr(step.find('[') + 1))}.integer();
}

Yaml& memberOf(Yaml& map, std::string_view key, const Members* members)
{
    const Member* field = members ? members->fieldSavedAs(key) : nullptr;
    const auto found = std::ranges::find_if(map.children, [&](const Yaml& child) {
        return child.key == key || (field && members->fieldSavedAs(child.key) == field);
    });
    map.is = Yaml::Is::Map;
    return found != map.children.end() ? *found : map.children.emplace_back(Yaml{.key = std::string(key)});
}

/// A [SerializeReference] value lies in a list at the body's end.
Yaml* managedValue(Yaml& body, std::int64_t id)
{
    for (Yaml& item : memberOf(memberOf(body, "references", nullptr), "RefIds", nullptr).children) {
        if (item["rid"].integer() == id)
            return &memberOf(item, "data", nullptr);
    }
    return nullptr;
}

/// Null for an item past its list's end. Keys that the prefab lacks are added, as its script may have grown since.
Yaml* nodeAt(Yaml& body, std::string_view path, const Members* members)
{
    constexpr std::ptrdiff_t mostSteps = 64;
    Yaml* node = std::ranges::count(path, '.') < mostSteps ? &body : nullptr;
    while (node && !path.empty()) {
        const bool isItem = path.starts_with(itemPrefix);
        const std::string_view step = path.substr(0, path.find('.', isItem ? itemPrefix.size() : 0));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (isItem) {
            const auto index = static_cast<std::size_t>(indexIn(step));
            node = index < node->children.size() ? &node->children[index] : nullptr;
        } else if (step.starts_with(managedPrefix)) {
            node = managedValue(*node, indexIn(step));
        } else {
            node = &memberOf(*node, step, std::exchange(members, nullptr));
        }
    }
    return node;
}

void assign(Yaml& node, const Yaml& row)
{
    const Yaml& reference = row["objectReference"];
    const bool isReference = node.isReference() || (reference.isReference() && reference.is != Yaml::Is::Null);
    std::string key = std::move(node.key);
    node = isReference ? reference : row["value"];
    node.key = std::move(key);
}

} // namespace

bool mayAffectWiring(const Yaml& row)
{
    const std::string_view property = propertyOf(row);
    const std::string_view key = property.substr(property.rfind('.') + 1);
    // A row that clears a reference has no value either.
    return row["value"].text.empty() || property == "m_Name" || property == "m_IsActive" || affectsWiring(key) ||
           property.ends_with(sizeSuffix) || mentionsAny(property, {"m_PersistentCalls"});
}

std::size_t applyModifications(Yaml& body, std::span<const Yaml> rows, const Members* members)
{
    // Sizes go first, an outer list's before those in its items.
    std::vector<const Yaml*> ordered;
    for (const Yaml& row : rows)
        ordered.push_back(&row);
    std::ranges::stable_sort(ordered, {}, [](const Yaml* row) {
        return propertyOf(*row).ends_with(sizeSuffix) ? propertyOf(*row).size() : SIZE_MAX;
    });
    // An added item that no row fills in is empty, so a huge size need not be followed.
    std::size_t mayAdd = rows.size() * 2;
    std::size_t dropped = 0;
    for (const Yaml* row : ordered) {
        std::string_view path = propertyOf(*row);
        const bool isSize = path.ends_with(sizeSuffix);
        path.remove_suffix(isSize ? sizeSuffix.size() : 0);
        Yaml* node = path.empty() ? nullptr : nodeAt(body, path, members);
        if (!node) {
            dropped += mentionsAny(path, {"m_PersistentCalls"}) ? 1 : 0;
        } else if (isSize) {
            const std::size_t before = node->children.size();
            const auto wanted = static_cast<std::size_t>(std::max<std::int64_t>((*row)["value"].integer(), 0));
            node->is = Yaml::Is::List;
            node->children.resize(std::min(wanted, before + mayAdd));
            mayAdd -= std::max(node->children.size(), before) - before;
        } else {
            assign(*node, *row);
        }
    }
    return dropped;
}

} // namespace cuewire::unity
