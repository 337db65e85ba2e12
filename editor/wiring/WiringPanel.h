#pragma once

#include "editor/canvas/Canvas.h"
#include "editor/commands/EditActions.h"
#include "editor/run/Session.h"
#include "editor/ui/Picker.h"
#include "editor/wiring/Connecting.h"
#include "editor/wiring/Graph.h"
#include "editor/wiring/Positions.h"

class QLineEdit;

namespace cuewire::editor {

/// The wiring graph. This file keeps it in step with the project and the run; Gestures.cpp answers the designer.
class WiringPanel : public QWidget, private CanvasClient {
public:
    /// `fillCreateMenu` adds the kinds of asset to a menu.
    WiringPanel(Document& document, Session& session, EditActions& actions, std::function<void(QMenu&)> fillCreateMenu);
    ~WiringPanel() override;

    void exportPicture();
    void arrangeNodes();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void invalidate();
    void rebuild();
    std::vector<Address> loneObjects() const;
    std::optional<QPointF> placeOfSubject() const;
    void followSelection();
    /// Gives the area of what is selected.
    QRectF markSelection();
    void showActivity();
    void showWireActivity(std::size_t index, bool pulses);
    void declareTools();
    std::vector<PickerItem> scopeItems();
    void setScope(Scope::Range range, const Address& subject);
    /// The selected asset or object, or else what the open scene listens to most.
    Address centreOfInterest() const;
    void arrangeOrPutBack();
    void holdPositions();

    QString objection(const WireDrag& drag, Port target) const override;
    void wireDropped(const WireDrag& drag, Port target, QPointF inDiagram) override;
    void selectionPicked(const std::vector<int>& nodes, const std::vector<int>& wires) override;
    void nodesMoved() override;
    void doubleClicked(int node, QPointF inDiagram) override;
    void menuRequested(int node, int wire, QPointF inDiagram) override;
    Hookup hookupFor(const WireDrag& drag, Port target) const;
    void fillNodeMenu(QMenu& menu, int node);
    void fillWireMenu(QMenu& menu, int wire);
    void takeDrop(const QMimeData& drag, QPointF inWidget);
    QPoint onScreen(QPointF inDiagram) const;

    Document& m_document;
    Session& m_session;
    EditActions& m_actions;
    std::function<void(QMenu&)> m_fillCreateMenu;
    Canvas* m_canvas;
    Box* m_tools;
    QLineEdit* m_filter;

    Scope m_scope;
    /// Its diagram is the canvas's.
    Graph m_graph;
    bool m_isCut = false;
    bool m_isStale = true;
    QTimer m_soon;
    QString m_shownScope;
    Positions m_positions;
    /// Where the next new node goes.
    std::optional<QPointF> m_wish;
    std::vector<QRectF> m_beforeArranging;
    /// Unwired objects and assets that the designer has brought in.
    std::set<Address> m_pinned;
    std::set<Id> m_unfolded;
    /// The selection is the graph's own doing, so the view stays where it is.
    bool m_picking = false;
    bool m_revealsSelection = false;
    /// By each wire's first link.
    std::map<Address, std::uint64_t> m_counted;
};

} // namespace cuewire::editor
