#include "editor/views/LinkList.h"

#include "cuewire/core/Text.h"
#include "editor/ui/Strings.h"

#include <fmt/format.h>

namespace cuewire::editor {
namespace {

using Show = LinkQuery::Show;

std::string caseFolded(std::string_view text)
{
    std::string folded = lowerAscii(text);
    // Qt's folding takes many times as long.
    const auto isPlain = [](unsigned char byte) { return byte < 0x80; };
    return std::ranges::all_of(folded, isPlain) ? folded : qs(text).toCaseFolded().toStdString();
}

/// Sorts without regard to case, and "Orb 9" before "Orb 10".
std::string sortKeyOf(std::string_view text)
{
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::string key = caseFolded(text);
    for (auto start = std::ranges::find_if(key, isDigit); start != key.end();) {
        const auto length = std::find_if_not(start, key.end(), isDigit) - start;
        if (start == key.begin() || start[-1] != '.')
            start = key.insert(start, static_cast<char>('0' + std::min<std::ptrdiff_t>(length, 9))) + 1;
        start = std::find_if(start + length, key.end(), isDigit);
    }
    return key;
}

std::string searchedTextOf(const Wiring& wiring, const LinkRow& link)
{
    std::string text;
    for (const LinkColumn column : {LinkColumn::Trigger, LinkColumn::Event, LinkColumn::Object, LinkColumn::Response,
                                    LinkColumn::Arguments, LinkColumn::Scene})
        text.append(cellText(wiring, link, column)).push_back(' ');
    return caseFolded(text);
}

bool lacksUses(const Project& project, std::string_view event, Show show)
{
    const UseCounts counts = project.useCounts(event);
    return (show == Show::NeverRaised ? counts.raises : counts.hears) == 0;
}

} // namespace

void LinkList::setQuery(LinkQuery query)
{
    for (Sheet& sheet : std::views::values(m_sheets)) {
        sheet.isRead = sheet.isPlaced = false;
        if (query.sortedBy != m_query.sortedBy)
            sheet.sortKeys = {};
        if (query.words.isEmpty())
            sheet.searchedTexts = std::vector<std::string>();
    }
    m_query = std::move(query);
    m_foldedWords.clear();
    for (const QString& word : m_query.words)
        m_foldedWords.push_back(caseFolded(word.toStdString()));
    m_places.clear();
    m_lonely.clear();
}

LinkList::Link LinkList::at(std::size_t index) const
{
    const Place& place = m_places[index];
    return {place.sheet->wiring.get(), place.row};
}

std::optional<std::size_t> LinkList::indexOf(const Address& link) const
{
    const AssetPtr file = project ? project->assets().find(link.asset) : nullptr;
    const auto found = file ? m_sheets.find(file->path) : m_sheets.end();
    if (found == m_sheets.end() || !found->second.isPlaced || link.isAsset())
        return std::nullopt;
    const Sheet& sheet = found->second;
    const Node node = sheet.wiring->find(link.entry);
    if (node.kind != Kind::Link || !std::ranges::binary_search(sheet.rows, node.row))
        return std::nullopt;
    return std::ranges::lower_bound(m_places, Place{&sheet, node.row},
                                    [this](const Place& a, const Place& b) { return isBefore(a, b); }) -
           m_places.begin();
}

bool LinkList::isBefore(const Place& a, const Place& b) const
{
    if (const int order = m_query.sortedBy ? a.sheet->sortKeys[a.row].compare(b.sheet->sortKeys[b.row]) : 0; order != 0)
        return (order < 0) == m_query.ascending;
    return std::tie(a.sheet->order, a.row) < std::tie(b.sheet->order, b.row);
}

bool LinkList::isFound(Sheet& sheet, std::uint32_t row) const
{
    if (m_foldedWords.empty())
        return true;
    sheet.searchedTexts.resize(sheet.wiring->links.size());
    std::string& text = sheet.searchedTexts[row];
    if (text.empty())
        text = searchedTextOf(*sheet.wiring, sheet.wiring->links[row]);
    return std::ranges::all_of(m_foldedWords,
                               [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

std::string LinkList::sortKeyFor(const Wiring& wiring, std::uint32_t row) const
{
    return m_query.sortedBy == LinkColumn::Count ? fmt::format("{:015x}", invocationsOf(m_tally, wiring, row))
                                                 : sortKeyOf(cellText(wiring, wiring.links[row], *m_query.sortedBy));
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
    return wanted;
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
    std::vector<std::string> keysBefore;
    if (sheet.wiring != wiring || m_query.sortedBy == LinkColumn::Count)
        keysBefore = std::exchange(sheet.sortKeys, {});
    if (std::exchange(sheet.wiring, wiring) != wiring)
        sheet.searchedTexts.clear();
    if (m_query.sortedBy)
        sheet.sortKeys.resize(wiring->links.size());
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
        if (!isWanted(*wiring, row) || !isFound(sheet, row))
            continue;
        rows.push_back(row);
        if (m_query.sortedBy && sheet.sortKeys[row].empty())
            sheet.sortKeys[row] = sortKeyFor(*wiring, row);
    }
    const auto keepsKey = [&](std::uint32_t row) { return keysBefore[row] == sheet.sortKeys[row]; };
    sheet.isPlaced =
        sheet.isPlaced && rows == sheet.rows && (keysBefore.empty() || std::ranges::all_of(rows, keepsKey));
    sheet.rows = std::move(rows);
    sheet.isRead = true;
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
        if (readsAll || !sheet.isRead || sheet.wiring != wiring ||
            (countsChanged && goesByCounts && (isInRun || sheet.wasInRun)))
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
        for (const std::uint32_t row : sheet.isPlaced ? std::span<const std::uint32_t>() : sheet.rows)
            fresh.push_back({&sheet, row});
        sheet.isPlaced = true;
    }
    const auto before = [this](const Place& a, const Place& b) { return isBefore(a, b); };
    // A merge sort compares neighbours first, whose keys lie together in memory.
    std::ranges::stable_sort(fresh, before);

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
