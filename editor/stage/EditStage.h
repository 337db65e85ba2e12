#pragma once

#include "editor/commands/EditActions.h"
#include "editor/stage/Sketch.h"
#include "editor/views/StageView.h"

namespace cuewire::editor {

/// The editor's stage. It shows the run while there is one; otherwise objects are selected, moved and wired on it.
class EditStage : public StageView {
public:
    EditStage(Document& document, Session& session, EditActions& actions);
    void resetView();

protected:
    QTransform camera() const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Press, Move, Band, Pan };

    const Sketch::Item* itemAt(QPointF inWidget, bool selectedOnly = false);
    void click(QPointF at, bool adding);
    void selectInBand(bool adding);
    void moveSelection(Vector2 by);
    void showMenu(QPointF at);
    void paintGrid(QPainter& painter) const;
    void paintOverlay(QPainter& painter, const Sketch::Item& item);

    Document& m_document;
    EditActions& m_actions;
    Sketch m_sketch;
    /// On top of the fitted view.
    QTransform m_panAndZoom;

    Gesture m_gesture = Gesture::None;
    QPointF m_pressedAt;
    QPointF m_pointer;
    /// Shown while dragging. The project changes once, on release.
    Vector2 m_dragged;
    Id m_dropTarget;
};

} // namespace cuewire::editor
