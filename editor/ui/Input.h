#pragma once

#include <QKeyEvent>

#include <functional>

namespace cuewire::editor {

inline bool isEnter(const QKeyEvent* event)
{
    return event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
}

inline bool extendsSelection(const QMouseEvent& event)
{
    return event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

/// The keys that a search field hands on to the list under it. False for any other event.
inline bool steerList(const QEvent* event, int rowsInPage, const std::function<void(int rows)>& moveBy,
                      const std::function<void()>& choose)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    switch (static_cast<const QKeyEvent*>(event)->key()) {
    case Qt::Key_Down: moveBy(1); break;
    case Qt::Key_Up: moveBy(-1); break;
    case Qt::Key_PageDown: moveBy(rowsInPage); break;
    case Qt::Key_PageUp: moveBy(-rowsInPage); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: choose(); break;
    default: return false;
    }
    return true;
}

} // namespace cuewire::editor
