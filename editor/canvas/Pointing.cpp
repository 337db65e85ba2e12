#include "editor/canvas/Viewport.h"
#include "editor/ui/Input.h"
#include "editor/ui/Strings.h"

#include <QToolTip>
#include <QWheelEvent>

namespace cuewire::editor {

bool Viewport::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const QPoint at = static_cast<QHelpEvent*>(event)->pos();
    QToolTip::showText(mapToGlobal(at), plainTip(tipAt(at)), this, QRect(at - QPoint(8, 8), QSize(16, 16)));
    return true;
}

void Viewport::beginJoin(QPointF inDiagram)
{
    m_gesture = Gesture::Join;
    m_pressedInDiagram = inDiagram;
    m_pointer = mapFromGlobal(QCursor::pos());
    setFocus();
    update();
}

void Viewport::callOffGesture()
{
    if (std::exchange(m_gesture, Gesture::None) == Gesture::Move)
        moveHeld(-m_movedInDiagram);
    update();
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (m_gesture == Gesture::Join && event->button() == Qt::LeftButton)
        return;
    callOffGesture();
    m_pressedInDiagram = toDiagram(m_pointer);
    m_gesture = minimapBox().contains(m_pointer) ? Gesture::Minimap : Gesture::Press;
    if (m_gesture == Gesture::Minimap)
        lookAtMinimap(m_pointer);
}

void Viewport::beginDrag(const QMouseEvent& event)
{
    holdView();
    m_movedInDiagram = {};
    const bool pans = !event.buttons().testFlag(Qt::LeftButton) || event.modifiers().testFlag(Qt::AltModifier);
    m_gesture = pans ? Gesture::Pan : grab();
    if (m_gesture == Gesture::Join)
        m_edgePanning.start();
}

void Viewport::panNearEdges()
{
    if (m_gesture != Gesture::Join)
        return m_edgePanning.stop();
    const auto push = [](double at, int size) {
        return std::clamp(at < 12 ? 12 - at : std::min(0.0, size - 12 - at), -30.0, 30.0);
    };
    if (const QPointF by(push(m_pointer.x(), width()), push(m_pointer.y(), height())); !by.isNull())
        panBy(by);
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    constexpr double leastDrag = 5;
    if (m_gesture == Gesture::Press) {
        if ((event->position() - m_pointer).manhattanLength() < leastDrag)
            return;
        beginDrag(*event);
    }
    const QPointF moved = event->position() - std::exchange(m_pointer, event->position());
    if (m_gesture == Gesture::None)
        return hover();
    if (m_gesture == Gesture::Pan) {
        panBy(moved);
    } else if (m_gesture == Gesture::Minimap) {
        lookAtMinimap(m_pointer);
    } else if (m_gesture == Gesture::Move) {
        m_movedInDiagram += moved / m_zoom;
        moveHeld(moved / m_zoom);
    }
    update();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    const Gesture ended = std::exchange(m_gesture, Gesture::None);
    const bool adding = extendsSelection(*event);
    update();
    if (ended == Gesture::Move)
        dropHeld(m_movedInDiagram);
    else if (ended == Gesture::Band)
        pickIn(QRectF(m_pressedInDiagram, toDiagram(m_pointer)).normalized(), adding);
    else if (ended == Gesture::Join && rect().contains(m_pointer.toPoint()))
        dropJoin();
    else if (ended == Gesture::Press && event->button() == Qt::LeftButton)
        pickAt(pressedAt(), adding);
    else if (ended == Gesture::Press && event->button() == Qt::RightButton)
        offerMenuAt(pressedAt());
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event)
{
    callOffGesture();
    if (event->button() == Qt::LeftButton && !minimapBox().contains(event->position()))
        doubleClickAt(event->position());
}

void Viewport::keyPressEvent(QKeyEvent* event)
{
    const double step = lineHeight() * 4;
    switch (event->key()) {
    case Qt::Key_Escape: return m_gesture == Gesture::None ? pickAt({}, false) : callOffGesture();
    case Qt::Key_F: return fit();
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomAt(rect().center(), 1.25);
    case Qt::Key_Minus: return zoomAt(rect().center(), 0.8);
    case Qt::Key_Left: return panBy({step, 0});
    case Qt::Key_Right: return panBy({-step, 0});
    case Qt::Key_Up: return panBy({0, step});
    case Qt::Key_Down: return panBy({0, -step});
    default: QWidget::keyPressEvent(event);
    }
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    // A touchpad's two fingers pan, as they do everywhere else.
    if (event->phase() != Qt::NoScrollPhase && !event->modifiers().testFlag(Qt::ControlModifier))
        panBy(event->pixelDelta());
    else
        zoomAt(event->position(), std::pow(1.0015, event->angleDelta().y()));
}

} // namespace cuewire::editor
