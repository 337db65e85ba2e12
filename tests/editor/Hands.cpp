#include "Hands.h"

#include "editor/ui/Picker.h"
#include "editor/ui/Rows.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QTabBar>
#include <QTimer>

namespace cuewire::test {
namespace {

QWidget* frontWindow()
{
    for (QWidget* window :
         {QApplication::activePopupWidget(), QApplication::activeModalWidget(), QApplication::activeWindow()}) {
        if (window)
            return window;
    }
    const auto all = QApplication::topLevelWidgets();
    const auto showing = std::ranges::find_if(all, &QWidget::isVisible);
    Hands::require(showing != all.end(), "No window is showing");
    return *showing;
}

bool hasName(const QWidget& widget, const QString& name)
{
    return name.endsWith('*') ? widget.objectName().startsWith(name.chopped(1)) : widget.objectName() == name;
}

QWidget* findIn(QWidget& outer, const QStringList& names)
{
    if (names.isEmpty())
        return &outer;
    for (QWidget* inner : outer.findChildren<QWidget*>()) {
        if (QWidget* found = inner->isVisible() && hasName(*inner, names[0]) ? findIn(*inner, names.mid(1)) : nullptr)
            return found;
    }
    return nullptr;
}

void forEachRow(const QAbstractItemModel& model, const QModelIndex& parent,
                const std::function<void(const QModelIndex&)>& visit)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        visit(model.index(row, 0, parent));
        forEachRow(model, model.index(row, 0, parent), visit);
    }
}

QString rowText(const QModelIndex& first)
{
    QStringList cells;
    for (int column = 0; column < first.model()->columnCount(first.parent()); ++column) {
        const auto look = first.siblingAtColumn(column).data(editor::LookRole).value<editor::RowLook>();
        cells << look.text << look.secondLine << look.detail;
    }
    cells.removeAll(QString());
    return cells.join(" | ");
}

QPoint rowIn(QAbstractItemView& view, const QString& text)
{
    QModelIndex found;
    const auto search = [&] {
        // A whole cell wins over part of one.
        for (const bool whole : {true, false}) {
            forEachRow(*view.model(), {}, [&](const QModelIndex& index) {
                if (!found.isValid() &&
                    (whole ? rowText(index).split(" | ").contains(text) : rowText(index).contains(text)))
                    found = index;
            });
        }
        return found.isValid();
    };
    Hands::require(QTest::qWaitFor(search, 3000), "There is no row " + text + " in " + view.objectName());
    view.scrollTo(found);
    return view.viewport()->mapToGlobal(QPoint(view.viewport()->width() * 2 / 3, view.visualRect(found).center().y()));
}

void bringIntoView(QWidget& widget)
{
    // One that has only just appeared has yet to get its place, and nested layouts settle a level at a time.
    for (int level = 0; level < 8; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    for (QWidget* outer = widget.parentWidget(); outer; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer))
            area->ensureWidgetVisible(&widget);
    }
}

void sendMouse(QTest::MouseAction action, QWindow* window, QPoint onScreen, Qt::MouseButton button,
               Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseEvent(action, window, button, modifiers, window->mapFromGlobal(onScreen));
}

} // namespace

void Hands::require(bool holds, const QString& otherwise)
{
    if (!holds)
        throw std::runtime_error(otherwise.toStdString());
}

void Hands::activate(QWidget& window)
{
    require(QTest::qWaitForWindowExposed(&window), "The window did not show");
    window.activateWindow();
    require(QTest::qWaitForWindowActive(&window), "The window did not become active");
}

void Hands::settle()
{
    for (int round = 0; round < 4; ++round)
        QTest::qWait(3);
}

QWidget* Hands::tryFind(const QString& path)
{
    return findIn(*frontWindow(), path.split('>'));
}

QPoint Hands::rowAt(const QString& view, const QString& text)
{
    bringIntoView(find(view));
    return rowIn(find<QAbstractItemView>(view), text);
}

QStringList Hands::rowsOf(const QString& view)
{
    QStringList rows;
    forEachRow(*find<QAbstractItemView>(view).model(), {}, [&](const QModelIndex& index) { rows << rowText(index); });
    return rows;
}

QString Hands::textOf(const QString& path)
{
    QWidget& widget = find(path);
    if (const auto* button = dynamic_cast<editor::FlatButton*>(&widget))
        return button->caption();
    return widget.property(qobject_cast<QPlainTextEdit*>(&widget) ? "plainText" : "text").toString();
}

