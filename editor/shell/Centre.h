#pragma once

#include "editor/commands/EditActions.h"
#include "editor/run/Session.h"

#include <QWidget>

class QSplitter;
class QTabBar;

namespace cuewire::editor {

class EditStage;
class WiringPanel;

/// The middle of the window: the wiring graph or the stage. During play the stage also shows beside the graph.
class Centre : public QWidget {
public:
    enum View { Wiring, Stage };

    Centre(Document& document, Session& session, EditActions& actions,
           const std::function<void(QMenu&)>& fillCreateMenu);

    View view() const;
    /// Gives it the focus too.
    void showView(View view);
    WiringPanel& wiring() const { return *m_wiring; }

private:
    void showWhatIsDue();

    Session& m_session;
    QTabBar* m_views;
    QSplitter* m_splitter;
    WiringPanel* m_wiring;
    EditStage* m_stage;
};

} // namespace cuewire::editor
