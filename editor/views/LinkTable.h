#pragma once

#include "editor/run/Session.h"
#include "editor/views/LinkList.h"

namespace cuewire::editor {

/// Every link, with how often the run has invoked it.
class LinkTable : public QWidget {
public:
    using Wirings = std::function<std::vector<WiringPtr>()>;
    /// Is given a link on Enter or a double click.
    using Reveal = std::function<void(const Address&)>;
    LinkTable(const Session& session, Wirings wirings, Reveal reveal = {});

protected:
    void showEvent(QShowEvent* event) override;
    void refresh(bool countsChanged);
    /// Rows may now stand for other links.
    virtual void rowsReassigned() {}

    void addTool(QWidget& tool);
    RowTable& view() { return *m_view; }
    LinkList& list() { return m_list; }
    Address addressAt(int row) const;
    /// While rows come and go, the view changes its selection by itself.
    bool isResizing() const { return m_isResizing; }

private:
    class Model;

    void requery(LinkQuery::Show show);
    void chooseWhatToShow();
    void showSummary();

    const Session& m_session;
    Wirings m_source;
    LinkList m_list;
    Model* m_model;
    RowTable* m_view;
    QLineEdit* m_filter;
    FlatButton* m_showButton;
    TextLabel* m_summary;
    QTimer m_typing;
    bool m_isResizing = false;
};

} // namespace cuewire::editor
