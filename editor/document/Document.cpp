#include "editor/document/Document.h"

#include "editor/document/Trash.h"

namespace cuewire::editor {
namespace {

/// What there is to see of edits that have been made. For an entry that has gone, that is what held it. Files come
/// last, and so are what is shown: the entries changed along with one only follow from it.
std::vector<Address> changedBy(const Project& project, const Edits& edits, const Edits& inverse)
{
    std::vector<Address> entries;
    std::vector<Address> holders;
    std::vector<Address> files;
    std::set<Address> seen;
    const auto note = [&](const Address& address, std::vector<Address>& among) {
        if (project.entry(address) && seen.insert(address).second)
            (address.isAsset() ? files : among).push_back(address);
    };
    for (const Edit& edit : edits) {
        if (const auto* set = std::get_if<SetField>(&edit))
            note(set->address, entries);
        else if (const auto* moved = std::get_if<MoveEntry>(&edit))
            note(moved->address, entries);
        else if (const auto* inserted = std::get_if<InsertEntry>(&edit))
            note(inserted->parent.sibling(inserted->entry.id), entries);
        else if (const auto* added = std::get_if<AddAsset>(&edit))
            note(added->asset.address(), entries);
        else if (const auto* file = std::get_if<MoveAsset>(&edit); file && project.assets().at(file->to))
            note(project.assets().at(file->to)->address(), entries);
    }
    for (const Edit& edit : inverse) {
        if (const auto* removed = std::get_if<InsertEntry>(&edit); removed && !removed->parent.isAsset())
            note(removed->parent, holders);
    }
    std::vector<Address> changed = entries.empty() ? holders : entries;
    changed.insert(changed.end(), files.begin(), files.end());
    return changed;
}

/// The page of the inspector that shows it. An instance keeps the changes to all its parts.
Address pageOf(const Project& project, const Address& address)
{
    const WiringPtr wiring = address.isAsset() ? nullptr : project.wiring(address.asset);
    const Node node = wiring ? wiring->find(address.entry) : Node();
    if (node && wiring->isMachine())
        return node.kind == Kind::Link ? parentOf(*wiring, node) : address;
    return node ? instanceOf(wiring->addressOf({Kind::Object, wiring->objectOf(node)})) : address;
}

bool showsAnyOf(const Project& project, const std::vector<Address>& selection, const std::vector<Address>& changed)
{
    std::set<Address> pages;
    for (const Address& address : selection)
        pages.insert(pageOf(project, address));
    return std::ranges::any_of(changed, [&](const Address& each) { return pages.contains(pageOf(project, each)); });
}

Draft draftOf(const Document::Command& command, const Project& project, IdMaker& ids)
{
    Draft draft(project, ids);
    // Windows and macOS ignore the case of every letter, and macOS also how an accent is encoded.
    draft.foldPath = [](std::string_view path) {
        if (std::ranges::all_of(path, [](unsigned char byte) { return byte < 0x80; }))
            return lowerAscii(path);
        return QString::fromUtf8(path.data(), std::ssize(path))
            .normalized(QString::NormalizationForm_D)
            .toCaseFolded()
            .toStdString();
    };
    command(draft);
    return draft;
}

} // namespace

/// Holds the edits that would turn the project the other way. They are already applied when it is pushed.
class Document::UndoStep final : public QUndoCommand {
public:
    UndoStep(Document& document, const Change& change, Edits inverse)
        : QUndoCommand(QString::fromStdString(change.label)), m_document(document), m_edits(std::move(inverse)),
          m_before(document.m_selection), m_after(change.subjects.empty() ? m_before : change.subjects)
    {
    }

    void undo() override
    {
        if (catchUp(m_document.m_undoStack.index() - 2))
            turn(m_before, Document::tr("Undid %1 in %2."));
    }
    void redo() override
    {
        if (!std::exchange(m_justMade, false) && catchUp(m_document.m_undoStack.index() + 1))
            turn(m_after, Document::tr("Redid %1 in %2."));
    }

