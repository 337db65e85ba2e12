#include "Monkey.h"

#include "editor/canvas/Viewport.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMenu>
#include <QMenuBar>
#include <QTabBar>
#include <QTest>
#include <QThread>
#include <QTimer>

namespace cuewire::test {
namespace {

Q_LOGGING_CATEGORY(monkeyLog, "monkey", QtWarningMsg)

QWidget* windowInFront()
{
    for (QWidget* window : {QApplication::activePopupWidget(), QApplication::activeModalWidget()}) {
        if (window)
            return window;
    }
    QWidget* largest = nullptr;
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (window->isVisible() && window->windowType() != Qt::ToolTip &&
            (!largest || (window->inherits("QDialog") && !largest->inherits("QDialog")) ||
             (!largest->inherits("QDialog") && window->width() > largest->width())))
            largest = window;
    }
    return largest;
}

/// It asks for a file, a folder or a program to start.
bool reachesOutside(const QWidget& window)
{
    return qobject_cast<const QFileDialog*>(&window) ||
           (window.isModal() && (window.findChild<QLineEdit*>("place") || window.findChild<QLineEdit*>("command")));
}

/// How likely it is to be aimed at.
int weightOf(const QWidget& part)
{
    if (const auto* view = qobject_cast<const QAbstractItemView*>(part.parentWidget());
        view && view->viewport() == &part)
        return view->model() && view->model()->rowCount() > 0 ? 16 : 1;
    if (dynamic_cast<const editor::Viewport*>(&part))
        return 40;
    if (part.inherits("QMenuBar") || part.objectName() == "stage")
        return 10;
    if (part.inherits("QTabBar") || (part.inherits("QAbstractButton") && part.window()->isModal()))
        return 5;
    if (part.inherits("QAbstractButton") || part.inherits("QLineEdit"))
        return 2;
    return part.children().isEmpty() && !part.inherits("QLabel") ? 1 : 0;
}

QString nameOf(const QWidget& widget)
{
    QStringList names;
    for (const QWidget* outer = &widget; outer && names.size() < 3; outer = outer->parentWidget()) {
        if (!outer->objectName().isEmpty() && !outer->objectName().startsWith("qt_"))
            names.prepend(outer->objectName());
    }
    return names.join('>') + ' ' + widget.metaObject()->className();
}

/// The shortcuts that are on offer, but for those that would only end the work.
QList<QKeySequence> shortcutsIn(const QWidget& window)
{
    QList<QKeySequence> shortcuts;
    for (const QAction* action : window.findChildren<QAction*>())
        shortcuts += action->shortcuts();
    for (const char* leaving : {"Ctrl+Q", "Ctrl+W", "Ctrl+N", "Ctrl+O"})
        shortcuts.removeAll(QKeySequence(leaving));
    return shortcuts << QKeySequence("Return");
}

} // namespace

void Monkey::run(int actions)
{
    QEventLoop loop;
    m_left = actions;
    m_finish = [&] { loop.quit(); };
    QTimer::singleShot(0, this, &Monkey::tick);
    loop.exec();
}

void Monkey::tick()
{
    QWidget* front = windowInFront();
    const bool isOnTop = front && (front->isModal() || front->windowType() == Qt::Popup || front->inherits("QDialog"));
    if (m_left == 0 && m_moves.empty() && m_underWay.empty() && !isOnTop)
        return m_finish();
    QTimer::singleShot(2, this, &Monkey::tick);
    // Sending an event also runs timers. Only a loop of its own, as a dialog has, needs the next move to go on.
    const int depth = QThread::currentThread()->loopLevel();
    if (!m_underWay.empty() && m_underWay.back() >= depth)
        return;
    m_underWay.push_back(depth);
    if (front && (reachesOutside(*front) || (m_left == 0 && m_moves.empty()))) {
        if (isOnTop)
            front->close();
    } else if (front && !m_moves.empty()) {
        const auto move = std::move(m_moves.front());
        m_moves.pop_front();
        move();
    } else if (m_left > 0) {
        m_moves.clear();
        if (m_underWay.size() == 1 && !isOnTop)
            beforeAction();
        if (QWidget* window = windowInFront()) {
            --m_left;
            // There is no window manager to do it.
            if (window->windowType() != Qt::Popup && !window->isActiveWindow())
                window->activateWindow();
            planAction(*window);
        }
    }
    m_underWay.pop_back();
}

