#pragma once

#include <QPointer>
#include <QWidget>

#include <deque>
#include <functional>
#include <random>

namespace cuewire::test {

/// Clicks, drags, scrolls and types at random in whatever window is in front. It works from timers, so it carries on
/// inside dialogs, menus and drags. It cancels every dialog through which it could reach beyond the open project.
class Monkey : public QObject {
public:
    explicit Monkey(unsigned seed) : m_random(seed) {}

    /// Is called before each action that is not inside a dialog or a drag.
    std::function<void()> beforeAction;
    /// Among what it types.
    QStringList phrases;

    /// Returns once it has done so many actions, and has closed what they left open.
    void run(int actions);

private:
    void tick();
    void planAction(QWidget& front);
    /// `choice` is below 100.
    void planWithMouse(QWidget& front, int choice);
    void planInMenu(QWidget& widget);
    void planClick(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {});
    void planDrag(QPoint from, QPoint to, Qt::MouseButton button);
    void planKeys(const QKeySequence& keys);
    void planTyping();
    void planMouse(int action, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {});

    QWidget& anyPartOf(QWidget& window);
    /// On the screen, and more often than not on something that the widget shows.
    QPoint anyPointOf(QWidget& widget);
    int below(qsizetype count) { return static_cast<int>(m_random() % static_cast<unsigned>(count)); }
    template <class Items>
    auto pick(const Items& items)
    {
        return items[below(std::ssize(items))];
    }

    std::mt19937 m_random;
    int m_left = 0;
    std::deque<std::function<void()>> m_moves;
    /// The depths of the event loops in which a move has yet to return.
    std::vector<int> m_underWay;
    QPointer<QWindow> m_pressedIn;
    QPointer<QWidget> m_lastField;
    std::function<void()> m_finish;
};

} // namespace cuewire::test