    /// Tells the step at that place, if there is one, what the project was when its edits still fitted.
    static void expect(const QUndoStack& stack, int index, const Assets& assets)
    {
        const auto* step = static_cast<const UndoStep*>(stack.command(index));
        if (step && !step->m_expected)
            step->m_expected = std::make_unique<Assets>(assets);
    }

private:
    /// After a reload, fits the edits to the project as it is now. That passes the need on to the next step.
    bool catchUp(int next)
    {
        const std::unique_ptr<Assets> expected = std::move(m_expected);
        if (!expected)
            return true;
        auto carried = carryOver(m_edits, *expected, m_document.m_project);
        expect(m_document.m_undoStack, next, *expected);
        QMetaObject::invokeMethod(&m_document, &Document::compareWithDisk, Qt::QueuedConnection);
        m_isCarriedOver = true;
        m_edits = carried ? std::move(*carried) : Edits();
        if (!carried)
            Q_EMIT m_document.refused(
                Document::tr("%1 is passed over: the same thing has since changed on disk.").arg(text()));
        return carried.has_value();
    }

    void turn(const std::vector<Address>& subjects, const QString& notice)
    {
        auto inverse = applyEdits(m_document.m_project, m_edits);
        if (!inverse) {
            // The stack has moved though the project has not, so none of its steps can be trusted.
            QMetaObject::invokeMethod(
                &m_document,
                [&stack = m_document.m_undoStack] {
                    stack.clear();
                    stack.resetClean();
                },
                Qt::QueuedConnection);
            return Q_EMIT m_document.refused(QString::fromStdString(inverse.error().reason));
        }
        const Project& project = m_document.m_project;
        const Edits made = std::exchange(m_edits, std::move(*inverse));
        // Edits that were carried over replace whole files, which says nothing of what to show.
        const auto changed = m_isCarriedOver ? std::vector<Address>() : changedBy(project, made, m_edits);
        const Id sceneBefore = m_document.m_sceneId;
        m_document.announce(made, changed.empty() || showsAnyOf(project, subjects, changed) ? subjects : changed);
        // An object that has gone leaves only its scene to show.
        if (const auto* gone =
                changed.empty() && !m_edits.empty() ? std::get_if<InsertEntry>(&m_edits.front()) : nullptr)
            m_document.openScene(gone->parent.asset);
        if (const WiringPtr scene = m_document.scene(); scene && m_document.m_sceneId != sceneBefore)
            Q_EMIT m_document.told(notice.arg(text(), QString::fromStdString(std::string(scene->asset->name()))));
        Q_EMIT m_document.revealed(changed);
    }

