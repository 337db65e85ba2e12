#pragma once

#include "editor/run/Session.h"
#include "editor/views/FigurePainter.h"

#include <QWidget>

namespace cuewire::editor {

/// Shows a session's picture, fitted to the widget, and hands it the keys and the pointer.
class StageView : public QWidget {
public:
    /// With `showsGlow`, objects light up as their links are invoked.
    StageView(Session& session, bool showsGlow);

    QPointF toWidget(Vector2 onStage) const;
    Vector2 toStage(QPointF inWidget) const;

protected:
    /// From the stage to the widget.
    virtual QTransform camera() const;
    QTransform fitted(int margin) const;
    /// Paints the ground, and leaves the painter in stage coordinates.
    void beginStage(QPainter& painter) const;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    Session& session() const { return m_session; }
    FigurePainter& figurePainter() { return m_figurePainter; }

private:
    bool takeInput(QEvent* event);
    void releaseKeys();

    Session& m_session;
    bool m_showsGlow;
    FigurePainter m_figurePainter;
    /// By key code. They are let go when the focus leaves, as their releases then go elsewhere.
    std::map<int, std::string> m_keysDown;
};

QRectF stageRect();

} // namespace cuewire::editor