void Hands::click(QPoint onScreen, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    ++steps;
    const QPointer<QWindow> window = frontWindow()->windowHandle();
    sendMouse(QTest::MouseMove, window, onScreen, Qt::NoButton);
    sendMouse(QTest::MousePress, window, onScreen, button, modifiers);
    if (window)
        sendMouse(QTest::MouseRelease, window, onScreen, button, modifiers);
    settle();
}

void Hands::click(const QString& path)
{
    QWidget& widget = find(path);
    bringIntoView(widget);
    click(widget.mapToGlobal(widget.rect().center()));
}

void Hands::clickTab(const QString& text)
{
    for (const QTabBar* bar : frontWindow()->findChildren<QTabBar*>()) {
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
            if (bar->tabText(tab).startsWith(text))
                return click(bar->mapToGlobal(bar->tabRect(tab).center()));
        }
    }
    require(false, "There is no tab " + text);
}

void Hands::drag(QPoint from, QPoint to)
{
    constexpr int moves = 8;
    ++steps;
    QWindow* window = frontWindow()->windowHandle();
    sendMouse(QTest::MouseMove, window, from, Qt::NoButton);
    sendMouse(QTest::MousePress, window, from, Qt::LeftButton);
    // QDrag runs a loop of its own inside the move that starts it, so the rest come from timers.
    bool dropped = false;
    std::function<void(int)> moveOn = [&](int move) {
        QTimer::singleShot(12, [&, move] {
            if (move > moves + 1) {
                sendMouse(QTest::MouseRelease, window, to, Qt::LeftButton);
                dropped = true;
                return;
            }
            moveOn(move + 1);
            sendMouse(QTest::MouseMove, window, from + (to - from) * std::min(move, moves) / moves, Qt::NoButton);
        });
    };
    moveOn(1);
    require(QTest::qWaitFor([&] { return dropped; }, 5000), "The drag did not end");
    settle();
}

void Hands::chooseInMenu(const QString& text)
{
    require(QTest::qWaitFor([] { return qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr; }, 3000),
            "No menu is open");
    const auto* menu = static_cast<QMenu*>(QApplication::activePopupWidget());
    for (QAction* action : menu->actions()) {
        if (action->text().remove('&').section('\t', 0, 0) != text)
            continue;
        const QPointer<QMenu> inner = action->menu();
        click(menu->mapToGlobal(menu->actionGeometry(action).center()));
        return require(!inner || QTest::qWaitFor([&] { return inner->isVisible(); }, 3000), "The submenu did not open");
    }
    require(false, "The menu has no " + text);
}

QStringList Hands::offered()
{
    require(QTest::qWaitFor([] { return dynamic_cast<editor::Picker*>(QApplication::activePopupWidget()) != nullptr; },
                            3000),
            "No picker is open");
    return static_cast<editor::Picker*>(QApplication::activePopupWidget())->labels();
}

void Hands::pick(const QString& label)
{
    require(offered().contains(label), "The picker has no " + label + ", but " + offered().join("; "));
    click(rowIn(*QApplication::activePopupWidget()->findChild<QAbstractItemView*>(), label));
}

void Hands::press(const QKeySequence& keys)
{
    ++steps;
    const QPointer<QWindow> window = frontWindow()->windowHandle();
    QTest::keyEvent(QTest::Press, window, keys[0].key(), keys[0].keyboardModifiers());
    QTest::keyEvent(QTest::Release, window ? window.data() : frontWindow()->windowHandle(), keys[0].key(),
                    keys[0].keyboardModifiers());
    settle();
}

void Hands::type(const QString& text)
{
    for (const QChar letter : text)
        QTest::keyClick(frontWindow()->windowHandle(), letter.toLatin1());
    settle();
}

void Hands::enter(const QString& text)
{
    const int before = steps;
    press(QKeySequence("Ctrl+A"));
    type(text);
    press(Qt::Key_Return);
    steps = before + 1;
}

void Hands::enterIn(const QString& path, const QString& text)
{
    click(path);
    --steps;
    enter(text);
}

void Hands::tabTo(const QString& objectName)
{
    constexpr int mostTabs = 120;
    for (int tabs = 0; !QApplication::focusWidget() || !hasName(*QApplication::focusWidget(), objectName); ++tabs) {
        require(tabs < mostTabs, "Tab does not reach " + objectName);
        QTest::keyClick(frontWindow()->windowHandle(), Qt::Key_Tab);
    }
}

void Hands::whenDialogShows(const std::function<void()>& answer)
{
    QTimer::singleShot(20, [answer] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog)
            return whenDialogShows(answer);
        try {
            activate(*dialog);
            answer();
        } catch (const std::exception& error) {
            dialog->close();
            QFAIL(error.what());
        }
    });
}

} // namespace cuewire::test
