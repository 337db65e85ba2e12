#include "editor/hierarchy/HierarchyPanel.h"

#include "editor/commands/Drags.h"
#include "editor/commands/Offers.h"
#include "editor/hierarchy/SpawnedList.h"
#include "editor/ui/TextFields.h"

#include <QDragEnterEvent>
#include <QLayout>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cuewire::editor {

HierarchyPanel::HierarchyPanel(Document& document, const Session& session, EditActions& actions)
    : m_document(document), m_actions(actions), m_model(new ObjectModel(document, session, this)), m_view(new RowTree),
      m_filter(makeFilterField(tr("Name or component")))
{
    auto* add = new FlatButton;
    add->setObjectName("add-object");
    add->set({}, {"plus", Tone::Text}).setTip(tr("Add an object")).onClick([this, add] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillObjectMenu(*menu, m_document, [this] { return Address{m_document.sceneId()}; });
        menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
    m_view->setObjectName("hierarchy");
    m_view->setModel(m_model);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setEditTriggers(QAbstractItemView::DoubleClicked);
    m_view->setExpandsOnDoubleClick(false);
    m_view->viewport()->installEventFilter(this);
    layOutPanel(*this, {m_filter, add}, *m_view);
    layout()->addWidget(new SpawnedList(document, session));

    connect(m_filter, &QLineEdit::textChanged, m_model, &ObjectModel::setFilter);
    connect(m_model, &ObjectModel::looksChanged, m_view->viewport(), qOverload<>(&QWidget::update));
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_scrolledTo = m_view->verticalScrollBar()->value(); });
    connect(m_model, &QAbstractItemModel::modelReset, this, &HierarchyPanel::restoreView);
    connect(m_model, &ObjectModel::heardDropped, this, [this](const Address& object, const AssetPtr& heard) {
        const QRect row = m_view->visualRect(m_model->indexOf(object));
        offerResponses(m_document, *this, m_view->viewport()->mapToGlobal(row.bottomLeft() + QPoint(lineHeight(), 2)),
                       object, *heard);
    });
    connect(m_view, &QTreeView::expanded, this, [this](const QModelIndex& index) { noteExpansion(index, true); });
    connect(m_view, &QTreeView::collapsed, this, [this](const QModelIndex& index) { noteExpansion(index, false); });
    // With the mouse it waits for the release, so that an object can be dragged to a field of the one inspected.
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_mouseIsDown)
            publishSelection();
    });
    connect(m_view, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        if (!index.flags().testFlag(Qt::ItemIsSelectable))
            Q_EMIT m_document.refused(
                tr("This object has no id of its own, so it cannot be edited. Repair that in Problems."));
    });
    connect(m_view, &RowTree::dragEnded, this, [this] {
        m_mouseIsDown = false;
        followSelection();
    });
    connect(m_view, &QWidget::customContextMenuRequested, this, &HierarchyPanel::showMenu);
    connect(&document, &Document::selectionChanged, this, &HierarchyPanel::followSelection);
    connect(&actions, &EditActions::renameObjectRequested, this, [this] { m_view->edit(m_view->currentIndex()); });
    restoreView();
}

bool HierarchyPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress)
        m_mouseIsDown = true;
    if (event->type() == QEvent::MouseButtonRelease && std::exchange(m_mouseIsDown, false))
        QTimer::singleShot(0, this, &HierarchyPanel::publishSelection);
    // An asset goes onto a row, never between two.
    if (event->type() == QEvent::DragEnter)
        m_view->setDragDropOverwriteMode(static_cast<QDragEnterEvent*>(event)->mimeData()->hasFormat(fileMimeType));
    return false;
}

void HierarchyPanel::noteExpansion(const QModelIndex& index, bool expanded)
{
    if (!m_following)
        m_expanded[m_model->addressOf(index)] = expanded;
}

void HierarchyPanel::publishSelection()
{
    if (m_following)
        return;
    std::vector<Address> objects;
    for (const QModelIndex& index : m_view->selectionModel()->selectedIndexes())
        objects.push_back(m_model->addressOf(index));
    const QScopedValueRollback guard(m_following, true);
    m_document.select(std::move(objects));
}

void HierarchyPanel::followSelection()
{
    if (m_following)
        return;
    const QScopedValueRollback guard(m_following, true);
    QItemSelection selection;
    for (const Address& object : m_document.selectedObjects()) {
        if (const QModelIndex index = m_model->indexOf(object); index.isValid())
            selection.select(index, index);
    }
    m_view->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.isEmpty()) {
        m_view->selectionModel()->setCurrentIndex(selection[0].topLeft(), QItemSelectionModel::NoUpdate);
        m_view->scrollTo(selection[0].topLeft());
    }
}

void HierarchyPanel::restoreView()
{
    const WiringPtr wiring = m_model->wiring();
    {
        const QScopedValueRollback guard(m_following, true);
        // While a layout is pending, expanding only notes the row.
        m_view->layOutLater();
        for (std::uint32_t row = 0; wiring && row < wiring->objects.size(); ++row) {
            const ObjectRow& object = wiring->objects[row];
            if (object.end == row + 1)
                continue;
            const Address address = wiring->addressOf({Kind::Object, row});
            const auto chosen = m_expanded.find(address);
            if (!m_filter->text().isEmpty() ||
                (chosen != m_expanded.end() ? chosen->second : !object.entry->has(Key::Prefab)))
                m_view->expand(m_model->indexOf(address));
        }
        m_view->doItemsLayout();
        m_view->verticalScrollBar()->setValue(m_scrolledTo);
    }
    followSelection();
    if (!wiring)
        m_view->setHint(tr("There is no scene to show. Create one in Assets."));
    else
        m_view->setHint(m_filter->text().isEmpty() ? tr("This scene is empty. Click + to add an object.")
                                                   : tr("No object matches."));
}

void HierarchyPanel::showMenu(QPoint at)
{
    m_mouseIsDown = false;
    const Address under = m_model->addressOf(m_view->indexAt(at));
    publishSelection();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillObjectMenu(*menu->addMenu(under.isAsset() ? tr("Add Object") : tr("Add Child")), m_document,
                   [under] { return under; });
    menu->addSeparator();
    m_actions.fillMenu(*menu);
    menu->popup(m_view->viewport()->mapToGlobal(at));
}

} // namespace cuewire::editor
