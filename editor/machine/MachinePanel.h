#pragma once

#include "editor/commands/EditActions.h"
#include "editor/machine/ChartView.h"
#include "editor/run/Session.h"
#include "editor/ui/Box.h"

#include <QTimer>

namespace cuewire::editor {

/// One state machine as a chart. This file keeps it in step with the project and the run; Drawing.cpp answers the
/// designer.
class MachinePanel : public QWidget, private ChartClient {
public:
    MachinePanel(Document& document, Session& session, EditActions& actions);

    /// Null while the project has none.
    AssetPtr machine() const { return m_document.assets().find(m_machineId); }
    /// Is told when another machine is shown, or this one may have been renamed.
    std::function<void()> onMachineChanged;
    void arrangeStates();
    void exportPicture();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showMachine(const Id& id);
    void invalidate();
    void rebuild();
    void followSelection();
    std::vector<Id> selectedIds() const;
    void showActivity();
    void declareTools();
    void declareInstancePicker(Box& tools);

    void picked(const std::vector<Id>& ids) override;
    void statesDropped(QPointF by, std::optional<int> parent) override;
    void arrowDropped(const ArrowDrag& drag, int state, QPointF at) override;
    void doubleClicked(const ChartHit& hit, QPointF at) override;
    void menuRequested(const ChartHit& hit, QPointF at) override;

    /// The machine's own for -1.
    Address addressOf(int state) const;
    QPoint onScreen(QPointF inChart) const;
    /// Writes down where the chart has put each state, so that an edit moves nothing else.
    Document::Command pinning(const Statechart& chart) const;
    /// Adds a state with its middle at that point, in whatever is there.
    std::function<Address(Draft&, const std::string& name)> stateMaker(QPointF at, StateKind kind) const;
    void askForState(QPointF at, StateKind kind = StateKind::Plain);
    void renameState(int state);
    void editName(const QRectF& inChart, const QString& name, const std::function<void(const std::string&)>& accept);
    void offerGlobalTransition(QWidget& anchor);
    void fillStateMenu(QMenu& menu, int state, QPointF at);

    Document& m_document;
    Session& m_session;
    EditActions& m_actions;
    ChartView* m_view;
    Box* m_tools;
    Id m_machineId;
    Id m_fittedId;
    bool m_isStale = true;
    QTimer m_soon;
    /// The selection is the chart's own doing, so the view stays where it is.
    bool m_picking = false;
    bool m_revealsSelection = false;
};

} // namespace cuewire::editor
