#include "Game.h"
#include "Measure.h"
#include "Memory.h"
#include "support/MachineText.h"

#include "cuewire/save/SavedGame.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QScxmlStateMachine>

namespace cuewire::bench {
namespace {

/// Two branches of three levels. Hit goes from one's innermost state to the other's, and every entry and exit calls
/// C++.
test::Files swingFiles(std::string_view transitionKeys = {})
{
    std::string states;
    for (const auto& [own, other] : {std::pair('a', 'b'), std::pair('b', 'a')}) {
        for (int level = 1; level <= 3; ++level) {
            const std::string id = fmt::format("{}{}", own, level);
            states += test::state(
                id, level == 1 ? "" : fmt::format("{}{}", own, level - 1),
                level < 3 ? ""
                          : test::transition(id + "-t", test::on("hit"), fmt::format("{}3", other), transitionKeys),
                test::listOf("onEnter", test::calls(id + "-in", "gauge", "add", "1")) +
                    test::listOf("onExit", test::calls(id + "-out", "gauge", "subtract", "1")));
        }
    }
    const std::string components =
        test::component("gauge", "Gauge") + test::runs("brain", "swing", "'bindings': {'gauge': 'gauge'}");
    return {{"Swing.machine.json",
             test::machine("swing", states, test::listOf("slots", "{'id': 'gauge', 'type': 'Gauge'}"))},
            {"Unit.prefab.json", test::withObjects("unit", "{'id': 'top', 'components': [" + components + "]}")}};
}

std::unique_ptr<QScxmlStateMachine> swingInQt(Gauge& gauge)
{
    QByteArray text =
        "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>"
        "<state id='a1'><state id='a2'><state id='a3'><transition event='hit' target='b3'/></state></state></state>"
        "<state id='b1'><state id='b2'><state id='b3'><transition event='hit' target='a3'/></state></state></state>"
        "</scxml>";
    QBuffer buffer(&text);
    buffer.open(QIODevice::ReadOnly);
    std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&buffer));
    for (const char* state : {"a1", "a2", "a3", "b1", "b2", "b3"})
        machine->connectToState(state, [&gauge](bool entered) { entered ? gauge.add(1) : gauge.subtract(1); });
    machine->start();
    QCoreApplication::processEvents();
    return machine;
}

void addTransitions(const Work& work, const std::string& keys, bool tracing = false)
{
    measure(work, [=] {
        const auto world = start(units(work.size), swingFiles(keys), tracing);
        return [world, hit = world->event<std::int64_t>("hit")] { hit.raise(1); };
    });
}

double bytesForEachOf(const test::Files& files)
{
    constexpr int count = 10'000;
    const auto world = start({}, files);
    const double before = bytesInUse();
    for (int i = 0; i < count; ++i)
        world->spawn("unit");
    world->raise("hit", 1);
    world->step();
    return (bytesInUse() - before) / count;
}

void addSavedGames(int count)
{
    measure({"save a game", count}, [=] {
        return [world = start(units(count), swingFiles())] { benchmark::DoNotOptimize(saveGame(*world)); };
    });
    measure({"restore a game", count}, [=] {
        const auto world = start(units(count), swingFiles());
        return [world, saved = saveGame(*world)] { benchmark::DoNotOptimize(bool(restoreGame(*world, saved))); };
    });
}

} // namespace

void addMachines()
{
    for (const int count : {1, 10'000}) {
        const Work work{"transition", count};
        addTransitions(work, {});
        addTransitions(work.by("traced"), {}, true);
        addTransitions(work.by("with a condition"), "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 0}]");
    }
    // A hundred events share one pass of Qt's event loop, so that the loop's own cost does not count against it.
    measure(Work{"transition", 1, 100}.by("Qt SCXML"), [] {
        auto gauge = std::make_unique<Gauge>();
        auto machine = swingInQt(*gauge);
        return [gauge = std::move(gauge), machine = std::move(machine), name = QString("hit")] {
            for (int i = 0; i < 100; ++i)
                machine->submitEvent(name);
            QCoreApplication::sendPostedEvents();
        };
    });
    addFigure("bytes for each of 10,000 instances of a machine", [] {
        const test::Files bare{
            {"Unit.prefab.json",
             test::withObjects("unit", "{'id': 'top', 'components': [" + test::component("gauge", "Gauge") + "]}")}};
        return bytesForEachOf(swingFiles()) - bytesForEachOf(bare);
    });
    addSavedGames(100);
    addSavedGames(10'000);
}

} // namespace cuewire::bench
