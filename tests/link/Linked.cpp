#include "Linked.h"

#include "cuewire/components/Counter.h"

#include <QStringList>
#include <QTest>

namespace cuewire::test {

MeetingPlace::MeetingPlace()
{
    qputenv("XDG_RUNTIME_DIR", QByteArray::fromStdString(path().string()));
    qunsetenv(live::nameVariable);
}

void Shown::take(Report report)
{
    if (report.census) {
        log = {};
        tally = {};
        log.join(*report.census);
        tally.join(*report.census);
        ++censuses;
    }
    tally.add(report.trace);
    log.add(std::exchange(report.trace, {}));
    for (Snapshot& snapshot : std::exchange(report.snapshots, {}))
        history.add(std::move(snapshot));
    appendReport(rest, std::move(report));
}

Linked::Linked(const Assets& ofGame, const Registry& registry, WorldOptions ofWorld)
    : world(ofGame, registry, ofWorld.onTrace ? std::move(ofWorld) : WorldOptions{.onTrace = [](TraceBatch&) {}}),
      options{.whileStopped = [this] { atStop(); },
              .onTrouble = [this](const std::string& trouble) { troubles.push_back(trouble); },
              .patience = std::chrono::seconds(60),
              .patienceAtStart = {}},
      link(std::in_place, world, options)
{
    world.loadScene();
}

void Linked::attach(const Assets& ofEditor, Breakpoints breakpoints)
{
    const auto doorway = live::Doorway::open(live::linkNameFor(world.assets()));
    editor.reset();
    // A new link looks for an editor at once, which saves each test a wait.
    if (shown.censuses == 0)
        link.emplace(world, options);
    const bool isSettled = until([&] {
        if (auto socket = editor ? std::nullopt : doorway->accept())
            editor.emplace(std::move(*socket), live::Welcome{ofEditor, breakpoints});
        return editor && (editor->hasJoined() || !editor->isOpen());
    });
    QVERIFY(isSettled);
}

void Linked::pollEditor()
{
    if (editor) {
        editor->poll();
        shown.take(editor->takeReport());
    }
}

int Linked::play(int frames)
{
    pollEditor();
    int steps = 0;
    for (int frame = 0; frame < frames; ++frame) {
        steps += link->advance(world.stepSeconds());
        pollEditor();
    }
    return steps;
}

bool Linked::until(const std::function<bool()>& holds)
{
    return QTest::qWaitFor(
        [&] {
            if (link)
                link->advance(0);
            pollEditor();
            return holds();
        },
        20'000);
}

std::int64_t Linked::count(std::string_view objectId)
{
    return world.component<components::Counter>(world.find(objectId))->value;
}

QString Linked::words()
{
    QStringList all;
    for (worded = std::max(worded, shown.log.first()); worded < shown.log.end(); ++worded) {
        const TraceLog::Entry entry = shown.log.at(worded);
        all << QString::fromStdString(shown.log.legend().wordsFor(entry.record(), entry.values()).what);
    }
    return all.join(" | ");
}

Assets assetsWith(std::string_view objects, Files more)
{
    return projectOf(filesWith(objects, std::move(more))).assets();
}

} // namespace cuewire::test
