#include "editor/links/LinksPanel.h"

#include "cuewire/wiring/Words.h"
#include "editor/playing/Raising.h"
#include "editor/ui/Picker.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QHeaderView>

namespace cuewire::editor {
namespace {

QStringList showLabels()
{
    return {QObject::tr("All links"), QObject::tr("Invoked"), QObject::tr("Not invoked"), QObject::tr("Broken")};
}

} // namespace

LinksPanel::LinksPanel(const Session& session, Wirings wirings, std::function<void(const Address&)> reveal)
    : m_session(session), m_source(std::move(wirings)),
      m_model(new LookModel(this, {tr("Invoked"), tr("When"), tr("Object"), tr("Response"), tr("In")})),
      m_view(new RowTable(true)), m_filter(makeFilterField(tr("Event, object or response"))),
      m_showButton(new FlatButton(FlatButton::Style::Choice))
{
    m_view->setObjectName("links");
    m_view->setModel(m_model);
    m_view->setColumnShares({-5.2, 3, 2, 5, 1.3});
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->horizontalHeader()->setSortIndicatorShown(true);
    m_view->horizontalHeader()->setSortIndicatorClearable(true);
    m_showButton->setObjectName("show");
    m_showButton->setFixedWidth(lineHeight() * 8);
    m_showButton->set(showLabels()[0]).onClick([this] { chooseWhatToShow(); });
    layOutPanel(*this, {m_filter, m_showButton}, *m_view);

    m_view->onChoose([this, reveal = std::move(reveal)](int row) {
        if (reveal)
            reveal(m_rows[row].wiring->addressOf({Kind::Link, m_rows[row].link}));
    });
    connect(m_filter, &QLineEdit::textChanged, this, &LinksPanel::invalidate);
    connect(m_view->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &LinksPanel::invalidate);
    connect(&session, &Session::countsChanged, this, [this] {
        const bool goesByCounts = m_show == Show::Invoked || m_show == Show::NotInvoked ||
                                  m_view->horizontalHeader()->sortIndicatorSection() == Count;
        if (goesByCounts || (isVisible() && m_source() != m_wirings))
            invalidate();
        m_view->viewport()->update();
    });
}

void LinksPanel::invalidate()
{
    m_isStale = true;
    if (isVisible())
        rebuild();
}

void LinksPanel::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale || m_source() != m_wirings)
        rebuild();
}

void LinksPanel::chooseWhatToShow()
{
    std::vector<PickerItem> items;
    for (const QString& label : showLabels()) {
        items.push_back({.label = label, .choose = [this, label, show = static_cast<Show>(items.size())] {
                             m_show = show;
                             m_showButton->set(label);
                             invalidate();
                         }});
    }
    Picker::open(*m_showButton, tr("Show"), std::move(items));
}

LinkCount LinksPanel::countOf(const Row& row) const
{
    return m_session.tally().countOf(row.wiring->addressOf({Kind::Link, row.link})).value_or(LinkCount());
}

bool LinksPanel::isWanted(const Row& row, const QStringList& words) const
{
    if (m_show == Show::Broken ? !row.wiring->isBroken(row.wiring->links[row.link])
                               : m_show != Show::All && (countOf(row).invoked > 0) != (m_show == Show::Invoked))
        return false;
    return words.isEmpty() || matchesSearch(qs(textOf(row, Trigger) + ' ' + textOf(row, Object) + ' ' +
                                               textOf(row, Response) + ' ' + textOf(row, File)),
                                            words);
}

void LinksPanel::rebuild()
{
    m_isStale = false;
    const auto before = std::exchange(m_wirings, m_source());
    const QStringList words = searchWords(m_filter->text());
    m_rows.clear();
    for (const WiringPtr& wiring : m_wirings) {
        for (std::uint32_t link = 0; link < wiring->links.size(); ++link) {
            if (isWanted({wiring.get(), link}, words))
                m_rows.push_back({wiring.get(), link});
        }
    }
    sortRows();
    m_model->setRows(m_rows.size(), [this](int row, int column) { return lookOf(m_rows[row], column); });
    m_view->setHint(words.isEmpty() && m_show == Show::All
                        ? tr("There are no links yet. In the editor, drag an event onto an object.")
                        : tr("No link matches."));
}

void LinksPanel::sortRows()
{
    const int column = m_view->horizontalHeader()->sortIndicatorSection();
    if (column < Count || column > File)
        return;
    std::vector<std::pair<std::pair<std::uint64_t, QString>, Row>> keyed;
    keyed.reserve(m_rows.size());
    for (const Row& row : m_rows)
        keyed.push_back({{column == Count ? countOf(row).invoked : 0, qs(textOf(row, column)).toCaseFolded()}, row});
    const bool ascending = m_view->horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
    std::ranges::stable_sort(
        keyed, [ascending](const auto& a, const auto& b) { return ascending ? a.first < b.first : b.first < a.first; });
    std::ranges::copy(std::views::values(keyed), m_rows.begin());
}

std::string LinksPanel::textOf(const Row& row, int column)
{
    const Wiring& wiring = *row.wiring;
    const LinkRow& link = wiring.links[row.link];
    switch (column) {
    case Trigger: return triggerText(wiring, link) + (link.entry->list == Key::Else ? " (else)" : "");
    case Object: return nodeText(wiring, {Kind::Object, link.object});
    case Response: return responseText(wiring, *link.entry);
    case File: return std::string(wiring.asset->name());
    default: return {};
    }
}

RowLook LinksPanel::lookOf(const Row& row, int column) const
{
    const Wiring& wiring = *row.wiring;
    const LinkRow& link = wiring.links[row.link];
    const std::uint64_t invoked = countOf(row).invoked;
    const bool broken = wiring.isBroken(link);
    if (column == Count && broken)
        return {.text = tr("broken"), .glyph = {"error", Tone::Bad}, .tone = Tone::Bad};
    if (column == Count && invoked > 0)
        return {.text = timesText(invoked), .glyph = {"check", Tone::Good}, .tone = Tone::Good};
    if (column == Count)
        return {.text = !link.enabled ? tr("off") : (m_session.hasPlayed() ? tr("never") : QString()),
                .glyph = {"skip"},
                .tone = Tone::Muted};

    RowLook look{.text = qs(textOf(row, column))};
    look.tip = look.text;
    if (column == File || !link.enabled || (m_session.hasPlayed() && invoked == 0))
        look.tone = Tone::Muted;
    if (column == Trigger) {
        const std::uint32_t heard = link.listener == noRow ? noRow : wiring.listeners[link.listener].event;
        look.glyph = heard == noRow ? Glyph{link.listener == noRow ? "output" : "listener"}
                                    : glyphFor(*wiring.assets[heard].asset);
    }
    return look;
}

} // namespace cuewire::editor
