#include "cuewire/wiring/FetchAhead.h"

#include "cuewire/core/Prefetch.h"

namespace cuewire {
namespace {

/// A longer list is read in order, which the processor foresees by itself.
constexpr std::size_t mostOfAList = 4;

template <class T>
void fetchStartOf(const std::vector<T>& list)
{
    constexpr std::size_t cacheLine = 64;
    const auto bytes = std::as_bytes(std::span(list).first(std::min(list.size(), mostOfAList)));
    for (std::size_t at = 0; at < bytes.size(); at += cacheLine)
        prefetch(&bytes[at]);
    if (!bytes.empty())
        prefetch(&bytes.back());
}

template <int depth>
void fetchListsAt(const Entry& entry)
{
    if constexpr (depth == 0) {
        fetchStartOf(entry.fields);
        fetchStartOf(entry.children);
    } else {
        for (const Entry& child : entry.children | std::views::take(mostOfAList))
            fetchListsAt<depth - 1>(child);
    }
}

template <int depth>
void fetchListsAt(std::span<const ObjectRow> objects)
{
    for (const ObjectRow& object : objects)
        fetchListsAt<depth>(*object.entry);
}

} // namespace

void fetchAhead(std::span<const ObjectRow> objects, std::size_t row)
{
    constexpr std::size_t atOnce = 16;
    if (row % atOnce != 0)
        return;
    // Level by level, so that the waits of one level overlap: objects, components, listeners, links.
    const auto next = objects.subspan(row, std::min(atOnce, objects.size() - row));
    fetchListsAt<0>(next);
    fetchListsAt<1>(next);
    fetchListsAt<2>(next);
    fetchListsAt<3>(next);
}

} // namespace cuewire
