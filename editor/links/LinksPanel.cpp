#include "editor/links/LinksPanel.h"

#include "cuewire/edit/LinkEdits.h"
#include "editor/ui/Strings.h"

#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>

namespace cuewire::editor {
namespace {

std::vector<WiringPtr> withMachinesLast(const Project& project)
{
    auto wirings = project.withLinks();
    std::ranges::stable_partition(wirings, std::not_fn(&Wiring::isMachine));
    return wirings;
}

} // namespace

LinksPanel::LinksPanel(Document& document, const Session& session, EditActions& actions, Reveal reveal, MenuFiller more)
    : LinkTable(
          session, [&document] { return withMachinesLast(document.project()); }, std::move(reveal)),
      m_document(document), m_actions(actions), m_more(std::move(more)),
      m_editButton(new FlatButton(FlatButton::Style::Framed))
{
    list().project = &document.project();
    m_editButton->setObjectName("edit-links");
    m_editButton->set(tr("Edit"), {"down"}).setTip(tr("Change the selected links together"));
    m_editButton->onClick([this] { showMenu(m_editButton->mapToGlobal(m_editButton->rect().bottomLeft())); });
    m_editButton->setEnabled(false);
    addTool(*m_editButton);
    view().setSelectionMode(QAbstractItemView::ExtendedSelection);
    view().setContextMenuPolicy(Qt::CustomContextMenu);
    view().installEventFilter(this);
    connect(&view(), &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { showMenu(view().viewport()->mapToGlobal(at)); });
    connect(view().selectionModel(), &QItemSelectionModel::selectionChanged, this, &LinksPanel::publishSelection);
    connect(&document, &Document::selectionChanged, this, [this] { followSelection(true); });
    connect(&document, &Document::changed, this, [this] { refresh(false); });
}

void LinksPanel::showEvent(QShowEvent* event)
{
    LinkTable::showEvent(event);
    followSelection(true);
}

bool LinksPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const auto* key = isKey ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key ||
        (key->key() != Qt::Key_Space && !key->matches(QKeySequence::Delete) && !key->matches(QKeySequence::Cut)))
        return false;
    const auto links = linksAt(m_document.project(), m_document.selection());
    // From here these keys are for links, and never for the object or file that is selected elsewhere.
    if (links.empty()) {
        event->accept();
        return true;
    }
    if (key->key() != Qt::Key_Space || event->type() != QEvent::KeyPress)
        return false;
    m_actions.switchLinks(std::ranges::none_of(links, [](const PlacedLink& each) { return each.link().enabled; }));
    return true;
}

void LinksPanel::publishSelection()
{
    m_editButton->setEnabled(view().selectionModel()->hasSelection());
    if (m_isFollowing || isResizing())
        return;
    std::vector<int> rows;
    for (const QItemSelectionRange& range : view().selectionModel()->selection()) {
        for (int row = range.top(); range.left() == 0 && row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    std::vector<Address> links;
    for (const int row : rows) {
        // A link in code stands for its component, which must not be deleted along with the others.
        if (const LinkList::Link link = list().at(row);
            rows.size() == 1 || !isInCode(*link.wiring, link.wiring->links[link.row]))
            links.push_back(addressAt(row));
    }
    const QScopedValueRollback guard(m_isFollowing, true);
    m_document.select(std::move(links));
}

void LinksPanel::followSelection(bool scrolls)
{
    if (m_isFollowing || !isVisible())
        return;
    std::vector<int> rows;
    for (const Address& address : m_document.selection()) {
        if (const auto index = list().indexOf(address))
            rows.push_back(static_cast<int>(*index));
    }
    std::ranges::sort(rows);
    QItemSelection selection;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] <= rows[last] + 1)
            ++last;
        selection.select(view().model()->index(rows[first], 0),
                         view().model()->index(rows[last], view().model()->columnCount() - 1));
    }
    const QScopedValueRollback guard(m_isFollowing, true);
    view().selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (scrolls && !rows.empty() && !std::ranges::binary_search(rows, view().currentIndex().row()))
        view().selectionModel()->setCurrentIndex(view().model()->index(rows[0], 0), QItemSelectionModel::NoUpdate);
}

void LinksPanel::showMenu(QPoint onScreen)
{
    if (!view().selectionModel()->hasSelection())
        return;
    // Links that the filter hides may still be selected, and the menu is for those in view.
    publishSelection();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const auto links = linksAt(m_document.project(), m_document.selection()); links.size() == 1) {
        if (m_more)
            m_more(*menu, links[0].address());
        if (const Asset* event = eventOf(*links[0].wiring, links[0].link()))
            menu->addAction(tr("Go to %1").arg(withoutMnemonics(qs(event->name()))), this,
                            [this, address = event->address()] { m_document.select({address}); });
        menu->addSeparator();
    }
    m_actions.fillLinkMenu(*menu, *this);
    menu->popup(onScreen);
}

} // namespace cuewire::editor
