#include "editor/links/LinkList.h"

#include "cuewire/core/Text.h"
#include "editor/ui/Strings.h"

#include <fmt/format.h>

namespace cuewire::editor {
namespace {

using Show = LinkQuery::Show;

/// Sorts without regard to case, and "Orb 9" before "Orb 10".
std::string sortKeyOf(std::string_view text)
{
    constexpr std::string_view digits = "0123456789";
    const std::string folded = qs(text).toCaseFolded().toStdString();
    std::string key;
    for (std::size_t at = 0; at < folded.size();) {
        const std::size_t start = std::min(folded.find_first_of(digits, at), folded.size());
        const std::size_t end = std::min(folded.find_first_not_of(digits, start), folded.size());
        key.append(folded, at, start - at);
        const bool isFraction = start > 0 && folded[start - 1] == '.';
        if (end > start && !isFraction)
            key += static_cast<char>('0' + std::min<std::size_t>(end - start, 9));
        key.append(folded, start, end - start);
        at = end;
    }
    return key;
}

QString searchedTextOf(const Wiring& wiring, const LinkRow& link)
{
    std::string text;
    for (const LinkColumn column : {LinkColumn::Trigger, LinkColumn::Event, LinkColumn::Object, LinkColumn::Response,
                                    LinkColumn::Arguments, LinkColumn::Scene})
        text.append(cellText(wiring, link, column)).push_back(' ');
    return qs(text);
}

bool lacksUses(const Project& project, std::string_view event, Show show)
{
    const UseCounts counts = project.useCounts(event);
    return (show == Show::NeverRaised ? counts.raises : counts.hears) == 0;
}

} // namespace

void LinkList::setQuery(LinkQuery query)
{
    m_query = std::move(query);
    m_places.clear();
    m_sheets.clear();
    m_lonely.clear();
}

LinkList::Link LinkList::at(std::size_t index) const
{
    const Place& place = m_places[index];
    return {place.sheet->wiring.get(), place.sheet->items[place.item].row};
}

std::optional<std::size_t> LinkList::indexOf(const Address& link) const
{
    const AssetPtr file = project ? project->assets().find(link.asset) : nullptr;
    const auto found = file ? m_sheets.find(file->path) : m_sheets.end();
    if (found == m_sheets.end() || link.isAsset())
        return std::nullopt;
    const Sheet& sheet = found->second;
    const Node node = sheet.wiring->find(link.entry);
    const auto item = std::ranges::lower_bound(sheet.items, node.row, {}, &Item::row);
    if (node.kind != Kind::Link || item == sheet.items.end() || item->row != node.row)
        return std::nullopt;
    const Place place{&sheet, static_cast<std::size_t>(item - sheet.items.begin())};
    return std::ranges::lower_bound(m_places, place,
                                    [this](const Place& a, const Place& b) { return isBefore(a, b); }) -
           m_places.begin();
}

bool LinkList::isBefore(const Place& a, const Place& b) const
{
    if (const int order = m_query.sortedBy ? a.sheet->items[a.item].key.compare(b.sheet->items[b.item].key) : 0;
        order != 0)
        return (order < 0) == m_query.ascending;
    return std::tie(a.sheet->order, a.item) < std::tie(b.sheet->order, b.item);
}

bool LinkList::isLonely(const Asset& event)
{
    if (!project || event.kind() != Kind::Event)
        return false;
    const auto [known, isNew] = m_lonely.try_emplace(event.id());
    if (isNew)
        known->second = lacksUses(*project, event.id(), m_query.show);
    return known->second;
}

bool LinkList::isWanted(const Wiring& wiring, std::uint32_t row)
{
    const LinkRow& link = wiring.links[row];
    bool wanted = true;
    switch (m_query.show) {
    case Show::All: break;
    case Show::Broken: wanted = wiring.isBroken(link); break;
    case Show::Off: wanted = !link.enabled; break;
    case Show::Invoked: wanted = invocationsOf(m_tally, wiring, row) > 0; break;
    case Show::NotInvoked: wanted = invocationsOf(m_tally, wiring, row) == 0; break;
    case Show::NeverRaised:
        wanted = link.listener != noRow && eventOf(wiring, link) && isLonely(*eventOf(wiring, link));
        break;
    case Show::NeverHeard:
        wanted = link.action == Action::Raise && link.aim.at == Aim::At::Asset &&
                 isLonely(*wiring.assets[link.aim.row].asset);
        break;
    }
    return wanted && (m_query.words.isEmpty() || matchesSearch(searchedTextOf(wiring, link), m_query.words));
}

bool LinkList::hasLonelinessChanged(const Wiring& wiring) const
{
    return std::ranges::any_of(wiring.assets, [this](const AssetRow& event) {
        const auto known = m_lonely.find(event.id);
        return known != m_lonely.end() && known->second != lacksUses(*project, event.id, m_query.show);
    });
}

/// An event's first or last use in one file brings or takes links in the others.
bool LinkList::mustReadAll(const std::vector<WiringPtr>& wirings)
{
    if (m_lonely.empty())
        return false;
    const auto matters = [this](const WiringPtr& wiring) {
        const auto known = m_sheets.find(wiring->asset->path);
        return known == m_sheets.end() ||
               (known->second.wiring != wiring &&
                (hasLonelinessChanged(*wiring) || hasLonelinessChanged(*known->second.wiring)));
    };
    if (wirings.size() == m_sheets.size() && std::ranges::none_of(wirings, matters))
        return false;
    m_lonely.clear();
    return true;
}

void LinkList::read(Sheet& sheet, const WiringPtr& wiring)
{
    std::vector<Item> items;
    for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
        if (!isWanted(*wiring, row))
            continue;
        Item& item = items.emplace_back(Item{row, {}});
        if (m_query.sortedBy == LinkColumn::Count)
            item.key = fmt::format("{:015x}", invocationsOf(m_tally, *wiring, row));
        else if (m_query.sortedBy)
            item.key = sortKeyOf(cellText(*wiring, wiring->links[row], *m_query.sortedBy));
    }
    sheet.isPlaced = sheet.isPlaced && items == sheet.items;
    sheet.items = std::move(items);
    sheet.wiring = wiring;
}

