#pragma once

#include "editor/commands/EditActions.h"
#include "editor/run/Session.h"

#include <QWidget>

class QBoxLayout;
class QDockWidget;
class QTabBar;

namespace cuewire::editor {

class EditStage;
class MachinePanel;
class WiringPanel;

/// The middle of the window: the wiring graph, the stage or a state machine. During play, the stage shows in a
/// dock while it is not here.
class Centre : public QWidget {
public:
    enum View { Wiring, Stage, Machine };

    Centre(Document& document, Session& session, EditActions& actions,
           const std::function<void(QMenu&)>& fillCreateMenu, QDockWidget& stageDock);

    View view() const;
    /// Gives it the focus too.
    void showView(View view);
    WiringPanel& wiring() const { return *m_wiring; }
    MachinePanel& machine() const { return *m_machine; }
    void showWhatIsDue();

private:
    Session& m_session;
    QTabBar* m_views;
    QDockWidget& m_stageDock;
    QBoxLayout* m_column;
    WiringPanel* m_wiring;
    MachinePanel* m_machine;
    EditStage* m_stage;
};

} // namespace cuewire::editor
