#include "cuewire/schema/Entry.h"

#include <algorithm>
#include <array>

namespace cuewire {

Entry Entry::make(Kind kind, Id id, std::vector<Setting> settings)
{
    Entry entry;
    entry.kind = kind;
    entry.id = std::move(id);
    for (Setting& setting : settings)
        entry.set(setting.key, std::move(setting.value));
    return entry;
}

Entry Entry::makeIn(Key list, Id id, std::vector<Setting> settings)
{
    Entry entry = make(infoOf(list).holds, std::move(id), std::move(settings));
    entry.list = list;
    return entry;
}

const Data& Entry::written(Key key) const
{
    const Field* field = find(key);
    return field ? field->value : Data::null();
}

std::int64_t Entry::integer(Key key) const
{
    const auto* number = data(key).as<std::int64_t>();
    return number ? *number : 0;
}

void Entry::set(Key key, Data value)
{
    const auto field = std::ranges::find(fields, key, &Field::key);
    if (infoOf(key).isDefault(value)) {
        if (field != fields.end())
            fields.erase(field);
    } else if (field != fields.end()) {
        field->value = std::move(value);
    } else {
        fields.push_back({.key = key, .value = std::move(value)});
    }
}

bool isValidId(std::string_view id)
{
    static constexpr auto allowed = [] {
        std::array<bool, 256> table{};
        for (const char c : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"))
            table[static_cast<unsigned char>(c)] = true;
        return table;
    }();
    return !id.empty() && id != selfId &&
           std::ranges::all_of(id, [](char c) { return allowed[static_cast<unsigned char>(c)]; });
}

} // namespace cuewire
