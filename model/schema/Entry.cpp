#include "cuewire/schema/Entry.h"

#include <algorithm>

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

const Data& Entry::data(Key key) const
{
    const KeyInfo& info = infoOf(key);
    const Field* field = find(key);
    return field && info.fits(field->value) ? field->value : info.fallback;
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
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || (c >= 'A' && c <= 'Z') || c == '_' ||
               c == '.';
    };
    return !id.empty() && id != selfId && std::ranges::all_of(id, allowed);
}

} // namespace cuewire
