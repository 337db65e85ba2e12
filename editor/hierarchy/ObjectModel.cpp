#include "editor/hierarchy/ObjectModel.h"

#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/Drags.h"
#include "editor/document/Placement.h"
#include "editor/playing/Raising.h"
#include "editor/ui/Strings.h"

#include <QMimeData>

namespace cuewire::editor {
namespace {

bool haveSameObjects(const Wiring& a, const Wiring& b)
{
    return a.asset->id() == b.asset->id() &&
           std::ranges::equal(a.objects, b.objects, [](const ObjectRow& x, const ObjectRow& y) {
               return x.parent == y.parent && x.entry->id == y.entry->id;
           });
}

QString searchedText(const ObjectRow& object)
{
    QString text = qs(objectName(*object.entry));
    for (const Entry& component : object.entry->children)
        text += ' ' + qs(component.text(Key::Type));
    return text;
}

} // namespace

ObjectModel::ObjectModel(Document& document, const Session& session, QObject* parent)
    : QAbstractItemModel(parent), m_document(document), m_session(session), m_children(1)
{
    connect(&document, &Document::changed, this, &ObjectModel::follow);
    connect(&document, &Document::sceneOpened, this, &ObjectModel::follow);
    connect(&session, &Session::countsChanged, this, &ObjectModel::looksChanged);
    connect(&session, &Session::stateChanged, this, &ObjectModel::looksChanged);
    follow();
}

void ObjectModel::setFilter(const QString& filter)
{
    m_filter = searchWords(filter);
    rebuild();
}

void ObjectModel::follow()
{
    const WiringPtr now = m_document.scene();
    if (now == m_wiring)
        return;
    m_troubled.clear();
    for (const LocatedProblem& located : now ? now->problems : std::span<const LocatedProblem>()) {
        if (located.problem.isError())
            m_troubled.insert(now->objectOf(now->find(located.problem.address.entry)));
    }
    if (!now || !m_wiring || !m_filter.isEmpty() || !haveSameObjects(*now, *m_wiring))
        return rebuild();
    m_wiring = now;
    Q_EMIT looksChanged();
}

void ObjectModel::rebuild()
{
    beginResetModel();
    m_wiring = m_document.scene();
    const std::uint32_t count = m_wiring ? nextRow(m_wiring->objects) : 0;
    std::vector<bool> shows(count + 1, m_filter.isEmpty());
    for (std::uint32_t row = m_filter.isEmpty() ? 0 : count; row-- > 0;) {
        if (shows[row] || matchesSearch(searchedText(m_wiring->objects[row]), m_filter))
            shows[row] = shows[std::min(m_wiring->objects[row].parent, count)] = true;
    }
    m_children.assign(count + 1, {});
    m_places.assign(count, -1);
    for (std::uint32_t row = 0; row < count; ++row) {
        if (!shows[row])
            continue;
        auto& siblings = m_children[std::min(m_wiring->objects[row].parent, count)];
        m_places[row] = static_cast<int>(siblings.size());
        siblings.push_back(row);
    }
    endResetModel();
}

const std::vector<std::uint32_t>& ObjectModel::childrenOf(const QModelIndex& index) const
{
    return index.isValid() ? m_children[index.internalId()] : m_children.back();
}

Address ObjectModel::addressOf(const QModelIndex& index) const
{
    return index.isValid() ? m_wiring->addressOf({Kind::Object, static_cast<std::uint32_t>(index.internalId())})
                           : Address{m_document.sceneId()};
}

QModelIndex ObjectModel::indexOf(const Address& object) const
{
    const Node node = m_wiring && object.asset == m_wiring->asset->id() ? m_wiring->find(object.entry) : Node();
    return node.kind == Kind::Object && m_places[node.row] >= 0 ? createIndex(m_places[node.row], 0, node.row)
                                                                : QModelIndex();
}

QModelIndex ObjectModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, childrenOf(parent)[row]) : QModelIndex();
}

QModelIndex ObjectModel::parent(const QModelIndex& index) const
{
    const std::uint32_t parent = index.isValid() ? m_wiring->objects[index.internalId()].parent : noRow;
    return parent == noRow ? QModelIndex() : createIndex(m_places[parent], 0, parent);
}

int ObjectModel::rowCount(const QModelIndex& parent) const
{
    return static_cast<int>(childrenOf(parent).size());
}

