#include "editor/shell/Dock.h"

#include "editor/ui/Theme.h"

#include <QMainWindow>
#include <QPainter>
#include <QTimer>

namespace cuewire::editor {
namespace {

class DockTitle : public QWidget {
public:
    QSize sizeHint() const override { return {0, isFolded ? 0 : controlHeight() + 4}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
    bool isFolded = false;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const QString title = parentWidget()->windowTitle();
        painter.fillRect(rect(), colorOf(Tone::Header));
        painter.fillRect(8, height() - 2, fontMetrics().horizontalAdvance(title) + 8, 2, colorOf(Tone::Accent));
        painter.setPen(colorOf(Tone::Text));
        painter.drawText(rect().adjusted(12, 0, 0, 0), Qt::AlignVCenter, title);
    }
};

} // namespace

Dock::Dock(QMainWindow& window, const char* name, const QString& title, QWidget& panel)
    : QDockWidget(panel.windowTitle().isEmpty() ? title : panel.windowTitle(), &window), m_window(window)
{
    setObjectName(QString(name) + "-dock");
    setWidget(&panel);
    setTitleBarWidget(new DockTitle);
    connect(&panel, &QWidget::windowTitleChanged, this, &QWidget::setWindowTitle);
    // One dock's move can leave another alone in its place.
    const auto fitAll = [&window] {
        QTimer::singleShot(0, &window, [&window] {
            for (QDockWidget* dock : window.findChildren<QDockWidget*>())
                static_cast<Dock*>(dock)->fitTitle();
        });
    };
    connect(this, &QDockWidget::dockLocationChanged, this, fitAll);
    connect(this, &QDockWidget::topLevelChanged, this, fitAll);
    connect(this, &QDockWidget::visibilityChanged, this, fitAll);
}

void Dock::fitTitle()
{
    auto* title = static_cast<DockTitle*>(titleBarWidget());
    const auto others = m_window.tabifiedDockWidgets(this);
    const bool hasTab =
        !isFloating() && std::ranges::any_of(others, [](const QDockWidget* other) { return !other->isHidden(); });
    if (std::exchange(title->isFolded, hasTab) != hasTab)
        title->updateGeometry();
}

} // namespace cuewire::editor
