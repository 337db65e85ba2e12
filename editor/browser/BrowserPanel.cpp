#include "editor/browser/BrowserPanel.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/DeclarationEdits.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "editor/browser/DeleteDialog.h"
#include "editor/commands/Scripts.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QMenu>
#include <QScrollBar>

namespace cuewire::editor {

BrowserPanel::BrowserPanel(Document& document, const Session& session, EditActions& actions)
    : m_document(document), m_actions(actions), m_model(new AssetModel(document, session, this)), m_view(new RowTree),
      m_filter(makeFilterField(tr("Name, type or bus")))
{
    auto* add = new FlatButton;
    add->setObjectName("create");
    add->set({}, {"plus", Tone::Text}).setTip(tr("Create an event or another asset")).onClick([this, add] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillCreateMenu(*menu);
        menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
    m_view->setObjectName("assets");
    m_view->setModel(m_model);
    m_view->installEventFilter(this);
    layOutPanel(*this, {m_filter, add}, *m_view);

    connect(m_filter, &QLineEdit::textChanged, m_model, &AssetModel::setFilter);
    connect(m_model, &AssetModel::looksChanged, m_view->viewport(), qOverload<>(&QWidget::update));
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_scrolledTo = m_view->verticalScrollBar()->value(); });
    connect(m_model, &QAbstractItemModel::modelReset, this, &BrowserPanel::restoreView);
    // A file that is renamed or moved gets a new row, and stays selected.
    connect(m_model, &QAbstractItemModel::rowsInserted, this, &BrowserPanel::restoreCurrent);
    connect(m_view, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_collapsed.insert(m_model->pathOf(index)); });
    connect(m_view, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_collapsed.erase(m_model->pathOf(index)); });
    // On the click and not on the press, so that dragging an event leaves the inspector where it is.
    connect(m_view, &QAbstractItemView::clicked, this, &BrowserPanel::publishCurrent);
    connect(m_view, &QAbstractItemView::activated, this, &BrowserPanel::open);
    connect(m_view, &QWidget::customContextMenuRequested, this, &BrowserPanel::showMenu);
    connect(&document, &Document::selectionChanged, this, &BrowserPanel::followSelection);
    connect(m_view, &RowTree::dragEnded, this, &BrowserPanel::followSelection);
    connect(&actions, &EditActions::renameFileRequested, this, [this] { m_view->edit(m_view->currentIndex()); });
    connect(&actions, &EditActions::duplicateFileRequested, this, &BrowserPanel::duplicateCurrent);
    connect(&actions, &EditActions::removeFileRequested, this, &BrowserPanel::removeCurrent);
    restoreView();
}

bool BrowserPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::KeyPress) {
        QTimer::singleShot(0, this, [this, before = QPersistentModelIndex(m_view->currentIndex())] {
            if (m_view->hasFocus() && m_view->currentIndex() != before)
                publishCurrent();
        });
    }
    return false;
}

AssetPtr BrowserPanel::currentAsset() const
{
    return m_document.assets().at(m_model->pathOf(m_view->currentIndex()));
}

void BrowserPanel::publishCurrent()
{
    const QModelIndex current = m_view->currentIndex();
    if (const AssetPtr asset = currentAsset())
        m_document.selectFile(asset->path);
    else
        m_document.select({});
    m_view->setCurrentIndex(current);
    m_actions.setOnFiles(current.isValid());
}

void BrowserPanel::followSelection()
{
    const AssetPtr asset = m_document.selectedAsset();
    if (asset && asset->kind() != Kind::Project && !m_model->indexOf(asset->path).isValid())
        m_filter->clear();
    m_view->setCurrentIndex(asset ? m_model->indexOf(asset->path) : QModelIndex());
}

void BrowserPanel::restoreView()
{
    const auto collapsed = m_collapsed;
    m_view->expandAll();
    for (const std::string& path : m_filter->text().isEmpty() ? collapsed : std::set<std::string>())
        m_view->collapse(m_model->indexOf(path));
    m_collapsed = collapsed;
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(m_scrolledTo);
    m_view->setHint(m_filter->text().isEmpty() ? tr("Right-click here and choose Create to make your first event.")
                                               : tr("No asset matches."));
    restoreCurrent();
    if (!m_document.selectedAsset() && m_actions.isOnFiles())
        m_actions.setOnFiles(false);
}

void BrowserPanel::restoreCurrent()
{
    if (const AssetPtr asset = m_document.selectedAsset())
        m_view->setCurrentIndex(m_model->indexOf(asset->path));
}

void BrowserPanel::open(const QModelIndex& index)
{
    const AssetPtr asset = m_document.assets().at(m_model->pathOf(index));
    if (asset && asset->kind() == Kind::Script && isOnDisk(m_document, *asset))
        openScript(m_document, *asset);
    else if (asset)
        m_document.openScene(asset->id());
}

