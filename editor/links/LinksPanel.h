#pragma once

#include "editor/commands/EditActions.h"
#include "editor/views/LinkTable.h"

class QMenu;

namespace cuewire::editor {

/// The table of links in the editor. It shares the document's selection, and changes the selected links together.
class LinksPanel : public LinkTable {
public:
    /// Adds to the menu of one link.
    using MenuFiller = std::function<void(QMenu&, const Address& link)>;
    LinksPanel(Document& document, const Session& session, EditActions& actions, Reveal reveal, MenuFiller more);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void rowsReassigned() override { followSelection(false); }

private:
    void publishSelection();
    void followSelection(bool scrolls);
    void showMenu(QPoint onScreen);

    Document& m_document;
    EditActions& m_actions;
    MenuFiller m_more;
    FlatButton* m_editButton;
    bool m_isFollowing = false;
};

} // namespace cuewire::editor
