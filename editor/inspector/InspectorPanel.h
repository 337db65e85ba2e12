#pragma once

#include "editor/inspector/Page.h"

#include <QScrollArea>

namespace cuewire::editor {

/// Shows and edits whatever is selected.
class InspectorPanel : public QScrollArea {
public:
    InspectorPanel(Document& document, Session& session, EditActions& actions);
    /// Opens the picker, if any object is selected.
    void addComponent();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    /// An object that has wiring first shows with its other components folded, so that the wiring is in view.
    void foldForSelection(const Wiring& scene);
    // Qualified, since a QFrame has a Box of its own.
    void declarePage(editor::Box& box);
    /// Once the page has been laid out: brings a newly selected card into view, and moves the focus as asked.
    void settle();
    void scrollToSelection();
    void flashChanges(QWidget& page);
    void unfold(const Wiring& scene, const Address& address);

    Page m_page;
    editor::Box* m_box;
    QTimer m_soon;
    bool m_selectionIsNew = false;
    QString m_pageKey;
    /// What an undo or a redo has changed, until it has been flashed.
    std::vector<Address> m_changed;
};

} // namespace cuewire::editor
