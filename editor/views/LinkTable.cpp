#include "editor/views/LinkTable.h"

#include "editor/ui/Picker.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace cuewire::editor {
namespace {

struct ShowChoice {
    QString label;
    QString help;
    QString ifNone;
};

/// In the order of LinkQuery::Show.
std::vector<ShowChoice> showChoices()
{
    return {
        {QObject::tr("All links"), QObject::tr("In every scene and prefab."),
         QObject::tr("There are no links yet. In the editor, drag an event onto an object.")},
        {QObject::tr("Broken"), QObject::tr("Their event, target, method or values are missing or do not fit."),
         QObject::tr("No link is broken.")},
        {QObject::tr("Never raised"), QObject::tr("They wait for an event that nothing in the project raises."),
         QObject::tr("Every event that is listened to is raised somewhere.")},
        {QObject::tr("Never heard"), QObject::tr("They raise an event that nothing in the project listens to."),
         QObject::tr("Every event that is raised is listened to somewhere.")},
        {QObject::tr("Not invoked"), QObject::tr("They have not been invoked in this run."),
         QObject::tr("Every link has been invoked in this run.")},
        {QObject::tr("Invoked"), QObject::tr("They have been invoked in this run."),
         QObject::tr("No link has been invoked. Play, and they gather here.")},
        {QObject::tr("Switched off"), QObject::tr("They are kept, but do not run."),
         QObject::tr("No link is switched off.")},
    };
}

} // namespace

/// Never says that its cells have changed, which Qt 6.4 would answer by measuring each of them. The table repaints.
class LinkTable::Model : public QAbstractTableModel {
public:
    explicit Model(LinkTable& table) : QAbstractTableModel(&table), m_table(table) {}

    void followCount()
    {
        const int wanted = static_cast<int>(m_table.m_list.size());
        if (wanted > m_count) {
            beginInsertRows({}, m_count, wanted - 1);
            m_count = wanted;
            endInsertRows();
        } else if (wanted < m_count) {
            beginRemoveRows({}, wanted, m_count - 1);
            m_count = wanted;
            endRemoveRows();
        }
    }
    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
    }
    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || static_cast<std::size_t>(index.row()) >= m_table.m_list.size())
            return {};
        return dataFor(role, [&] {
            const LinkList::Link link = m_table.m_list.at(index.row());
            const auto column = static_cast<LinkColumn>(index.column());
            RowLook look = cellLook(m_table.m_session.tally(), *link.wiring, link.row, column);
            if (column == LinkColumn::Response &&
                m_table.m_session.hasBreakpoint(link.wiring->addressOf({Kind::Link, link.row})))
                look.glyph = {"breakpoint", Tone::Bad};
            return look;
        });
    }

private:
    LinkTable& m_table;
    QStringList m_headings = linkHeadings();
    int m_count = 0;
};

LinkTable::LinkTable(const Session& session, Wirings wirings, Reveal reveal)
    : m_session(session), m_source(std::move(wirings)), m_list(session.tally()), m_model(new Model(*this)),
      m_view(new RowTable(true)), m_filter(makeFilterField(tr("Event, object, response or scene"))),
      m_showButton(new FlatButton(FlatButton::Style::Choice)), m_summary(new TextLabel(TextLabel::Style::Elided))
{
    m_view->setObjectName("links");
    m_view->setModel(m_model);
    m_view->setColumnShares({-5.2, 2.8, 3.2, 2.1, 3.7, 2.5, 1.7});
    QHeaderView* header = m_view->horizontalHeader();
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    m_showButton->setObjectName("show");
    m_showButton->setFixedWidth(lineHeight() * 8);
    m_showButton->set(showChoices()[0].label).onClick([this] { chooseWhatToShow(); });
    m_summary->setObjectName("link-count");
    m_summary->setContentsMargins(6, 0, 6, 0);
    layOutPanel(*this, {m_filter, m_showButton, m_summary}, *m_view);

    connect(m_view, &QAbstractItemView::activated, this, [this, reveal = std::move(reveal)](const QModelIndex& index) {
        if (reveal)
            reveal(addressAt(index.row()));
    });
    // A new search puts every link into words, so with very many it waits for a pause in the typing, or for Enter.
    constexpr std::size_t mostSearchedAtOnce = 5000;
    m_typing.setSingleShot(true);
    connect(&m_typing, &QTimer::timeout, this, [this] { requery(m_list.query().show); });
    connect(m_filter, &QLineEdit::textChanged, this, [this] {
        m_typing.start(m_list.total() > mostSearchedAtOnce && m_list.query().words.isEmpty() ? 250 : 0);
    });
    connect(m_filter, &QLineEdit::returnPressed, this, [this] { m_typing.start(0); });
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] { requery(m_list.query().show); });
    connect(&session, &Session::breakpointsChanged, m_view->viewport(), qOverload<>(&QWidget::update));
    connect(&session, &Session::countsChanged, this, [this] { refresh(true); });
}

void LinkTable::addTool(QWidget& tool)
{
    layout()->itemAt(0)->layout()->addWidget(&tool);
}

void LinkTable::showEvent(QShowEvent* /*event*/)
{
    refresh(true);
}

void LinkTable::refresh(bool countsChanged)
{
    if (!isVisible())
        return;
    const bool moved = m_list.update(m_source(), countsChanged);
    {
        const QScopedValueRollback guard(m_isResizing, true);
        m_model->followCount();
    }
    // An edit can give a row to another link while the rows stay as they are.
    if (moved || !countsChanged)
        rowsReassigned();
    const LinkQuery& query = m_list.query();
    m_view->setHint(query.words.isEmpty() ? showChoices()[static_cast<std::size_t>(query.show)].ifNone
                                          : tr("No link matches."));
    showSummary();
}

void LinkTable::requery(LinkQuery::Show show)
{
    const QHeaderView& header = *m_view->horizontalHeader();
    LinkQuery query{show, searchWords(m_filter->text()), {}, header.sortIndicatorOrder() == Qt::AscendingOrder};
    if (const int column = header.sortIndicatorSection(); column >= 0 && column < header.count())
        query.sortedBy = static_cast<LinkColumn>(column);
    m_list.setQuery(std::move(query));
    refresh(true);
    m_view->scrollToTop();
}

void LinkTable::chooseWhatToShow()
{
    std::vector<PickerItem> items;
    const auto choices = showChoices();
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const auto show = static_cast<LinkQuery::Show>(i);
        if (!m_list.project && (show == LinkQuery::Show::NeverRaised || show == LinkQuery::Show::NeverHeard))
            continue;
        items.push_back(
            {.label = choices[i].label, .help = choices[i].help, .choose = [this, label = choices[i].label, show] {
                 m_showButton->set(label);
                 requery(show);
             }});
    }
    Picker::open(*m_showButton, tr("Show"), std::move(items));
}

void LinkTable::showSummary()
{
    const std::size_t total = m_list.total();
    const QString all = total == 1 ? tr("1 link") : tr("%L1 links").arg(total);
    m_summary->set(m_list.size() == total ? all : tr("%L1 of %2").arg(m_list.size()).arg(all), Tone::Muted);
}

Address LinkTable::addressAt(int row) const
{
    const LinkList::Link link = m_list.at(row);
    return link.wiring->addressOf({Kind::Link, link.row});
}

} // namespace cuewire::editor
