#include "editor/commands/EditActions.h"

#include "cuewire/edit/LinkEdits.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "editor/commands/Offers.h"
#include "editor/ui/Strings.h"

#include <QMenu>

namespace cuewire::editor {

EditActions::EditActions(Document& document) : m_document(document)
{
    const auto define = [this](QAction& action, const QString& text, const QKeySequence& shortcut,
                               const std::function<void()>& work) {
        action.setText(text);
        action.setShortcut(shortcut);
        connect(&action, &QAction::triggered, this, work);
    };
    define(cut, tr("Cu&t"), QKeySequence::Cut, [this] {
        copySelection();
        removeSelection();
    });
    define(copy, tr("&Copy"), QKeySequence::Copy, [this] { copySelection(); });
    define(paste, tr("&Paste"), QKeySequence::Paste, [this] { pasteClipboard(); });
    define(duplicate, tr("D&uplicate"), QKeySequence("Ctrl+D"), [this] {
        if (m_onFiles)
            return Q_EMIT duplicateFileRequested();
        m_document.change(tr("Duplicate"), [this](Draft& draft) { duplicateEntries(draft, m_document.selection()); });
    });
    define(rename, tr("Re&name"), Qt::Key_F2, [this] {
        if (m_onFiles)
            Q_EMIT renameFileRequested();
        else if (machineAt(m_document.project(), m_document.selection().at(0)))
            Q_EMIT renameStateRequested();
        else
            Q_EMIT renameObjectRequested();
    });
    define(remove, tr("&Delete"), Qt::Key_Delete,
           [this] { m_onFiles ? Q_EMIT removeFileRequested() : removeSelection(); });
    define(moveUp, tr("Move Up"), QKeySequence("Alt+Up"), [this] { shiftSelection(true); });
    define(moveDown, tr("Move Down"), QKeySequence("Alt+Down"), [this] { shiftSelection(false); });
    define(makePrefab, tr("Make Prefab"), {}, [this] {
        const std::string folder = m_document.project().folders().contains("Prefabs") ? "Prefabs" : "";
        m_document.change(tr("Make Prefab"),
                          [&](Draft& draft) { cuewire::makePrefab(draft, m_document.selection().at(0), folder); });
    });

    connect(&document, &Document::selectionChanged, this, [this] {
        const AssetPtr asset = m_document.selectedAsset();
        setOnFiles(asset && asset->kind() != Kind::Project);
    });
    connect(&document, &Document::selectionChanged, this, [this] { m_wireInCode.reset(); });
    enableForSelection();
}

void EditActions::setOnFiles(bool onFiles)
{
    m_onFiles = onFiles;
    enableForSelection();
}

void EditActions::enableForSelection()
{
    const auto& selection = m_document.selection();
    const Entry* first =
        m_onFiles || selection.empty() || selection[0].isAsset() ? nullptr : m_document.project().entry(selection[0]);
    const bool oneObject = first && first->kind == Kind::Object && selection.size() == 1;
    for (QAction* action : {&cut, &copy})
        action->setEnabled(first != nullptr);
    for (QAction* action : {&moveUp, &moveDown})
        action->setEnabled(first && selection.size() == 1);
    for (QAction* action : {&duplicate, &remove})
        action->setEnabled(first || m_onFiles);
    paste.setEnabled(!m_document.clipboard.entries.empty() && !m_onFiles);
    rename.setEnabled(oneObject || m_onFiles || (first && first->kind == Kind::State && selection.size() == 1));
    makePrefab.setEnabled(oneObject && !isInherited(selection[0]));
}

void EditActions::fillMenu(QMenu& menu)
{
    menu.addActions({&cut, &copy, &paste});
    menu.addSeparator();
    menu.addActions({&duplicate, &rename, &remove});
    menu.addSeparator();
    menu.addActions({&moveUp, &moveDown, &makePrefab});
}

void EditActions::fillLinkMenu(QMenu& menu, QWidget& owner)
{
    const auto links = linksAt(m_document.project(), m_document.selection());
    const auto add = [&](const QString& text, const auto& appliesTo, const std::function<void()>& work) {
        menu.addAction(text, &owner, work)->setEnabled(std::ranges::any_of(links, appliesTo));
    };
    const QPoint at = QCursor::pos();
    add(
        tr("Switch O&n"), [](const PlacedLink& each) { return !each.link().enabled; }, [this] { switchLinks(true); });
    add(
        tr("Switch O&ff"), [](const PlacedLink& each) { return each.link().enabled; }, [this] { switchLinks(false); });
    menu.addSeparator();
    add(
        tr("Change &Event Heard…"), [](const PlacedLink& each) { return each.link().listener != noRow; },
        [this, &owner, at] { offerHeardEvent(owner, at); });
    add(
        tr("Change Event &Raised…"), [](const PlacedLink& each) { return each.entry().has(Key::Raise); },
        [this, &owner, at] { offerRaisedEvent(owner, at); });
    add(
        tr("Change Tar&get…"), [](const PlacedLink& each) { return each.entry().has(Key::Target); },
        [this, &owner, at] { offerTarget(owner, at); });
    add(
        tr("Change &Value"), [](const PlacedLink& each) { return each.entry().has(Key::Args); },
        [this] { Q_EMIT changeValueRequested(); });
    menu.addSeparator();
    if (!links.empty())
        menu.addActions({&cut, &copy, &paste, &duplicate, &remove});
}

void EditActions::switchLinks(bool on)
{
    m_document.change(on ? tr("Switch On") : tr("Switch Off"),
                      [&](Draft& draft) { cuewire::switchLinks(draft, m_document.selection(), on); });
}

void EditActions::offerHeardEvent(QWidget& owner, std::optional<QPoint> at)
{
    const auto choose = [this](const Id& event) {
        m_document.change(tr("Change Event"),
                          [&](Draft& draft) { setHeardEvent(draft, m_document.selection(), event); });
    };
    Picker::open(owner, tr("Listen to"), assetItems(m_document, {Kind::Event, Kind::Variable, Kind::Set}, choose), at);
}

void EditActions::offerRaisedEvent(QWidget& owner, std::optional<QPoint> at)
{
    const auto choose = [this](const Id& event) {
        m_document.change(tr("Change Event"),
                          [&](Draft& draft) { setRaisedEvent(draft, m_document.selection(), event); });
    };
    Picker::open(owner, tr("Which event to raise"), assetItems(m_document, {Kind::Event}, choose), at);
}

void EditActions::offerTarget(QWidget& owner, std::optional<QPoint> at)
{
    const auto links = linksAt(m_document.project(), m_document.selection());
    const WiringPtr scene = m_document.scene();
    std::vector<PickerItem> items;
    for (std::uint32_t row = 0; scene && row < scene->objects.size(); ++row) {
        if (std::ranges::none_of(
                links, [&](const PlacedLink& each) { return static_cast<bool>(receiverOn(*scene, row, each.link())); }))
            continue;
        items.push_back(pickerItem(objectTarget(*scene, row), [this, object = scene->addressOf({Kind::Object, row})] {
            m_document.change(tr("Change Target"),
                              [&](Draft& draft) { setTargetObject(draft, m_document.selection(), object); });
        }));
    }
    Picker::open(owner, tr("Who responds"), std::move(items), at);
}

void EditActions::copySelection()
{
    m_document.clipboard = copyEntries(m_document.project(), m_document.selection());
    enableForSelection();
}

void EditActions::pasteClipboard()
{
    const auto objects = m_document.selectedObjects();
    std::vector<Address> places{{m_document.sceneId()}};
    if (const auto& selection = m_document.selection();
        !selection.empty() && machineAt(m_document.project(), selection[0]))
        places = {selection[0]};
    else if (!objects.empty() && m_document.clipboard.kind != Kind::Object)
        places = objects.size() > 1 ? objects : std::vector{m_document.selection()[0]};
    else if (!objects.empty()) // Beside the selection, as in Unity.
        places[0].entry = m_document.project().entry(objects[0])->text(Key::Parent);
    m_document.change(tr("Paste"), [&](Draft& draft) {
        for (const Address& into : places)
            cuewire::paste(draft, m_document.clipboard, into);
    });
}

void EditActions::removeSelection()
{
    const auto holders = m_document.selectedObjects();
    const auto brokenLinks = [this] {
        const WiringPtr scene = m_document.scene();
        return scene ? std::ranges::count_if(scene->links, [](const LinkRow& link) { return link.broken; }) : 0;
    };
    const auto brokenBefore = brokenLinks();
    m_document.change(tr("Delete"), [&](Draft& draft) {
        if (!m_wireInCode)
            removeEntries(draft, m_document.selection());
        else
            stopHearingInCode(draft, m_document.selection(), *m_wireInCode);
        for (const Address& holder : holders)
            draft.show(holder);
    });
    if (const auto broken = brokenLinks() - brokenBefore; broken > 0)
        Q_EMIT m_document.told(
            tr("That broke %1. Mend %2 in Problems, or undo with Ctrl+Z.")
                .arg(qs(counted(static_cast<std::size_t>(broken), "link")), broken == 1 ? tr("it") : tr("them")));
}

void EditActions::shiftSelection(bool up)
{
    m_document.change(up ? tr("Move Up") : tr("Move Down"),
                      [&](Draft& draft) { shift(draft, m_document.selection().at(0), up); });
}

} // namespace cuewire::editor
