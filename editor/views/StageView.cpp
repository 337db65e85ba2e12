#include "editor/views/StageView.h"

#include "editor/ui/Strings.h"
#include "editor/ui/Theme.h"

#include <QKeyEvent>

namespace cuewire::editor {
namespace {

/// The same in both themes, since the scene's own colours are chosen against it.
const QColor stageGround(0x14, 0x16, 0x1b);

std::string nameOfKey(int key)
{
    switch (key) {
    case Qt::Key_Enter:
    case Qt::Key_Return: return "Enter";
    case Qt::Key_Escape: return "Escape";
    case Qt::Key_Shift: return "Shift";
    case Qt::Key_Control:
    case Qt::Key_Alt:
    case Qt::Key_Meta:
    case Qt::Key_Super_L:
    case Qt::Key_Super_R:
    case Qt::Key_unknown: return {};
    default: return QKeySequence(key).toString(QKeySequence::PortableText).toStdString();
    }
}

bool isForTheGame(const QKeyEvent& event)
{
    const bool isFunctionKey = event.key() >= Qt::Key_F1 && event.key() <= Qt::Key_F35;
    return !isFunctionKey && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

QString captionFor(const Session& session)
{
    if (session.isLookingBack())
        return QObject::tr("Frame %1, as it was").arg(session.frame());
    if (const Seq seq = session.stoppedSeq(); seq >= session.log().first() && seq < session.log().end()) {
        const TraceLog::Entry stop = session.log().at(seq);
        return QObject::tr("Stopped at %1")
            .arg(onOneLine(qs(session.log().legend().wordsFor(stop.record(), stop.values()).what)));
    }
    return session.isPaused() ? QObject::tr("Paused") : QObject::tr("Click the stage to give it your keys");
}

} // namespace

QRectF stageRect()
{
    return {-stageSize.x / 2, -stageSize.y / 2, stageSize.x, stageSize.y};
}

StageView::StageView(Session& session, bool showsGlow) : m_session(session), m_showsGlow(showsGlow)
{
    setObjectName("stage");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(lineHeight() * 14, lineHeight() * 8);
    connect(&session, &Session::pictureChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::stateChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::traceCleared, this, [this] {
        m_figurePainter.setFolder(m_session.staging().folder);
        m_keysDown.clear();
        if (m_session.isPlaying())
            setFocus();
    });
}

QTransform StageView::fitted(int margin) const
{
    const double scale =
        std::max(0.01, std::min((width() - 2 * margin) / stageSize.x, (height() - 2 * margin) / stageSize.y));
    return QTransform().translate(width() / 2.0, height() / 2.0).scale(scale, scale);
}

QTransform StageView::camera() const
{
    return fitted(lineHeight());
}

QPointF StageView::toWidget(Vector2 onStage) const
{
    return camera().map(QPointF(onStage.x, onStage.y));
}

Vector2 StageView::toStage(QPointF inWidget) const
{
    const QPointF point = camera().inverted().map(inWidget);
    return {point.x(), point.y()};
}

void StageView::beginStage(QPainter& painter) const
{
    painter.fillRect(rect(), colorOf(Tone::Canvas));
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setTransform(camera());
    painter.fillRect(stageRect(), stageGround);
}

void StageView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    beginStage(painter);
    painter.setClipRect(stageRect());
    for (const Figure& figure : m_session.picture())
        m_figurePainter.paint(painter, figure);
    painter.setBrush(Qt::NoBrush);
    const double scale = camera().m11();
    for (const Figure& figure : m_session.picture()) {
        if (const double glow = m_showsGlow ? m_session.glowOf(figure.object) : 0; glow > 0) {
            painter.setPen(QPen(QColor::fromRgbF(0.38F, 0.84F, 0.57F, static_cast<float>(glow)), 2 / scale));
            painter.drawRoundedRect(outlineOf(figure).boundingRect().adjusted(-5, -5, 5, 5), 8, 8);
        }
    }
    painter.setClipping(false);
    const bool isHeld = m_session.isLookingBack() || m_session.stoppedAt();
    painter.setPen(QPen(colorOf(isHeld ? Tone::Warning : (hasFocus() ? Tone::Good : Tone::Border)), 1.5 / scale));
    painter.drawRect(stageRect());
    if (!hasFocus() || m_session.isPaused()) {
        const QRectF shown = camera().mapRect(stageRect());
        painter.resetTransform();
        painter.setFont(scaledFont(0.9));
        painter.setPen(colorOf(isHeld ? Tone::Warning : Tone::Muted));
        painter.drawText(QRectF(0, shown.bottom(), width(), lineHeight()), Qt::AlignCenter,
                         painter.fontMetrics().elidedText(captionFor(m_session), Qt::ElideRight, width()));
    }
}

bool StageView::event(QEvent* event)
{
    return (m_session.isPlaying() && takeInput(event)) || QWidget::event(event);
}

bool StageView::takeInput(QEvent* event)
{
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    const auto point = [&](PointerInput::Phase phase) {
        // Passing over a paused stage, or pressing on its past, must not change what is being looked into.
        const bool isIdle = phase == PointerInput::Phase::Move ? m_session.isPaused() : m_session.isLookingBack();
        if (!isIdle && (phase == PointerInput::Phase::Move || mouse->button() == Qt::LeftButton))
            m_session.send(PointerInput{phase, toStage(mouse->position())});
        return true;
    };
    switch (event->type()) {
    case QEvent::MouseMove: return point(PointerInput::Phase::Move);
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonPress: return point(PointerInput::Phase::Press);
    case QEvent::MouseButtonRelease: return point(PointerInput::Phase::Release);
    case QEvent::ShortcutOverride: event->setAccepted(isForTheGame(*key)); return true;
    case QEvent::KeyPress:
        if (const std::string name = nameOfKey(key->key());
            isForTheGame(*key) && !name.empty() && m_keysDown.emplace(key->key(), name).second)
            m_session.send(KeyInput{name, true});
        return isForTheGame(*key);
    case QEvent::KeyRelease:
        if (const auto down = key->isAutoRepeat() ? m_keysDown.end() : m_keysDown.find(key->key());
            down != m_keysDown.end())
            m_session.send(KeyInput{m_keysDown.extract(down).mapped(), false});
        return true;
    case QEvent::FocusOut: releaseKeys(); return false;
    default: return false;
    }
}

void StageView::releaseKeys()
{
    for (const auto& [code, name] : std::exchange(m_keysDown, {}))
        m_session.send(KeyInput{name, false});
}

} // namespace cuewire::editor
