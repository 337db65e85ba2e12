#pragma once

#include "editor/commands/EditActions.h"
#include "editor/run/Session.h"

#include <QWidget>

class QSplitter;
class QTabBar;

namespace cuewire::editor {

class EditStage;
class MachinePanel;
class WiringPanel;

/// The middle of the window: the wiring graph, the stage or a state machine. During play the stage also shows beside
/// the others.
class Centre : public QWidget {
public:
    enum View { Wiring, Stage, Machine };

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
    MachinePanel* m_machine;
    EditStage* m_stage;
};

} // namespace cuewire::editor
