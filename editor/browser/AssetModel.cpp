#include "editor/browser/AssetModel.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/schema/Literals.h"
#include "editor/commands/Drags.h"
#include "editor/commands/Offers.h"
#include "editor/ui/Strings.h"

#include <QCollator>
#include <QMimeData>

namespace cuewire::editor {
namespace {

QCollator nameCollator()
{
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    return collator;
}

bool setsAssetKey(const Edit& edit)
{
    const auto* set = std::get_if<SetField>(&edit);
    return set && set->address.isAsset();
}

/// Nothing if a folder comes or goes too.
std::optional<std::set<std::string>> filesTouchedBy(const Edits& edits)
{
    std::set<std::string> paths;
    for (const Edit& edit : edits) {
        if (const auto* added = std::get_if<AddAsset>(&edit))
            paths.insert(added->asset.path);
        else if (const auto* removed = std::get_if<RemoveAsset>(&edit))
            paths.insert(removed->path);
        else if (const auto* moved = std::get_if<MoveAsset>(&edit))
            paths.insert({moved->from, moved->to});
        else if (std::holds_alternative<AddFolder>(edit) || std::holds_alternative<RemoveFolder>(edit))
            return std::nullopt;
    }
    return paths;
}

/// The project's own file is listed only so that its fault can be read.
bool isBrowsed(const Asset& asset)
{
    return asset.kind() != Kind::Project || asset.fault;
}

} // namespace

AssetModel::AssetModel(Document& document, const Session& session, QObject* parent)
    : QAbstractItemModel(parent), m_document(document), m_session(session)
{
    connect(&document, &Document::changed, this, [this](const Edits& edits) {
        follow(edits);
        Q_EMIT looksChanged();
    });
    connect(&document, &Document::sceneOpened, this, &AssetModel::looksChanged);
    connect(&session, &Session::countsChanged, this, &AssetModel::looksChanged);
    connect(&session, &Session::stateChanged, this, &AssetModel::looksChanged);
    rebuild();
}

void AssetModel::setFilter(const QString& filter)
{
    m_filter = searchWords(filter);
    rebuild();
}

std::size_t AssetModel::addItem(const std::string& path, bool isFolder)
{
    if (const auto known = m_byPath.find(path); known != m_byPath.end())
        return known->second;
    const std::size_t parent = addItem(std::string(folderOf(path)), true);
    m_items[parent].children.push_back(m_items.size());
    m_items.push_back({path, isFolder, parent});
    return m_byPath[path] = m_items.size() - 1;
}

void AssetModel::follow(const Edits& edits)
{
    // A few files more or less are not worth sorting thousands again.
    constexpr std::size_t fewFiles = 20;
    const auto paths = filesTouchedBy(edits);
    const auto hasFolder = [this](const std::string& path) { return m_byPath.contains(std::string(folderOf(path))); };
    if (!m_filter.isEmpty() || !paths || paths->size() > fewFiles || !std::ranges::all_of(*paths, hasFolder)) {
        if (touchesFiles(edits) || std::ranges::any_of(edits, setsAssetKey))
            rebuild();
        return;
    }
    const auto isListed = [this](const std::string& path) {
        const AssetPtr asset = m_document.assets().at(path);
        return asset && isBrowsed(*asset);
    };
    for (const std::string& path : *paths) {
        if (m_byPath.contains(path) && !isListed(path))
            removeFile(path);
    }
    for (const std::string& path : *paths) {
        if (!m_byPath.contains(path) && isListed(path))
            insertFile(*m_document.assets().at(path));
    }
}

void AssetModel::numberChildren(std::size_t parent)
{
    int row = 0;
    for (const std::size_t child : m_items[parent].children)
        m_items[child].row = row++;
}

void AssetModel::insertFile(const Asset& asset)
{
    const std::string folder(folderOf(asset.path));
    const std::size_t parent = m_byPath.at(folder);
    const QCollator collator = nameCollator();
    const auto comesBefore = [&](std::size_t sibling) {
        const Item& item = m_items[sibling];
        return item.isFolder || collator.compare(qs(m_document.assets().at(item.path)->name()), qs(asset.name())) <= 0;
    };
    const auto row =
        std::ranges::partition_point(m_items[parent].children, comesBefore) - m_items[parent].children.begin();
    beginInsertRows(indexOf(folder), static_cast<int>(row), static_cast<int>(row));
    m_items[parent].children.insert(m_items[parent].children.begin() + row, m_items.size());
    m_byPath[asset.path] = m_items.size();
    m_items.push_back({asset.path, false, parent});
    numberChildren(parent);
    endInsertRows();
}

/// Its item stays until the next rebuild, so that the others keep their numbers.
void AssetModel::removeFile(const std::string& path)
{
    const Item& item = m_items[m_byPath.at(path)];
    beginRemoveRows(indexOf(m_items[item.parent].path), item.row, item.row);
    m_items[item.parent].children.erase(m_items[item.parent].children.begin() + item.row);
    m_byPath.erase(path);
    numberChildren(item.parent);
    endRemoveRows();
}

void AssetModel::rebuild()
{
    beginResetModel();
    m_items.assign(1, Item());
    m_byPath = {{"", 0}};
    for (const std::string& folder : m_document.project().folders()) {
        if (matchesSearch(qs(fileNameOf(folder)), m_filter))
            addItem(folder, true);
    }
    for (const AssetPtr& asset : m_document.assets().all()) {
        const auto searched = [&] {
            return qs(asset->name()) + ' ' + kindLabel(*asset) + ' ' + qs(asset->root.text(Key::Bus));
        };
        if (isBrowsed(*asset) && (m_filter.isEmpty() || matchesSearch(searched(), m_filter)))
            addItem(asset->path, false);
    }

    const QCollator collator = nameCollator();
    std::vector<QCollatorSortKey> keys;
    keys.reserve(m_items.size());
    for (const Item& item : m_items)
        keys.push_back(
            collator.sortKey(qs(item.isFolder ? fileNameOf(item.path) : m_document.assets().at(item.path)->name())));
    for (std::size_t parent = 0; parent < m_items.size(); ++parent) {
        std::ranges::stable_sort(m_items[parent].children, [&](std::size_t a, std::size_t b) {
            return m_items[a].isFolder != m_items[b].isFolder ? m_items[a].isFolder : keys[a] < keys[b];
        });
        numberChildren(parent);
    }
    endResetModel();
}

std::string AssetModel::folderAt(const QModelIndex& index) const
{
    return isFolder(index) ? pathOf(index) : std::string(folderOf(pathOf(index)));
}

QModelIndex AssetModel::indexOf(const std::string& path) const
{
    const auto found = m_byPath.find(path);
    return found == m_byPath.end() || path.empty() ? QModelIndex()
                                                   : createIndex(m_items[found->second].row, 0, found->second);
}

QModelIndex AssetModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, itemAt(parent).children[row]) : QModelIndex();
}

