#include "Generated.h"
#include "Measure.h"
#include "Memory.h"

#include <QProcess>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <cmath>
#include <sys/resource.h>

// Each command as a process of its own, on a folder. The figures are milliseconds of its CPU time.

namespace cuewire::bench {
namespace {

double millisecondsOfChildren()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/// The project `now` has a scenario for each scene, and `before` lacks the first scene's last object.
void writeProjects(const QTemporaryDir& folder, int links)
{
    test::Files files = generatedProject(links);
    for (int scene = 0; scene < links / linksInAScene; ++scene)
        files[fmt::format("Tests/Test{}.test.json", scene)] = fmt::format(
            "{{'format': 1, 'id': 't{0}', 'scene': 's{0}', 'steps': [{{'raise': 'e0', 'value': 1}}, {{'step': 60}}, "
            "{{'expect': 'raised', 'event': 'e0'}}]}}",
            scene);
    Project project = test::projectOf(std::move(files));
    writeProject(project, pathFromUtf8(folder.filePath("now").toStdString()));
    Asset scene = project.take("Scenes/Scene0.scene.json");
    scene.root.children.pop_back();
    project.put(std::move(scene));
    writeProject(project, pathFromUtf8(folder.filePath("before").toStdString()));
}

double fastestRunOf(const QString& command, const QTemporaryDir& folder)
{
    double fastest = HUGE_VAL;
    for (int round = 0; round < 3; ++round) {
        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.setStandardOutputFile(QProcess::nullDevice());
        const double before = millisecondsOfChildren();
        process.start(CUEWIRE_COMMAND, command.split(' '));
        if (!process.waitForFinished(-1) || process.exitCode() != 0)
            throw std::runtime_error("`cuewire " + command.toStdString() + "` failed.");
        fastest = std::min(fastest, millisecondsOfChildren() - before);
    }
    return fastest;
}

} // namespace

void addCommands()
{
    addFigure("command, in ms: --version", [] { return fastestRunOf("--version", QTemporaryDir()); });
    for (const int links : {1000, 100'000}) {
        const auto folder = std::make_shared<std::optional<QTemporaryDir>>();
        for (const char* command : {"check now", "check now --sarif -", "check now --fix", "links now", "graph now",
                                    "fmt now --check", "generate now", "diff before now", "test now",
                                    "play now --raise e0=1 --trace off", "play now --raise e0=1 --trace jsonl"}) {
            addFigure(fmt::format("command, in ms: {}, {} links", command, links), [=] {
                if (!*folder)
                    writeProjects(folder->emplace(), links);
                return fastestRunOf(command, **folder);
            });
        }
    }
}

} // namespace cuewire::bench