QWidget& Monkey::anyPartOf(QWidget& window)
{
    QList<QWidget*> parts{&window};
    for (QWidget* part : window.findChildren<QWidget*>()) {
        if (part->isVisible() && part->window() == &window && !part->visibleRegion().isEmpty())
            parts.insert(parts.size(), weightOf(*part), part);
    }
    return *pick(parts);
}

QPoint Monkey::anyPointOf(QWidget& widget)
{
    QRect area = widget.visibleRegion().boundingRect();
    const auto narrowTo = [&](const QRect& part) { area = area.intersects(part) ? area & part : area; };
    if (const auto* canvas = dynamic_cast<editor::Viewport*>(&widget); canvas && !canvas->diagram.nodes.empty()) {
        const int node = below(std::ssize(canvas->diagram.nodes));
        const auto ports = canvas->diagram.portsOf(node);
        const QRectF box = canvas->diagram.nodes[node].box;
        if (const int aim = below(5); aim < 2 && !ports.empty())
            narrowTo({canvas->toWidget(canvas->diagram.placeOf(pick(ports))).toPoint(), QSize(1, 1)});
        else if (aim < 4)
            narrowTo(QRectF(canvas->toWidget(box.topLeft()), canvas->toWidget(box.bottomRight())).toRect());
    } else if (const auto* menus = qobject_cast<QMenuBar*>(&widget)) {
        narrowTo(menus->actionGeometry(pick(menus->actions())));
    } else if (const auto* tabs = qobject_cast<QTabBar*>(&widget); tabs && tabs->count() > 0) {
        narrowTo(tabs->tabRect(below(tabs->count())));
    }
    const auto* view = qobject_cast<QAbstractItemView*>(widget.parentWidget());
    QPoint point;
    for (int tries = 0; tries == 0 || (view && tries < 6 && !view->indexAt(point).isValid()); ++tries)
        point = area.topLeft() + QPoint(below(std::max(area.width(), 1)), below(std::max(area.height(), 1)));
    return widget.mapToGlobal(point);
}

void Monkey::planAction(QWidget& front)
{
    if (front.inherits("QMenu"))
        return planInMenu(front);
    // A picker in which nothing matches has no other way out.
    if (front.windowType() == Qt::Popup && below(6) == 0)
        return planKeys(Qt::Key_Escape);
    if (QWidget* focused = QApplication::focusWidget();
        focused && (focused->inherits("QLineEdit") || focused->inherits("QPlainTextEdit"))) {
        const bool isNew = std::exchange(m_lastField, focused) != focused && front.windowType() != Qt::Popup;
        if (below(8) < (isNew ? 6 : 1))
            return planTyping();
    }
    static const QList<QKeySequence> keys{{"Return"}, {"Esc"},    {"Del"},    {"Tab"},       {"Shift+Tab"},
                                          {"Up"},     {"Down"},   {"Left"},   {"Right"},     {"Home"},
                                          {"End"},    {"Ctrl+A"}, {"Ctrl+C"}, {"Ctrl+V"},    {"Space"},
                                          {"F"},      {"F2"},     {"W"},      {"Shift+Down"}};
    const int choice = below(100);
    if (choice < 22)
        return planKeys(choice < 10 ? pick(keys) : pick(shortcutsIn(front)));
    planWithMouse(front, choice);
}

