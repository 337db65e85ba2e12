#include "machines/Charts.h"

namespace cuewire::test {
namespace {

const std::string tallySlot = listOf("slots", "{'id': 'tally', 'name': 'Tally', 'type': 'Counter'}");

/// Counts hits in a variable, and at the third tells its slot and breaks.
Files counting()
{
    const std::string full =
        "'if': [{'left': {'from': 'property', 'target': 'hits', 'name': 'value'}, 'op': '>=', 'right': 3}]";
    return brain(state("whole", "",
                       transition("t1", on("hit"), "", listOf("responses", calls("count", "hits", "add", payload))) +
                           transition("t2", "", "broken", full)) +
                     state("broken", "", "",
                           listOf("onEnter", calls("tell", "tally", "add",
                                                   "{'from': 'property', 'target': 'hits', 'name': 'value'}"))),
                 tallySlot + listOf("variables", "{'id': 'hits', 'name': 'Hits', 'type': 'int'}"));
}

/// A host whose state Busy runs a template, which counts on entering Second and ends on Boom.
Files hosting(std::string_view toldOnPing)
{
    Files files = brain(state("busy", "",
                              transition("h1", on("pong"), "", listOf("responses", says("host"))) +
                                  transition("h2", "'finished': true", "idle"),
                              "'machine': 'task', 'bindings': {'tally': 'own'}") +
                            state("idle"),
                        listOf("slots", "{'id': 'own', 'type': 'Counter'}"));
    files["Task.machine.json"] =
        machine("task",
                state("first", "", transition("t1", on("ping"), "second", listOf("responses", toldOnPing))) +
                    state("second", "", transition("t2", on("pong"), "", listOf("responses", says("template"))),
                          listOf("onEnter", calls("count", "tally", "add", "5"))) +
                    state("end", "", "", "'kind': 'final'"),
                tallySlot + listOf("globalTransitions", transition("g", on("boom"), "end")));
    return files;
}

} // namespace

class MachineReuseTest : public QObject {
    Q_OBJECT

private slots:
    void eachInstanceHasItsOwnSlotsAndVariables()
    {
        Playing game(thinker("a", "'bindings': {'tally': 'a-count'}") +
                         thinker("b", "'bindings': {'tally': 'c'}", "'hits': 2") + object("c"),
                     counting());
        game.words();
        QCOMPARE(game.raise("Hit", 2), "count(2) count(2) -whole +broken tell(4)");
        QCOMPARE(game.raise("Hit", 1), "count(1) -whole +broken tell(3) unhandled(1)");
        QCOMPARE(game.count("a"), 3);
        QCOMPARE(game.count("b"), 0);
        QCOMPARE(game.count("c"), 4);
    }

    void startingAfreshResetsItsVariables()
    {
        Playing game(
            thinker("a", "'bindings': {'tally': 'a-count'}", "'hits': 1") + switchboard() +
                object("reader",
                       hears("ping", says("has", "{'from': 'property', 'target': 'a-brain', 'name': 'hits'}"))),
            counting());
        game.raise("Hit", 1);
        QCOMPARE(game.raise("Ping"), "has(2)");
        game.raise("Boom");
        game.raise("Word", ".");
        QCOMPARE(game.raise("Ping"), "has(1)");
    }

    void anUnboundSlotIsAnErrorAndTheRestRuns()
    {
        Playing game(thinker("a"), counting());
        QCOMPARE(game.words(), "!unbound-slot +whole");
        QCOMPARE(game.raise("Hit", 3), "count(3) -whole +broken");
    }

    void spawnedInstancesShareOneTable()
    {
        Files files = counting();
        files["Crate.prefab.json"] = withObjects("crate", thinker("box", "'bindings': {'tally': 'box-count'}"));
        Playing game("", files);
        const ObjectRef first = game.world().spawn("Crate");
        const ObjectRef second = game.world().spawn("Crate");
        game.raise("Hit", 3, {.to = second});
        QCOMPARE(game.world().activeStates(first), std::vector<std::string>{"whole"});
        QCOMPARE(game.world().activeStates(second), std::vector<std::string>{"broken"});
        const Inspector inspector = game.world().inspector();
        QCOMPARE(inspector.machinesOn(first).at(0).wiring, inspector.machinesOn(second).at(0).wiring);
        game.world().destroy(first);
        game.step();
        QCOMPARE(game.raise("Hit", 3), "unhandled(1)@1");
    }

