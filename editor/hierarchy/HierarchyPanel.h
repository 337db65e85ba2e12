#pragma once

#include "editor/commands/EditActions.h"
#include "editor/hierarchy/ObjectModel.h"

namespace cuewire::editor {

class HierarchyPanel : public QWidget {
public:
    HierarchyPanel(Document& document, const Session& session, EditActions& actions);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void publishSelection();
    void followSelection();
    void restoreView();
    void noteExpansion(const QModelIndex& index, bool expanded);
    void showMenu(QPoint at);

    Document& m_document;
    EditActions& m_actions;
    ObjectModel* m_model;
    RowTree* m_view;
    QLineEdit* m_filter;
    /// What the designer has opened or closed. Otherwise prefab instances are closed and all else is open.
    std::map<Address, bool> m_expanded;
    int m_scrolledTo = 0;
    /// The view is being brought in line with the document, so its signals are no news.
    bool m_following = false;
    bool m_mouseIsDown = false;
};

} // namespace cuewire::editor