void ObjectModel::addBadge(RowLook& look, std::uint32_t row) const
{
    const auto links = std::ranges::equal_range(m_wiring->links, row, {}, &LinkRow::object);
    if (m_troubled.contains(row)) {
        look.detailGlyph = {"error", Tone::Bad};
        look.tip += tr("\nIt has errors; see Problems.");
        return;
    }
    for (const std::uint32_t component : m_wiring->objects[row].components.indices()) {
        if (const MachineRow* machine = m_wiring->machineAt(component)) {
            look.detailGlyph = glyphFor(Kind::Machine);
            look.tip += tr("\nIt runs %1.").arg(qs(machineName(*m_wiring, *machine)));
        }
    }
    if (links.empty())
        return;
    std::uint64_t invoked = 0;
    for (const LinkRow& link : m_session.isPlaying() ? links : decltype(links)())
        invoked += m_session.tally().countOf({m_wiring->asset->id(), link.entry->id}).value_or(LinkCount()).invoked;
    const LinkRow& first = links.front();
    look.detailGlyph = invoked > 0
                           ? Glyph{"check", Tone::Good}
                           : Glyph{"payload-none", toneOf(m_wiring->payloadFor(first).value_or(Type::None).type())};
    look.detail = invoked > 0 ? timesText(invoked) : QString::number(links.size());
    look.detailTone = invoked > 0 ? Tone::Good : Tone::Muted;
    for (const LinkRow& link : links | std::views::take(8))
        look.tip += '\n' + qs(triggerText(*m_wiring, link) + " → " + responseText(*m_wiring, *link.entry));
}

RowLook ObjectModel::lookOf(std::uint32_t row) const
{
    const Entry& entry = *m_wiring->objects[row].entry;
    RowLook look{.text = qs(cuewire::objectName(entry)),
                 .glyph = glyphFor(entry.has(Key::Prefab) ? Kind::Prefab : Kind::Object)};
    look.tip = look.text;
    if (entry.origin != 0 || entry.has(Key::Prefab))
        look.tone = look.glyph.tone = Tone::Accent;
    for (std::uint32_t above = row; above != noRow && look.tone != Tone::Muted;
         above = m_wiring->objects[above].parent) {
        if (!m_wiring->objects[above].entry->flag(Key::Active)) {
            look.tone = Tone::Muted;
            look.tip += tr(" (starts inactive)");
            look.italic = true;
        }
    }
    addBadge(look, row);
    return look;
}

QVariant ObjectModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataFor(role, [&] { return lookOf(static_cast<std::uint32_t>(index.internalId())); })
                           : QVariant();
}

bool ObjectModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/)
{
    const std::string name = value.toString().trimmed().toStdString();
    return index.isValid() && !name.empty() &&
           m_document.change(tr("Rename"), [&](Draft& draft) { draft.set(addressOf(index), Key::Name, name); });
}

Qt::ItemFlags ObjectModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    if (indexOf(addressOf(index)) != index)
        return Qt::ItemIsEnabled;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled |
           Qt::ItemIsDropEnabled;
}

QStringList ObjectModel::mimeTypes() const
{
    return {objectsMimeType, fileMimeType};
}

QMimeData* ObjectModel::mimeData(const QModelIndexList& indexes) const
{
    std::vector<Address> objects;
    for (const QModelIndex& index : indexes)
        objects.push_back(addressOf(index));
    return dragOfObjects(objects);
}

bool ObjectModel::canDropMimeData(const QMimeData* drag, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                                  const QModelIndex& parent) const
{
    const AssetPtr asset = droppableAssetIn(*drag, m_document);
    return drag->hasFormat(objectsMimeType) || (asset && (asset->kind() == Kind::Prefab || parent.isValid()));
}

bool ObjectModel::dropMimeData(const QMimeData* drag, Qt::DropAction /*action*/, int row, int /*column*/,
                               const QModelIndex& parent)
{
    const Address into = addressOf(parent);
    const Id before = row >= 0 && row < rowCount(parent) ? addressOf(index(row, 0, parent)).entry : Id();
    // After the view has finished with the drop, since the change resets the model.
    QTimer::singleShot(
        0, this, [this, into, before, objects = objectsIn(*drag), asset = droppableAssetIn(*drag, m_document)] {
            if (!asset)
                m_document.change(tr("Move in Hierarchy"),
                                  [&](Draft& draft) { reparentInPlace(draft, m_document, objects, into, before); });
            else if (asset->kind() == Kind::Prefab)
                m_document.change(tr("Add Prefab"), [&](Draft& draft) { addInstance(draft, into, *asset); });
            else
                Q_EMIT heardDropped(into, asset);
        });
    return true;
}

} // namespace cuewire::editor
