#pragma once

#include "editor/links/LinkList.h"
#include "editor/run/Session.h"

class QMenu;

namespace cuewire::editor {

class Document;
class EditActions;

/// Every link, with how often the run has invoked it.
class LinksPanel : public QWidget {
public:
    using Wirings = std::function<std::vector<WiringPtr>()>;
    /// `reveal` is given a link on Enter or a double click.
    LinksPanel(const Session& session, Wirings wirings, std::function<void(const Address&)> reveal);

    /// Adds to the menu of one link.
    using MenuFiller = std::function<void(QMenu&, const Address& link)>;
    /// Shares the document's selection, and lets the selected links be changed together.
    void enableEditing(Document& document, EditActions& actions, MenuFiller more = {});

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Model;

    void refresh(bool countsChanged);
    void requery(LinkQuery::Show show);
    void chooseWhatToShow();
    void showSummary();
    Address addressAt(int row) const;
    void publishSelection();
    void followSelection(bool scrolls);
    void showMenu(QPoint onScreen);

    const Session& m_session;
    Wirings m_source;
    LinkList m_list;
    Model* m_model;
    RowTable* m_view;
    QLineEdit* m_filter;
    FlatButton* m_showButton;
    FlatButton* m_editButton;
    TextLabel* m_summary;
    Document* m_document = nullptr;
    EditActions* m_actions = nullptr;
    MenuFiller m_more;
    QTimer m_typing;
    bool m_isFollowing = false;
};

} // namespace cuewire::editor
