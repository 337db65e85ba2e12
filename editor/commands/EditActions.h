#pragma once

#include "editor/document/Document.h"

#include <QAction>

class QMenu;

namespace cuewire::editor {

/// The Edit menu's commands, which the panels' own menus share. They work on the selected entries of the open scene,
/// unless the Assets panel has claimed them.
class EditActions : public QObject {
    Q_OBJECT

public:
    explicit EditActions(Document& document);

    QAction cut;
    QAction copy;
    QAction paste;
    QAction duplicate;
    QAction rename;
    QAction remove;
    QAction moveUp;
    QAction moveDown;
    QAction makePrefab;

    /// While a file or folder is what the designer last picked.
    void setOnFiles(bool onFiles);
    bool isOnFiles() const { return m_onFiles; }
    void fillMenu(QMenu& menu);

Q_SIGNALS:
    void renameObjectRequested();
    void renameFileRequested();
    void duplicateFileRequested();
    void removeFileRequested();

private:
    void enableForSelection();
    void copySelection();
    void pasteClipboard();
    void removeSelection();
    void shiftSelection(bool up);

    Document& m_document;
    bool m_onFiles = false;
};

} // namespace cuewire::editor