QModelIndex AssetModel::parent(const QModelIndex& index) const
{
    const std::size_t parent = itemAt(index).parent;
    return parent == 0 ? QModelIndex() : createIndex(m_items[parent].row, 0, parent);
}

int AssetModel::rowCount(const QModelIndex& parent) const
{
    return static_cast<int>(itemAt(parent).children.size());
}

QString AssetModel::detailOf(const Asset& asset) const
{
    if (asset.kind() == Kind::Scene)
        return m_document.assets().settings().text(Key::StartScene) == asset.id() ? tr("start") : QString();
    const auto payload = payloadOf(asset.root);
    if (asset.kind() == Kind::Variable && payload) {
        const QString now = m_session.isPlaying() ? m_session.lastValueOf(asset.id()) : QString();
        return now.isEmpty()
                   ? qs(toQuotedText(toValue(asset.root.data(Key::Initial), *payload).value_or(payload->zero())))
                   : now;
    }
    if (asset.kind() != Kind::Event)
        return {};
    const UseCounts counts = m_document.project().useCounts(asset.id());
    return QString("%1 → %2").arg(counts.raises).arg(counts.hears);
}

RowLook AssetModel::lookOf(const Item& item) const
{
    const AssetPtr asset = item.isFolder ? nullptr : m_document.assets().at(item.path);
    if (!asset)
        return {.text = qs(fileNameOf(item.path)), .glyph = {"folder"}};
    RowLook look{.text = qs(asset->kind() == Kind::Project ? fileNameOf(item.path) : asset->name()),
                 .glyph = glyphFor(*asset),
                 .detail = detailOf(*asset)};
    look.bold = !asset->id().empty() && asset->id() == m_document.sceneId();
    look.tip = asset->fault ? qs(asset->fault->message) : kindLabel(*asset);
    if (asset->kind() == Kind::Event && !asset->fault)
        look.tip += tr(": raised in %1 places and heard in %2")
                        .arg(look.detail.section(' ', 0, 0), look.detail.section(' ', -1));
    if (asset->root.has(Key::Note))
        look.tip += '\n' + qs(asset->root.text(Key::Note));
    if (m_session.isPlaying() && m_session.tally().timesRaised(asset->id()) > 0)
        look.detailTone = Tone::Good;
    const auto& problems = m_document.project().wiring(asset)->problems;
    if (!m_document.assets().find(asset->id()) ||
        std::ranges::any_of(problems, [](const LocatedProblem& each) { return each.problem.isError(); }))
        look.tone = Tone::Bad;
    if (look.tone == Tone::Bad && !asset->fault)
        look.detailGlyph = {"error", Tone::Bad};
    return look;
}

QVariant AssetModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataFor(role, [&] { return lookOf(itemAt(index)); }) : QVariant();
}

bool AssetModel::moveFile(const QString& label, const std::string& path, const std::string& folder,
                          const std::string& name)
{
    return m_document.change(label, [&](Draft& draft) {
        if (const AssetPtr asset = m_document.assets().at(path))
            moveAsset(draft, *asset, folder, name.empty() ? asset->name() : name);
        else if (m_document.project().folders().contains(path))
            moveFolder(draft, path, folder, name.empty() ? fileNameOf(path) : name);
    });
}

bool AssetModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/)
{
    const std::string name = value.toString().trimmed().toStdString();
    if (name.empty() || !index.isValid())
        return false;
    const std::string path = pathOf(index);
    return moveFile(tr("Rename"), path, std::string(folderOf(path)), name);
}

Qt::ItemFlags AssetModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled |
           (isFolder(index) ? Qt::ItemIsDropEnabled : Qt::NoItemFlags);
}

QStringList AssetModel::mimeTypes() const
{
    return {fileMimeType, objectsMimeType};
}

QMimeData* AssetModel::mimeData(const QModelIndexList& indexes) const
{
    return dragOfFile(pathOf(indexes.value(0)), m_document.assets());
}

bool AssetModel::dropMimeData(const QMimeData* drag, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                              const QModelIndex& parent)
{
    const std::string folder = folderAt(parent);
    // After the view has finished with the drop, since the change resets the model.
    if (const auto objects = objectsIn(*drag); !objects.empty()) {
        QTimer::singleShot(0, this, [this, object = objects[0], folder] {
            m_document.change(tr("Make Prefab"), [&](Draft& draft) { makePrefab(draft, object, folder); });
        });
    } else {
        QTimer::singleShot(0, this, [this, path = fileIn(*drag), folder] { moveFile(tr("Move"), path, folder, {}); });
    }
    return true;
}

} // namespace cuewire::editor
