#pragma once

#include "editor/run/Session.h"

#include <QWidget>

namespace cuewire {
class Project;
}

namespace cuewire::editor {

class FlatButton;
class RowTable;
class TraceModel;
class TraceTools;
class WhyPane;

/// The timeline, the tree of causes under it, and the answers to "Why?" beside that.
class TracePanel : public QWidget {
public:
    /// `reveal` is given what a clicked row is about. With a project, it can also open saved traces.
    TracePanel(Session& session, std::function<void(const Address&)> reveal, const Project* project = nullptr);
    /// Asks where, and writes the trace as JSON lines.
    void saveTrace();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeTimeline();
    void followEnd();
    void followState();
    void followShownFrame();
    void chooseRow(int row);
    void showRecord(Seq seq);
    void offerRowMenu(QPoint at);

    Session& m_session;
    std::function<void(const Address&)> m_reveal;
    const Project* m_project;
    TraceModel* m_model;
    RowTable* m_view;
    TraceTools* m_tools;
    WhyPane* m_why;
    FlatButton* m_saveButton;
    bool m_followsEnd = true;
    Seq m_shownStop = 0;
};

} // namespace cuewire::editor
