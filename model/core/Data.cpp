#include "cuewire/core/Data.h"

#include <algorithm>

namespace cuewire {

Data Data::list(List items)
{
    Data data;
    data.m_content = std::move(items);
    return data;
}

Data Data::map(Map members)
{
    if (members.size() > 1)
        std::ranges::sort(members, {}, &Member::key);
    Data data;
    data.m_content = std::move(members);
    return data;
}

std::optional<double> Data::number() const
{
    if (const auto* whole = as<std::int64_t>())
        return static_cast<double>(*whole);
    if (const auto* real = as<double>())
        return *real;
    return std::nullopt;
}

std::span<const Data> Data::items() const
{
    return is<List>() ? std::span(*as<List>()) : std::span<const Data>();
}

std::span<const Data::Member> Data::members() const
{
    return is<Map>() ? std::span(*as<Map>()) : std::span<const Member>();
}

const Data& Data::operator[](std::string_view key) const
{
    const auto all = members();
    // Most maps are small, and most of their keys differ in length.
    if (all.size() <= 4) {
        const auto found = std::ranges::find_if(all, [key](const Member& member) { return member.key == key; });
        return found != all.end() ? found->value : null();
    }
    const auto found = std::ranges::lower_bound(all, key, {}, [](const Member& m) { return std::string_view(m.key); });
    return found != all.end() && found->key == key ? found->value : null();
}

Data Data::with(std::string_view key, Data value) const
{
    Map changed(members().begin(), members().end());
    std::erase_if(changed, [&](const Member& member) { return member.key == key; });
    if (!value.isNull())
        changed.push_back({std::string(key), std::move(value)});
    return map(std::move(changed));
}

Data Data::withItem(std::size_t index, Data value) const
{
    List changed(items().begin(), items().end());
    changed.resize(std::max(changed.size(), index + 1));
    changed[index] = std::move(value);
    return list(std::move(changed));
}

Data Data::withoutItem(std::size_t index) const
{
    List changed(items().begin(), items().end());
    if (index < changed.size())
        changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(index));
    return list(std::move(changed));
}

bool Data::operator==(const Data& other) const
{
    return m_content == other.m_content;
}

const Data& Data::null()
{
    static const Data nothing;
    return nothing;
}

} // namespace cuewire