    void aTemplateRunsInsideItsHostsState()
    {
        Playing game(thinker("a", "'bindings': {'own': 'a-count'}"), hosting(""));
        QCOMPARE(game.words(), "+busy +busy/first");
        QCOMPARE(game.raise("Pong"), "host");
        QCOMPARE(game.raise("Ping"), "-busy/first +busy/second busy/count(5)");
        QCOMPARE(game.raise("Pong"), "busy/template");
        QCOMPARE(game.raise("Boom"), "-busy/second +busy/end -busy/end -busy +idle");
        QCOMPARE(game.count("a"), 5);
    }

    void aTemplateSendsToItselfOrItsHost_data()
    {
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("heard");
        QTest::newRow("self") << "self"
                              << "busy/template";
        QTest::newRow("host") << "host"
                              << "host";
    }
    void aTemplateSendsToItselfOrItsHost()
    {
        QFETCH(QString, to);
        QFETCH(QString, heard);
        Playing game(thinker("a", "'bindings': {'own': 'a-count'}"),
                     hosting(raises("send", "pong", "'to': {'machine': '" + to.toStdString() + "'}")));
        game.words();
        QCOMPARE(game.raise("Ping"), "-busy/first busy/send +busy/second busy/count(5) " + heard);
    }

    void aHostHearsPastATemplatesRegionsAndItsFailedGlobal()
    {
        Files files = brain(state("busy", "", transition("h", on("hit"), "idle"), "'machine': 'task'") + state("idle"));
        files["Task.machine.json"] = machine(
            "task", state("both", "", "", "'kind': 'parallel'") + state("l", "both") + state("r", "both"),
            listOf("globalTransitions",
                   transition("g", on("hit"), "both", "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 5}]")));
        Playing game(thinker("a"), files);
        QVERIFY(game.raise("Hit", 1).endsWith("-busy +idle"));
    }

    void switchedOffByAnEditItStartsAfresh()
    {
        const Files files = brain(state("one", "", transition("t", on("ping"), "two")) + state("two"));
        Playing game(thinker("a"), files);
        game.raise("Ping");
        game.world().rewire(projectOf(filesWith(thinker("a", "'enabled': false"), files)).assets());
        game.world().rewire(projectOf(filesWith(thinker("a"), files)).assets());
        QCOMPARE(game.words(), "+one");
    }

    void aHeldRaiseFindsItsMachineAfterARewiring()
    {
        Files files = brain(state("one", "", transition("t", on("pong"), "two")) + state("two"));
        files["Pong.event.json"] = asset("pong", "'type': 'GameEvent', 'bus': 'ai'");
        const std::string objects =
            thinker("a") + object("b", hears("ping", raises("r", "pong", "'to': {'components': ['a-brain']}")));
        Playing game(objects, files);
        game.world().commandBus("ai", BusCommand::Hold);
        game.raise("Ping");
        game.world().rewire(projectOf(filesWith(object("new") + objects, files)).assets());
        game.world().commandBus("ai", BusCommand::Release);
        QCOMPARE(game.words(), "-one +two");
    }

    void rewiringKeepsStatesVariablesAndTimers()
    {
        const auto version = [](std::string_view inside, std::string_view more) {
            return filesWith(
                thinker("a"),
                brain(state("one", "",
                            transition("t1", on("ping"), "two",
                                       listOf("responses", calls("set", "n", "set", "9") +
                                                               raises("late", "pong",
                                                                      "'to': {'machine': 'self'}, 'delay': 0.05")))) +
                          state("two", "", transition("t2", "'after': 0.1", "three") + std::string(more)) +
                          std::string(inside) +
                          state("three", "", "",
                                listOf("onEnter", says("has", "{'from': 'property', 'target': 'n', 'name': 'value'}"))),
                      listOf("variables", "{'id': 'n', 'type': 'any'}")));
        };
        Playing game(projectOf(version(state("old", "two"), "")).assets());
        game.raise("Ping");
        game.step(2);
        game.world().rewire(projectOf(version(state("new", "two"),
                                              transition("t3", on("pong"), "", listOf("responses", says("heard")))))
                                .assets());
        QCOMPARE(game.words(), "+new@2");
        QCOMPARE(game.step(5), "heard@3 -new@6 -two@6 +three@6 has(9)@6");
    }
};

CUEWIRE_TEST(MachineReuseTest)

} // namespace cuewire::test

#include "MachineReuseTest.moc"
