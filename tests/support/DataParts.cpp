#include "support/DataParts.h"

namespace cuewire::test {

void collectParts(const Data& data, std::vector<Data>& parts)
{
    parts.push_back(data);
    for (const Data& item : data.items())
        collectParts(item, parts);
    for (const Data::Member& member : data.members())
        collectParts(member.value, parts);
}

Data withPartReplaced(const Data& data, int& part, const Data& replacement)
{
    if (part-- == 0)
        return replacement;
    Data result = data;
    for (std::size_t i = 0; i < data.items().size() && part >= 0; ++i)
        result = result.withItem(i, withPartReplaced(data.items()[i], part, replacement));
    for (const auto& [key, value] : data.members()) {
        if (part >= 0)
            result = result.with(key, withPartReplaced(value, part, replacement));
    }
    return result;
}

} // namespace cuewire::test
