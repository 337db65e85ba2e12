#pragma once

#include "editor/document/Document.h"

#include <QAction>
#include <QPoint>

class QMenu;
class QWidget;

namespace cuewire::editor {

/// The Edit menu's commands, which the panels' own menus share. They work on the selected entries,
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
    /// The selected components were picked by their wire in code from this event, and deleting takes only that wire.
    /// It holds until the selection changes.
    void setWireInCode(std::optional<Id> event) { m_wireInCode = std::move(event); }
    void fillMenu(QMenu& menu);

    /// What can be done to the selected links together. Its pickers belong to `owner`.
    void fillLinkMenu(QMenu& menu, QWidget& owner);
    void switchLinks(bool on);
    /// Each asks, below the widget or at a point on the screen, and then changes the selected links.
    void offerHeardEvent(QWidget& owner, std::optional<QPoint> at = {});
    void offerRaisedEvent(QWidget& owner, std::optional<QPoint> at = {});
    void offerTarget(QWidget& owner, std::optional<QPoint> at = {});

Q_SIGNALS:
    void renameObjectRequested();
    void renameStateRequested();
    void renameFileRequested();
    void duplicateFileRequested();
    void removeFileRequested();
    void changeValueRequested();

private:
    void enableForSelection();
    void copySelection();
    void pasteClipboard();
    void removeSelection();
    void shiftSelection(bool up);

    Document& m_document;
    bool m_onFiles = false;
    std::optional<Id> m_wireInCode;
};

} // namespace cuewire::editor