bool LinkList::update(const std::vector<WiringPtr>& wirings, bool countsChanged)
{
    const bool goesByCounts =
        m_query.show == Show::Invoked || m_query.show == Show::NotInvoked || m_query.sortedBy == LinkColumn::Count;
    std::set<std::string_view> inRun;
    for (const Tally::Table& table : m_tally.tables())
        inRun.insert(table.wiring->asset->id());
    const bool readsAll = mustReadAll(wirings);

    for (Sheet& sheet : std::views::values(m_sheets))
        sheet.isPresent = false;
    for (std::size_t order = 0; order < wirings.size(); ++order) {
        Sheet& sheet = m_sheets[wirings[order]->asset->path];
        sheet.order = order;
        sheet.isPresent = true;
    }
    m_total = 0;
    bool moves = false;
    for (Sheet& sheet : std::views::values(m_sheets)) {
        moves = moves || !sheet.isPresent;
        if (!sheet.isPresent)
            continue;
        const WiringPtr& wiring = wirings[sheet.order];
        const bool isInRun = inRun.contains(wiring->asset->id());
        if (readsAll || sheet.wiring != wiring || (countsChanged && goesByCounts && (isInRun || sheet.wasInRun)))
            read(sheet, wiring);
        sheet.wasInRun = isInRun || (sheet.wasInRun && !countsChanged);
        m_total += wiring->links.size();
        moves = moves || !sheet.isPlaced;
    }
    if (moves)
        placeSheets();
    return moves;
}

void LinkList::placeSheets()
{
    std::erase_if(m_places, [](const Place& place) { return !place.sheet->isPlaced || !place.sheet->isPresent; });
    std::erase_if(m_sheets, [](const auto& each) { return !each.second.isPresent; });
    std::vector<Place> fresh;
    for (Sheet& sheet : std::views::values(m_sheets)) {
        for (std::size_t item = 0; !sheet.isPlaced && item < sheet.items.size(); ++item)
            fresh.push_back({&sheet, item});
        sheet.isPlaced = true;
    }
    const auto before = [this](const Place& a, const Place& b) { return isBefore(a, b); };
    std::ranges::sort(fresh, before);

    // From the back and by halving, so that the keys of the places that stay are hardly read.
    const auto kept = static_cast<std::ptrdiff_t>(m_places.size());
    m_places.resize(m_places.size() + fresh.size());
    auto unmoved = m_places.begin() + kept;
    auto filled = m_places.end();
    for (const Place& place : fresh | std::views::reverse) {
        const auto after = std::upper_bound(m_places.begin(), unmoved, place, before);
        filled = std::move_backward(after, unmoved, filled);
        *--filled = place;
        unmoved = after;
    }
}

} // namespace cuewire::editor
