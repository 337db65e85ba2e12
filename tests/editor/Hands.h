#pragma once

#include <QAbstractItemView>
#include <QTest>

#include <functional>

namespace cuewire::test {

/// Works the windows as a person would: every click and key goes in through the window system's interface. A step is
/// a click, a drag, or a typed entry with its Enter. What cannot be found throws, which fails the test.
class Hands {
public:
    int steps = 0;

    /// The showing widget of that object name; each part of "a>b" is inside the one before. A part may end in *.
    static QWidget* tryFind(const QString& path);
    template <class Widget = QWidget>
    static Widget& find(const QString& path)
    {
        QWidget* widget = nullptr;
        require(QTest::qWaitFor([&] { return (widget = tryFind(path)) != nullptr; }, 3000),
                "There is no widget " + path);
        require(dynamic_cast<Widget*>(widget), path + " is of another class");
        return static_cast<Widget&>(*widget);
    }
    /// On the screen. The row is the first with a cell that holds the text.
    static QPoint rowAt(const QString& view, const QString& text);
    /// Each row's cells, with " | " between them.
    static QStringList rowsOf(const QString& view);
    static QString textOf(const QString& path);

    void click(QPoint onScreen, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& path);
    void clickRow(const QString& view, const QString& text) { click(rowAt(view, text)); }
    void clickTab(const QString& text);
    void drag(QPoint from, QPoint to);
    /// In the menu that is open.
    void chooseInMenu(const QString& text);
    /// Clicks a line of the picker that is open.
    void pick(const QString& label);
    static QStringList offered();

    void press(const QKeySequence& keys);
    void type(const QString& text);
    /// Types over what the focused field holds, and presses Enter.
    void enter(const QString& text);
    /// A click on a field and a typed entry are one step together.
    void enterIn(const QString& path, const QString& text);
    void tabTo(const QString& objectName);

    /// Runs `answer` once a modal dialog is up, for a click that will not return until then.
    static void whenDialogShows(const std::function<void()>& answer);
    /// The test's X server has no window manager to do it.
    static void activate(QWidget& window);
    static void settle();
    static void require(bool holds, const QString& otherwise);
};

} // namespace cuewire::test
