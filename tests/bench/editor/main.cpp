#include "Generated.h"

#include "cuewire/edit/AssetEdits.h"
#include "editor/shell/Workspace.h"
#include "editor/ui/Startup.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QTableView>
#include <QTemporaryDir>
#include <QThread>

#include <fmt/format.h>

namespace cuewire::bench {
namespace {

using editor::Workspace;
using Step = std::function<void(Workspace&, int round)>;

struct Task {
    std::string name;
    Step timed;
    Step before = {};
    Step after = {};
};

/// Panels answer a change from timers, and lay out and paint after that.
void finishFrame()
{
    for (int pass = 0; pass < 8; ++pass) {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

Step selecting(const char* entry, bool inOtherScenes = false)
{
    return [=](Workspace& window, int round) {
        window.document().select(
            {{inOtherScenes && round % 2 == 1 ? "s1" : "s0", fmt::format("o{}{}", round + 1, entry)}});
    };
}

void selectEvent(Workspace& window, int round)
{
    window.document().select({{fmt::format("e{}", round)}});
}

Step setting(Key key, const Data& value)
{
    return [=](Workspace& window, int /*round*/) {
        editor::Document& document = window.document();
        document.change("Change", [&](Draft& draft) { draft.set(document.selection().at(0), key, value); });
    };
}

Step inTurn(const Step& first, const Step& second)
{
    return [=](Workspace& window, int round) {
        first(window, round);
        finishFrame();
        second(window, round);
    };
}

std::vector<Task> editorTasks()
{
    const Step undo = [](Workspace& window, int) { window.document().undoStack().undo(); };
    const Step remove = [](Workspace& window, int) { window.editActions().remove.trigger(); };
    const Step setValue = setting(Key::Args, Data::list({7}));
    const Step create = [](Workspace& window, int) {
        window.document().change("Create", [](Draft& draft) {
            createAsset(draft, "Events", "Another", Entry::make(Kind::Event, {}, {{Key::Type, "GameEvent"}}));
        });
    };
    return {
        {"select an object", selecting("")},
        {"select a link", selecting("-add")},
        {"select a link in another scene", selecting("-add", true)},
        {"find an event's usages", selectEvent},
        {"repaint the graph", [](Workspace& window, int) { window.findChild<QWidget*>("graph")->repaint(); },
         selecting("")},
        {"change a link's value", setValue, selecting("-add"), undo},
        {"switch off a raise", setting(Key::Enabled, false), selecting("-pass"), undo},
        {"delete a link", remove, selecting("-show"), undo},
        {"undo a change", undo, inTurn(selecting("-add"), setValue)},
        {"undo a deletion", undo, inTurn(selecting("-pass"), remove)},
        {"change an event's note", setting(Key::Note, "A note"), selectEvent, undo},
        {"create an event", create, {}, undo},
    };
}

/// The median, in milliseconds.
double timeOf(const Task& task, Workspace& window)
{
    constexpr int rounds = 21;
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        if (task.before)
            task.before(window, round);
        finishFrame();
        QElapsedTimer timer;
        timer.start();
        task.timed(window, round);
        finishFrame();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        if (task.after)
            task.after(window, round);
    }
    std::ranges::sort(times);
    return times[rounds / 2];
}

std::vector<double> timesWith(int links, std::span<const Task> tasks)
{
    constexpr int eventColumn = 2;
    const QTemporaryDir folder;
    Workspace window(std::make_unique<editor::Document>(test::builtIns(),
                                                        ProjectFolder(pathFromUtf8(folder.path().toStdString())),
                                                        test::projectOf(generatedProject(links)), true));
    if (const auto problems = window.document().project().problems(); !problems.empty())
        throw std::runtime_error("The generated project has a problem: " + problems[0].message);
    window.resize(1366, 768);
    window.show();
    window.showPanel("links");
    window.findChild<QTableView*>("links")->horizontalHeader()->setSortIndicator(eventColumn, Qt::AscendingOrder);
    for (int wait = 0; wait < 20; ++wait) {
        QThread::msleep(10);
        finishFrame();
    }
    std::vector<double> times;
    for (const Task& task : tasks)
        times.push_back(timeOf(task, window));
    return times;
}

void runTasks(std::string_view filter)
{
    auto tasks = editorTasks();
    std::erase_if(tasks, [&](const Task& task) { return task.name.find(filter) == std::string::npos; });
    const auto small = timesWith(1000, tasks);
    const auto large = timesWith(100'000, tasks);
    fmt::print("| In the editor, with the repaint | 1,000 links | 100,000 links | Ratio |\n|---|--:|--:|--:|\n");
    for (std::size_t i = 0; i < tasks.size(); ++i)
        fmt::print("| {} | {:.1f} ms | {:.1f} ms | {:.2f} |\n", tasks[i].name, small[i], large[i], large[i] / small[i]);
}

} // namespace
} // namespace cuewire::bench

int main(int argc, char** argv)
{
    // Nobody's own settings are touched.
    const QTemporaryDir home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    const QApplication application(argc, argv);
    try {
        cuewire::editor::setUpApplication({"cuewire-editor-bench", "0", "", "", ""});
        cuewire::bench::runTasks(QApplication::arguments().value(1).toStdString());
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