void Monkey::planWithMouse(QWidget& front, int choice)
{
    QWidget& part = anyPartOf(front);
    const QPoint at = anyPointOf(part);
    qCInfo(monkeyLog) << "mouse" << choice << nameOf(part) << at;
    if (choice < 37) {
        planDrag(at, anyPointOf(below(2) == 0 ? part : anyPartOf(front)),
                 choice < 36 ? Qt::LeftButton : Qt::RightButton);
    } else if (choice < 41) {
        m_moves.emplace_back([widget = QPointer(&part), at, turn = QPoint(0, (below(7) - 3) * 120)] {
            QWheelEvent wheel(widget ? widget->mapFromGlobal(at) : at, at, {}, turn, {}, {}, Qt::NoScrollPhase, false);
            if (widget)
                QApplication::sendEvent(widget, &wheel);
        });
    } else if (choice < 51) {
        planClick(at, Qt::RightButton);
    } else if (choice < 57) {
        planClick(at, Qt::LeftButton);
        planMouse(QTest::MouseDClick, at, Qt::LeftButton);
    } else {
        planClick(at, Qt::LeftButton,
                  choice < 60   ? Qt::ControlModifier
                  : choice < 63 ? Qt::ShiftModifier
                                : Qt::NoModifier);
    }
}

void Monkey::planInMenu(QWidget& widget)
{
    const auto& menu = static_cast<QMenu&>(widget);
    QList<QAction*> actions = menu.actions();
    actions.removeIf(
        [](const QAction* action) { return action->isSeparator() || !action->isEnabled() || !action->isVisible(); });
    if (actions.isEmpty() || below(10) == 0)
        return planKeys(Qt::Key_Escape);
    QAction* action = pick(actions);
    qCInfo(monkeyLog) << "menu" << action->text();
    const QPoint at = menu.mapToGlobal(menu.actionGeometry(action).center());
    planMouse(QTest::MouseMove, at - QPoint(9, 0), Qt::NoButton);
    planClick(at, Qt::LeftButton);
}

void Monkey::planMouse(int action, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    m_moves.emplace_back([=, this] {
        QWindow* window =
            m_pressedIn && m_pressedIn->isVisible() ? m_pressedIn.data() : windowInFront()->windowHandle();
        if (action != QTest::MouseMove)
            m_pressedIn = action == QTest::MousePress ? window : nullptr;
        QTest::mouseEvent(static_cast<QTest::MouseAction>(action), window, button, modifiers,
                          window->mapFromGlobal(at));
    });
}

void Monkey::planClick(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    planMouse(QTest::MouseMove, at, Qt::NoButton);
    planMouse(QTest::MousePress, at, button, modifiers);
    planMouse(QTest::MouseRelease, at, button, modifiers);
}

void Monkey::planDrag(QPoint from, QPoint to, Qt::MouseButton button)
{
    constexpr int moves = 4;
    planMouse(QTest::MouseMove, from, Qt::NoButton);
    planMouse(QTest::MousePress, from, button);
    for (int move = 1; move <= moves + 1; ++move) {
        planMouse(QTest::MouseMove, from + (to - from) * std::min(move, moves) / moves, Qt::NoButton);
        // The project can change under a drag.
        if (below(40) == 0)
            planKeys(QKeySequence(pick(std::array{"Ctrl+Z", "Del", "Esc"})));
    }
    planMouse(QTest::MouseRelease, to, button);
}

void Monkey::planKeys(const QKeySequence& keys)
{
    qCInfo(monkeyLog) << "keys" << keys.toString();
    for (const auto action : {QTest::Press, QTest::Release}) {
        m_moves.emplace_back([action, key = keys[0]] {
            QTest::simulateEvent(windowInFront()->windowHandle(), action == QTest::Press, key.key(),
                                 key.keyboardModifiers(), {}, false);
        });
    }
}

void Monkey::planTyping()
{
    const QString phrase = pick(phrases);
    if (below(4) != 0)
        planKeys(QKeySequence("Ctrl+A"));
    qCInfo(monkeyLog) << "type" << phrase;
    m_moves.emplace_back(
        [phrase] { QTest::simulateEvent(windowInFront()->windowHandle(), true, Qt::Key_unknown, {}, phrase, false); });
    if (below(6) != 0)
        planKeys(Qt::Key_Return);
}

} // namespace cuewire::test
