#include "cuewire/unity/Hierarchy.h"

#include <fmt/format.h>

namespace cuewire::unity {

Id pathThrough(std::string_view instance, const Hierarchy& prefab, std::string_view inner)
{
    return inner == prefab.root ? Id(instance) : fmt::format("{}/{}", instance, inner);
}

Hierarchy::Found Hierarchy::find(std::string_view path)
{
    const std::size_t slash = path.find('/');
    const auto first = parts.find(path.substr(0, slash));
    if (first == parts.end())
        return {};
    if (slash == std::string_view::npos)
        return {this, &first->second, first->first};
    return first->second.prefab ? first->second.prefab->find(path.substr(slash + 1)) : Found();
}

Yaml Hierarchy::bodyAt(std::string_view path) const
{
    if (const auto changed = changedBodies.find(path); changed != changedBodies.end())
        return changed->second;
    const std::size_t slash = path.find('/');
    const auto first = parts.find(path.substr(0, slash));
    if (first == parts.end())
        return {};
    const Hierarchy* prefab = first->second.prefab;
    if (!prefab)
        return first->second.body;
    Yaml body = prefab->bodyAt(slash == std::string_view::npos ? prefab->root : path.substr(slash + 1));
    forEachLocalReference(
        body, [&](Yaml& reference) { reference.text = pathThrough(first->first, *prefab, reference.text); });
    return body;
}

const Yaml& Hierarchy::ownBody(const Id& id, const Part& part) const
{
    const auto changed = hidesParts ? changedBodies.find(id) : changedBodies.end();
    return changed == changedBodies.end() ? part.body : changed->second;
}

Id Hierarchy::objectAt(std::string_view path) const
{
    const std::size_t slash = path.find('/');
    const auto first = parts.find(path.substr(0, slash));
    if (first == parts.end())
        return {};
    const Part& part = first->second;
    if (slash == std::string_view::npos)
        return part.isObject ? first->first : part.owner;
    const Id inner = part.prefab ? part.prefab->objectAt(path.substr(slash + 1)) : Id();
    return inner.empty() ? inner : pathThrough(first->first, *part.prefab, inner);
}

} // namespace cuewire::unity
