#include "Game.h"
#include "Generated.h"
#include "Tasks.h"

#include "editor/shell/Editor.h"
#include "editor/ui/Startup.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QTableView>
#include <QTemporaryDir>
#include <QThread>
#include <QWindow>

#include <fmt/format.h>

#include <ctime>

namespace cuewire::bench {
namespace {

/// In milliseconds.
struct Time {
    double byClock = 0;
    double ofProcessor = 0;

    std::string text() const { return fmt::format("{:.1f} ms ({:.1f})", byClock, ofProcessor); }
    std::string ratioTo(const Time& other) const
    {
        return fmt::format("{:.2f} ({:.2f})", byClock / other.byClock, ofProcessor / other.ofProcessor);
    }
};

Time timeOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    const std::clock_t start = std::clock();
    work();
    finishFrame();
    return {static_cast<double>(timer.nsecsElapsed()) / 1e6,
            static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC};
}

/// Of 21 rounds, or of as many as fit in three seconds, but at least three.
Time medianOf(const std::function<Time(int round)>& timeRound)
{
    const QDeadlineTimer deadline(3000);
    std::vector<Time> times;
    for (int round = 0; round < 21 && (round < 3 || !deadline.hasExpired()); ++round)
        times.push_back(timeRound(round));
    const auto medianBy = [&](double Time::*part) {
        std::ranges::sort(times, {}, part);
        return times[times.size() / 2].*part;
    };
    return {medianBy(&Time::byClock), medianBy(&Time::ofProcessor)};
}

Time timeOfTask(const Task& task, editor::Workspace& window)
{
    return medianOf([&](int round) {
        if (task.before)
            task.before(window, round);
        finishFrame();
        const Time time = timeOf([&] { task.timed(window, round); });
        if (task.after)
            task.after(window, round);
        return time;
    });
}

class SavedProject {
public:
    explicit SavedProject(test::Files files)
    {
        const Project project = test::projectOf(std::move(files), registry());
        if (const auto problems = project.problems(); !problems.empty())
            throw std::runtime_error("The generated project has a problem: " + problems[0].message);
        writeProject(project, root());
    }

    /// As a game starts: it reads the files, and loads the start scene. Freeing is not timed, here or in the editor.
    Time timeOfLoading() const
    {
        return medianOf([this](int) {
            std::optional<World> world;
            return timeOf([&] {
                world.emplace(Project(registry().catalog(), FolderSource(root())).assets(), registry()).loadScene();
            });
        });
    }

    Time timeOfOpening() const
    {
        return medianOf([this](int) {
            editor::Editor editor(registry());
            return timeOf([&] { open(editor); });
        });
    }

    std::vector<Time> timesOf(std::span<const Task> tasks) const
    {
        constexpr int eventColumn = 2;
        std::vector<Time> times;
        if (tasks.empty())
            return times;
        editor::Editor editor(registry());
        editor::Workspace& window = open(editor);
        window.showPanel("links");
        window.findChild<QTableView*>("links")->horizontalHeader()->setSortIndicator(eventColumn, Qt::AscendingOrder);
        // The disk is looked at again soon after opening.
        for (int wait = 0; wait < 60; ++wait) {
            QThread::msleep(10);
            finishFrame();
        }
        for (const Task& task : tasks)
            times.push_back(timeOfTask(task, window));
        return times;
    }

private:
    std::filesystem::path root() const { return pathFromUtf8(m_folder.path().toStdString()); }

    editor::Workspace& open(editor::Editor& editor) const
    {
        editor.open(m_folder.path());
        editor.workspace()->resize(1366, 768);
        while (!editor.workspace()->windowHandle()->isExposed())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return *editor.workspace();
    }

    QTemporaryDir m_folder;
};

void printTable(const std::string& heading, const std::string& things, test::Files (*generate)(int),
                std::vector<Task> tasks, std::string_view filter)
{
    const auto isWanted = [&](const std::string& name) {
        return (heading + ": " + name).find(filter) != std::string::npos;
    };
    std::erase_if(tasks, [&](const Task& task) { return !isWanted(task.name); });
    const bool opens = isWanted("open the project");
    if (tasks.empty() && !opens)
        return;
    const SavedProject small(generate(1000));
    const SavedProject large(generate(100'000));
    const auto printRow = [](std::string_view name, const Time& ofSmall, const Time& ofLarge) {
        fmt::print("| {} | {} | {} | {} |\n", name, ofSmall.text(), ofLarge.text(), ofLarge.ratioTo(ofSmall));
    };
    fmt::print("\n| {0}, by the clock (and CPU time) | 1,000 {1} | 100,000 {1} | Ratio |\n|---|--:|--:|--:|\n", heading,
               things);
    if (opens) {
        const std::array loading{small.timeOfLoading(), large.timeOfLoading()};
        const std::array opening{small.timeOfOpening(), large.timeOfOpening()};
        printRow("load it in a game", loading[0], loading[1]);
        printRow("open the project", opening[0], opening[1]);
        fmt::print("| opening ÷ loading | {} | {} | |\n", opening[0].ratioTo(loading[0]),
                   opening[1].ratioTo(loading[1]));
    }
    const auto ofSmall = small.timesOf(tasks);
    const auto ofLarge = large.timesOf(tasks);
    for (std::size_t i = 0; i < tasks.size(); ++i)
        printRow(tasks[i].name, ofSmall[i], ofLarge[i]);
}

test::Files oneScene(int count)
{
    return test::filesWith(wiredObjects(count));
}

} // namespace
} // namespace cuewire::bench

int main(int argc, char** argv)
{
    using namespace cuewire::bench;
    // Nobody's own settings are touched.
    const QTemporaryDir home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    const QApplication application(argc, argv);
    try {
        cuewire::editor::setUpApplication({"cuewire-editor-bench", "0", "", "", ""});
        const std::string filter = QApplication::arguments().value(1).toStdString();
        printTable("In many scenes", "links", generatedProject, tasksInProject(), filter);
        printTable("In one scene", "objects", oneScene, tasksInOneScene(), filter);
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