    Document& m_document;
    Edits m_edits;
    std::vector<Address> m_before;
    std::vector<Address> m_after;
    bool m_justMade = true;
    bool m_isCarriedOver = false;
    /// The stack hands out its steps as const.
    mutable std::unique_ptr<Assets> m_expected;
};

Document::Document(const Registry& registry, ProjectFolder folder, Project project, bool isCopy)
    : m_registry(registry), m_folder(std::move(folder)), m_project(std::move(project)), m_isCopy(isCopy),
      m_sceneId(anyScene())
{
}

QString Document::name() const
{
    const std::string_view given = assets().settings().text(Key::Name);
    return QString::fromStdString(given.empty() ? toUtf8(root().filename()) : std::string(given));
}

bool Document::change(const QString& label, const Command& command)
{
    const auto change = draftOf(command, m_project, m_ids).finish(label.toStdString());
    auto inverse = change ? applyEdits(m_project, change->edits) : change.error();
    if (!inverse) {
        Q_EMIT refused(QString::fromStdString(inverse.error().reason));
        return false;
    }
    if (inverse->empty())
        return true;
    m_undoStack.push(new UndoStep(*this, *change, std::move(*inverse)));
    announce(change->edits, change->subjects);
    if (!change->notice.empty())
        Q_EMIT told(QString::fromStdString(change->notice));
    return true;
}

QString Document::objectionTo(const Command& command)
{
    const auto change = draftOf(command, m_project, m_ids).finish({});
    return change ? QString() : QString::fromStdString(change.error().reason);
}

void Document::announce(const Edits& edits, const std::vector<Address>& subjects)
{
    const auto exists = [this](const Address& address) { return m_project.entry(address) != nullptr; };
    const bool sceneHasGone = !assets().find(m_sceneId);
    if (sceneHasGone)
        m_sceneId = anyScene();
    Q_EMIT changed(edits);
    if (sceneHasGone)
        Q_EMIT sceneOpened();

    std::vector<Address> shown;
    // A change that makes a file and an entry, as making a prefab does, shows the last.
    std::ranges::copy_if(subjects, std::back_inserter(shown), [&](const Address& each) {
        return exists(each) && (each.asset == subjects.back().asset || (!each.isAsset() && !subjects.back().isAsset()));
    });
    if (shown.empty())
        std::ranges::copy_if(m_selection, std::back_inserter(shown), exists);
    if (!shown.empty() || !m_selection.empty())
        select(std::move(shown));
}

void Document::keepStepsFor(const Assets& assets)
{
    for (const int next : {m_undoStack.index() - 1, m_undoStack.index()})
        UndoStep::expect(m_undoStack, next, assets);
}

Id Document::anyScene() const
{
    if (const auto start = assets().startScene(); start && assets().find((*start)->id()))
        return (*start)->id();
    for (const AssetPtr& scene : assets().ofKind({Kind::Scene})) {
        if (assets().find(scene->id()))
            return scene->id();
    }
    return {};
}

Result<std::monostate, SaveRefusal> Document::save(bool overwrite)
{
    if (m_isCopy)
        return SaveRefusal{"This copy has no folder yet."};
    reload();
    Q_EMIT aboutToSave();
    auto result = m_folder.save(m_project, overwrite, trashUnlessMoved(root(), assets()));
    if (result) {
        m_undoStack.setClean();
        Q_EMIT saved();
    }
    return result;
}

Result<> Document::saveAs(const std::filesystem::path& root)
{
    auto result = m_folder.saveAs(m_project, root);
    if (result) {
        m_isCopy = false;
        // They were the old folder's.
        if (!std::exchange(m_diskProblems, {}).empty())
            Q_EMIT diskProblemsChanged();
        m_undoStack.setClean();
        Q_EMIT saved();
    }
    return result;
}

void Document::openScene(const Id& id)
{
    const AssetPtr asset = assets().find(id);
    if (asset && asset->kind() == Kind::Machine && !asset->fault)
        return Q_EMIT machineOpened(id);
    if (!asset || !asset->hasObjects() || id == m_sceneId)
        return;
    m_sceneId = id;
    Q_EMIT sceneOpened();
    if (!m_selection.empty() && !m_selection[0].isAsset() && m_selection[0].asset != id)
        select({});
}

void Document::select(std::vector<Address> addresses)
{
    std::ranges::stable_partition(addresses, [this](const Address& address) { return address.asset == m_sceneId; });
    if (addresses == m_selection && m_selectedFile.empty())
        return;
    m_selection = std::move(addresses);
    m_selectedFile.clear();
    if (!m_selection.empty() && !m_selection[0].isAsset())
        openScene(Id(m_selection[0].asset));
    Q_EMIT selectionChanged();
}

void Document::selectFile(const std::string& path)
{
    if (const AssetPtr asset = assets().at(path); asset && assets().find(asset->id()))
        return select({asset->address()});
    m_selection.clear();
    m_selectedFile = path;
    Q_EMIT selectionChanged();
}

AssetPtr Document::selectedAsset() const
{
    if (m_selection.size() == 1 && m_selection[0].isAsset())
        return assets().find(m_selection[0].asset);
    return assets().at(m_selectedFile);
}

std::vector<Address> Document::selectedObjects() const
{
    std::vector<Address> objects;
    std::set<std::uint32_t> seen;
    const WiringPtr wiring = scene();
    for (const Address& address : m_selection) {
        const Node node =
            wiring && !address.isAsset() && address.asset == m_sceneId ? wiring->find(address.entry) : Node();
        if (!node || !seen.insert(wiring->objectOf(node)).second)
            continue;
        // The address of an object with no id would be its scene's.
        if (Address object = wiring->addressOf({Kind::Object, wiring->objectOf(node)}); !object.isAsset())
            objects.push_back(std::move(object));
    }
    return objects;
}

bool touchesFiles(const Edits& edits)
{
    const auto isOfEntries = [](const auto& edit) { return requires { edit.address; } || requires { edit.entry; }; };
    return !std::ranges::all_of(edits, [&](const Edit& edit) { return std::visit(isOfEntries, edit); });
}

} // namespace cuewire::editor