void BrowserPanel::fillCreateMenu(QMenu& menu)
{
    menu.setToolTipsVisible(true);
    for (const Type type : {Type::None, Type::Int, Type::Float, Type::Bool, Type::String, Type::Vector2, Type::Vector3,
                            Type::Color, Type::Object, Type::Struct, Type::Any}) {
        const TypeInfo& info = infoOf(type);
        addCreator(menu, qs(info.eventName) + '\t' + qs(info.phrase), "NewEvent",
                   Entry::make(Kind::Event, {}, {{Key::Type, info.eventName}}));
    }
    menu.addSeparator();
    QMenu* variables = menu.addMenu(glyphFor(Kind::Variable, Type::Int).icon(), tr("Variable"));
    for (const Type type :
         {Type::Int, Type::Float, Type::Bool, Type::String, Type::Vector2, Type::Vector3, Type::Color, Type::Object})
        addCreator(*variables, typeLabel(type), "NewVariable",
                   Entry::make(Kind::Variable, {}, {{Key::Type, infoOf(type).name}}));
    addCreator(menu, tr("Runtime Set"), "NewSet", Entry::make(Kind::Set, {}));
    addCreator(menu, tr("State Machine"), "NewMachine", Entry::make(Kind::Machine, {}));
    addCreator(menu, tr("Lua Script"), "NewScript", Entry::make(Kind::Script, {}));
    addCreator(menu, tr("Component List"), "NewComponents", Entry::make(Kind::Declarations, {}));
    addCreator(menu, tr("Scene"), "NewScene", Entry::make(Kind::Scene, {}));
    menu.addSeparator();
    addCreator(menu, tr("Folder"), "NewFolder", Entry());
}

void BrowserPanel::addCreator(QMenu& menu, const QString& text, const QString& suggestion, const Entry& root)
{
    const bool isFolder = root.kind == Kind::Stray;
    const QString title = root.kind == Kind::Variable ? tr("New variable") : tr("New %1").arg(text.section('\t', 0, 0));
    menu.addAction((isFolder ? Glyph{"folder"} : glyphFor(Asset{{}, root})).icon(), text, this,
                   [this, title, suggestion, root] { createAsset(title, suggestion, root); });
}

void BrowserPanel::createAsset(const QString& title, const QString& suggestion, const Entry& root)
{
    const std::string folder = m_model->folderAt(m_view->selectionModel()->selectedIndexes().value(0));
    const auto command = [folder, root](const QString& name) -> Document::Command {
        return [=](Draft& draft) {
            if (root.kind == Kind::Stray)
                createFolder(draft, folder, name.toStdString());
            else if (root.kind == Kind::Script)
                createScript(draft, folder, name.toStdString());
            else
                cuewire::createAsset(draft, folder, name.toStdString(),
                                     root.kind == Kind::Machine ? newMachine(draft.ids) : root);
        };
    };
    const auto create = [this, title, command, folder](const QString& name) {
        m_filter->clear();
        if (!m_document.change(title, command(name)))
            return;
        if (const QModelIndex made = m_model->indexOf(pathIn(folder, name.toStdString())); made.isValid()) {
            m_view->setCurrentIndex(made);
            publishCurrent();
        }
        if (const AssetPtr asset = currentAsset())
            m_document.openScene(asset->id());
        m_view->setFocus();
    };
    const QString free = qs(freeName(m_document.project(), folder, suggestion.toStdString(), root.kind));
    const QPoint at = isVisible() ? m_view->mapToGlobal(QPoint(8, 0)) : QCursor::pos();
    askName(
        *window(), at, title, free,
        [this, command](const QString& name) { return m_document.objectionTo(command(name)); }, create);
}

void BrowserPanel::showMenu(QPoint at)
{
    m_view->setCurrentIndex(m_view->indexAt(at));
    if (m_view->currentIndex().isValid())
        publishCurrent();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillCreateMenu(*menu->addMenu(tr("Create")));
    const AssetPtr asset = currentAsset();
    if (asset && (asset->hasObjects() || asset->kind() == Kind::Machine) && !asset->fault) {
        menu->addAction(tr("Open"), this, [this, asset] { m_document.openScene(asset->id()); });
        if (asset->kind() == Kind::Prefab) {
            menu->addAction(tr("Create Variant"), this, [this, asset] {
                m_document.change(tr("Create Variant"), [&](Draft& draft) { makeVariant(draft, *asset); });
            });
        } else if (asset->kind() == Kind::Scene) {
            menu->addAction(tr("Make Start Scene"), this, [this, asset] {
                m_document.change(tr("Set Start Scene"),
                                  [&](Draft& draft) { draft.set({Id(projectId)}, Key::StartScene, asset->id()); });
            });
        }
    }
    if (m_view->currentIndex().isValid()) {
        menu->addSeparator();
        if (asset)
            menu->addAction(&m_actions.duplicate);
        menu->addActions({&m_actions.rename, &m_actions.remove});
    }
    menu->popup(m_view->viewport()->mapToGlobal(at));
}

void BrowserPanel::duplicateCurrent()
{
    if (const AssetPtr asset = currentAsset(); asset && asset->kind() != Kind::Project)
        m_document.change(tr("Duplicate"), [&](Draft& draft) { duplicateAsset(draft, *asset); });
    else
        Q_EMIT m_document.refused(tr("A folder cannot be duplicated. Duplicate the assets in it."));
}

void BrowserPanel::removeCurrent()
{
    if (const AssetPtr asset = currentAsset())
        deleteWithCare(m_document, *this, asset);
    else if (m_view->currentIndex().isValid())
        deleteFolderWithCare(m_document, *this, std::string(m_model->pathOf(m_view->currentIndex())));
}

} // namespace cuewire::editor
