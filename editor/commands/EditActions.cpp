#include "editor/commands/EditActions.h"

#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"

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
    define(rename, tr("Re&name"), Qt::Key_F2,
           [this] { m_onFiles ? Q_EMIT renameFileRequested() : Q_EMIT renameObjectRequested(); });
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
    rename.setEnabled(oneObject || m_onFiles);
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

void EditActions::copySelection()
{
    m_document.clipboard = copyEntries(m_document.project(), m_document.selection());
    enableForSelection();
}

void EditActions::pasteClipboard()
{
    const auto objects = m_document.selectedObjects();
    Address into{m_document.sceneId()};
    if (!objects.empty() && m_document.clipboard.kind != Kind::Object)
        into = m_document.selection()[0];
    else if (!objects.empty()) // Beside the selection, as in Unity.
        into.entry = m_document.project().entry(objects[0])->text(Key::Parent);
    m_document.change(tr("Paste"), [&](Draft& draft) { cuewire::paste(draft, m_document.clipboard, into); });
}

void EditActions::removeSelection()
{
    const auto holders = m_document.selectedObjects();
    m_document.change(tr("Delete"), [&](Draft& draft) {
        removeEntries(draft, m_document.selection());
        for (const Address& holder : holders)
            draft.show(holder);
    });
}

void EditActions::shiftSelection(bool up)
{
    m_document.change(up ? tr("Move Up") : tr("Move Down"),
                      [&](Draft& draft) { shift(draft, m_document.selection().at(0), up); });
}

} // namespace cuewire::editor
