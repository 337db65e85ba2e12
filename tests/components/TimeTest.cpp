#include "components/Game.h"

#include "cuewire/components/Clock.h"
#include "cuewire/components/Timeline.h"
#include "cuewire/components/Timer.h"
#include "cuewire/components/Tween.h"

#include <QTest>

namespace cuewire::test {

using namespace components;

class TimeTest : public QObject {
    Q_OBJECT

    static std::string film(std::string_view properties, std::string_view onMiddle = {})
    {
        return object("film", {{"TimelineMarker", "'name': 'end', 'time': 1"},
                               {"Timeline", fmt::format("'seconds': 1, {}", properties), {"marker", "complete"}},
                               {"TimelineMarker",
                                "'name': 'middle', 'time': 0.5",
                                {},
                                fmt::format(", 'outputs': {{'reached': [{}]}}", onMiddle)},
                               {"TimelineMarker", "'name': 'start'"}});
    }

private slots:
    void aTimerTakesAsManyStepsAsADelay()
    {
        Game game({object("egg", {{"Timer", "'seconds': 0.5", {"finished"}}})});
        game.step(29);
        QCOMPARE(game.takeLog(), "");
        game.step();
        QCOMPARE(game.takeLog(), "egg finished");
        game.step(100);
        QCOMPARE(game.takeLog(), "");
    }

    void aRepeatingTimerDoesNotDriftAndHonoursTheTimeScale()
    {
        Game game({object("tick", {{"Timer", "'seconds': 0.04, 'repeats': true", {"finished"}}})});
        game.step(600);
        QCOMPARE(game.takeLog().count("finished"), 250);
        game.world.setTimeScale(0.5);
        game.step(600);
        QCOMPARE(game.takeLog().count("finished"), 125);
    }

    void aTimerStartsAfreshAndStops()
    {
        Game game({object("egg", {{"Timer", "", {"finished"}}})});
        game.step(50);
        game.get<Timer>("egg").start();
        game.step(50);
        game.get<Timer>("egg").stop();
        game.step(100);
        QCOMPARE(game.takeLog(), "");
    }

    void aTweenAddsToTheTransformAndCanUndoIt()
    {
        Game game(
            {object("door", {at(10, 0),
                             {"Tween",
                              "'moveBy': [100, 0], 'turnBy': 90, 'scaleBy': 1, 'opacityBy': -1, 'easing': 'linear'",
                              {"complete"}}})});
        Transform& door = game.get<Transform>("door");
        game.step(30);
        COMPARE_PLACE(door.position, 60, 0);
        QCOMPARE(door.opacity, 0.5);
        door.move({0, 5});
        game.step(30);
        QCOMPARE(game.takeLog(), "door complete");
        COMPARE_PLACE(door.position, 110, 5);
        QCOMPARE(door.rotation, 90.0);
        QCOMPARE(door.scale, 2.0);

        game.get<Tween>("door").playBack();
        game.step(60);
        COMPARE_PLACE(door.position, 10, 5);
        QCOMPARE(game.takeLog(), "door complete");
    }

    void aTweenPlayedAgainMidwayDoesNotCreep()
    {
        Game game(
            {object("coin", {at(0, 0), {"Tween", "'moveBy': [0, -20], 'returns': true, 'easing': 'overshoot'"}})});
        game.step(45);
        QVERIFY(game.place("coin").y < -20);
        game.get<Tween>("coin").play();
        game.step(200);
        COMPARE_PLACE(game.place("coin"), 0, 0);
    }

    void aTweenEasesAnyNumber()
    {
        Game game({object("t", {{"Tween", "'seconds': 0.05, 'from': 1, 'to': 10, 'easing': 'speedUp'", {"changed"}}})});
        game.step(10);
        QCOMPARE(game.takeLog(), "t changed 2; t changed 5; t changed 10");
    }

    void aTimelineFiresItsMarkersByTime()
    {
        Game game({film("")});
        game.step(29);
        QCOMPARE(game.takeLog(), "film marker start");
        game.step();
        QCOMPARE(game.takeLog(), "film marker middle");
        game.step(200);
        QCOMPARE(game.takeLog(), "film marker end; film complete");
    }

    void aTimelineRepeatsAndSkipsWithoutLosingAMarker()
    {
        const QString round = "film marker start; film marker middle; film marker end; film complete";
        Game game({film("'repeats': true, 'speed': 2")});
        game.step(60);
        QCOMPARE(game.takeLog(), round + "; " + round);
        game.get<Timeline>("film").skip();
        QCOMPARE(game.takeLog(), round);
    }

    void aMarkerCanPauseOrStopItsTimeline()
    {
        Game paused(
            {film("'speed': 100", "{'id': 'x', 'target': 'film.Timeline', 'method': 'setPlaying', 'args': [false]}")});
        paused.step(5);
        QCOMPARE(paused.takeLog(), "film marker start; film marker middle");
        paused.get<Timeline>("film").playing = true;
        paused.step();
        QCOMPARE(paused.takeLog(), "film marker end; film complete");

        Game stopped({film("'speed': 100", "{'id': 'x', 'target': 'film.Timeline', 'method': 'stop'}")});
        stopped.step(5);
        QCOMPARE(stopped.takeLog(), "film marker start; film marker middle");
    }

    void aMarkerFindsATimelineAboveItOrSaysSo()
    {
        Game game({object("film", {{"Timeline"}}),
                   object("cue", {{"TimelineMarker", "", {"reached"}}}, "'parent': 'film'"),
                   object("lost", {{"TimelineMarker"}})});
        game.step();
        QCOMPARE(game.takeLog(), "cue reached");
        QVERIFY(game.takeErrors().contains("needs a Timeline"));
    }

    void aClockResumesAtItsTimeScale()
    {
        Game game({object("clock", {{"Clock", "'timeScale': 0.5"}}), object("other", {{"Clock"}})});
        QCOMPARE(game.world.timeScale(), 0.5);
        Clock& clock = game.get<Clock>("clock");
        clock.togglePaused();
        clock.setTimeScale(2);
        QCOMPARE(game.world.timeScale(), 0.0);
        clock.togglePaused();
        QCOMPARE(game.world.timeScale(), 2.0);
    }

    void aClockSetsTheFrameBudget()
    {
        Game game({object("clock", {{"Clock", "'frameBudget': 2"}})},
                  {{"Ping.event.json", "{'format': 1, 'id': 'ping', 'type': 'GameEvent'}"}});
        int heard = 0;
        const GameEvent ping = game.world.event("ping");
        const Connection connection = ping.registerListener([&] { ++heard; });
        for (int i = 0; i < 5; ++i)
            ping.queue();
        game.step();
        QCOMPARE(heard, 2);
    }
};

CUEWIRE_TEST(TimeTest)

} // namespace cuewire::test

#include "TimeTest.moc"
