#include "cuewire/format/DataBuilder.h"

#include "cuewire/core/Text.h"

namespace cuewire {

void DataBuilder::scalar(Data&& value)
{
    if (m_open.empty())
        m_finished = std::move(value);
    else if (m_open.back().isMap)
        m_open.back().members.back().value = std::move(value);
    else
        m_open.back().items.push_back(std::move(value));
}

void DataBuilder::key(std::string_view name, std::uint32_t /*line*/)
{
    m_open.back().members.push_back({std::string(name), {}});
}

void DataBuilder::open(bool isMap, std::uint32_t line)
{
    m_open.push_back({isMap, line});
}

void DataBuilder::close()
{
    Container& done = m_open.back();
    Data value = done.isMap ? Data::map(std::move(done.members)) : Data::list(std::move(done.items));
    const auto members = value.members();
    if (const auto twice = std::ranges::adjacent_find(members, {}, &Data::Member::key); twice != members.end())
        throw repeatedKey(twice->key, done.line);
    m_open.pop_back();
    scalar(std::move(value));
}

Problem repeatedKey(std::string_view name, std::uint32_t line)
{
    return {code::syntax, "The key " + inQuotes(name) + " is given twice here. Remove one of them.", {}, line};
}

} // namespace cuewire
