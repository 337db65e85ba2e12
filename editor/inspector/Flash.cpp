#include "editor/inspector/Flash.h"

#include "editor/ui/Theme.h"

#include <QPainter>
#include <QVariantAnimation>
#include <QWidget>

namespace cuewire::editor {
namespace {

class Flash : public QWidget {
public:
    explicit Flash(QWidget& lit) : QWidget(&lit)
    {
        setObjectName("flash");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(lit.rect());
        m_fade.setStartValue(1.0);
        m_fade.setEndValue(0.0);
        m_fade.setDuration(900);
        m_fade.setEasingCurve(QEasingCurve::InQuad);
        connect(&m_fade, &QVariantAnimation::valueChanged, this, [this] {
            setGeometry(parentWidget()->rect());
            update();
        });
        connect(&m_fade, &QVariantAnimation::finished, this, &QObject::deleteLater);
        m_fade.start();
        show();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const double strength = m_fade.currentValue().toDouble();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colorOf(Tone::Warning, strength), 2));
        painter.setBrush(colorOf(Tone::Warning, strength * 0.2));
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 7, 7);
    }

private:
    QVariantAnimation m_fade;
};

} // namespace

void flashWidget(QWidget& widget)
{
    delete widget.findChild<QWidget*>("flash", Qt::FindDirectChildrenOnly);
    new Flash(widget);
}

} // namespace cuewire::editor
