#include "machines/Charts.h"

#include "cuewire/project/Usages.h"

namespace cuewire::test {

class MachineCheckTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatIsWrong_data()
    {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("codes");
        QTest::addColumn<QString>("told");
        const auto row = [](const char* name, const std::string& states, const char* codes, const char* told,
                            const std::string& keys = {}) {
            QTest::newRow(name) << shown(states) << shown(keys) << codes << told;
        };
        const std::string toB = transition("t1", on("ping"), "b");
        const std::string positive = "'if': [{'left': {'from': 'variable', 'asset': 'health'}, 'op': '>', 'right': 0}]";
        row("sound", state("a", "", toB) + state("b"), "", "");
        row("no states", "", "", "");
        row("unreachable", state("a") + state("b") + state("c", "b"), "unreachable-state", "b: Nothing leads");
        row("skipped default",
            state("a", "", transition("t", on("ping"), "c2")) + state("b") + state("c1", "b") + state("c2", "b"),
            "unreachable-state", "c1: Nothing");
        row("shadowed", state("a", "", toB + transition("t2", on("ping"), "a", positive)) + state("b"),
            "shadowed-transition", "because a → b on Ping");
        row("not shadowed", state("a", "", transition("t2", on("ping"), "a", positive) + toB) + state("b"), "", "");
        row("outrun timer",
            state("a", "", transition("t1", "'after': 2", "b") + transition("t2", "'after': 1", "b")) + state("b"),
            "shadowed-transition", "a, after 2 s");
        row("missing target", state("a", "", toB), "missing-target", "The state “b” is not in this machine");
        row("missing event", state("a", "", transition("t", on("gone"), "a")), "missing-event",
            "a, on a missing event");
        row("eventless without target", state("a", "", transition("t", "", "", positive)), "missing-target",
            "needs a target");
        row("eventless loop", state("a", "", transition("t1", "", "b")) + state("b", "", transition("t2", "", "a")),
            "eventless-loop", "a → b → a");
        row("loop through a parent", state("a", "", transition("t1", "", "b")) + state("b", "a"), "eventless-loop",
            "a → a");
        row("guarded loop",
            state("a", "", transition("t1", "", "b", positive)) + state("b", "", transition("t2", "", "a")), "", "");
        const auto entering = [](const char* event, const char* keys = "") {
            return listOf("onEnter", raises(std::string("to-") + event, event, keys));
        };
        const std::string toA = transition("t2", on("pong"), "a");
        row("events that chase each other",
            state("a", "", toB, entering("ping")) + state("b", "", toA, entering("pong")), "event-cycle",
            "Ping → Pong");
        row("one of them delayed",
            state("a", "", toB, entering("ping")) + state("b", "", toA, entering("pong", "'delay': 'nextFrame'")), "",
            "");
        row("a handler that raises its own event",
            state(
                "a", "",
                transition("t", on("ping"), "", listOf("responses", raises("r", "ping", "'to': {'machine': 'self'}")))),
            "event-cycle", "Ping → Ping");
        row("a loop through a state that it passes",
            state("a", "", toB) + state("b", "", transition("t2", "", "a"), listOf("onExit", raises("r", "ping"))),
            "event-cycle", "Ping → Ping");
        row("a raise that the next state does not hear", state("a", "", toB) + state("b", "", toA, entering("ping")),
            "", "");
        row("two raises that each end", state("a", "", toB, entering("pong")) + state("b", "", toA, entering("ping")),
            "", "");
        row("two targets in one region",
            state("a", "", "{'id': 't', 'event': 'ping', 'target': ['a', 'b']}") + state("b"),
            "invalid-value unreachable-state", "different regions");
        row("parent loop", state("a", "b") + state("b", "a"), "parent-cycle", "inside itself");
        row("initial outside", state("a", "", toB, "'initial': 'b'") + state("c", "a") + state("b"), "invalid-value",
            "b is not inside a");
        row("payload on entry", state("a", "", "", listOf("onEnter", says("r", payload))), "type-mismatch",
            "a, on entry");
        row("state as a target", state("a", "", "", listOf("onEnter", calls("r", "a", "destroy"))), "type-mismatch",
            "its slots");
        row("unknown slot type", state("a"), "missing-target", "Countr",
            listOf("slots", "{'id': 's', 'type': 'Countr'}"));
        row("contains itself", state("a", "", "", "'machine': 'brain'"), "parent-cycle", "Brain runs Brain");
        row("missing template", state("a", "", "", "'machine': 'gone'"), "missing-target", "state machine “gone”");
        row("template's slot unbound", state("a", "", "", "'machine': 'task'"), "unbound-slot",
            "slot “Tally” is not bound");
        row("template's slot mistyped", state("a", "", "", "'machine': 'task', 'bindings': {'tally': 'self'}"),
            "type-mismatch", "Counter");
        std::string tower = state("s0");
        for (int level = 1; level <= 100; ++level)
            tower += state("s" + std::to_string(level), "s" + std::to_string(level - 1));
        row("too deep", tower, "too-large", "nested 100 deep");
    }
    void findsWhatIsWrong()
    {
        QFETCH(QString, states);
        QFETCH(QString, keys);
        QFETCH(QString, codes);
        QFETCH(QString, told);
        Files files = brain(states.toStdString(), keys.toStdString());
        files["Task.machine.json"] =
            machine("task", state("s"), listOf("slots", "{'id': 'tally', 'name': 'Tally', 'type': 'Counter'}"));
        const Project project = projectOf(filesWith("", files));
        QCOMPARE(problemCodes(project), codes);
        QVERIFY2(problemLines(project).contains(told), qPrintable(problemLines(project)));
    }

    void findsALoopThroughAMachineAndAScene()
    {
        const Files files =
            brain(state("a", "", transition("t", on("ping"), "a"), listOf("onExit", raises("r", "pong"))));
        const std::string objects = thinker("a") + object("b", hears("pong", raises("back", "ping")));
        QCOMPARE(problemCodes(projectOf(filesWith(objects, files))), "event-cycle");
        QVERIFY(Playing(objects, files).raise("Ping").contains("!runaway"));
    }

    void checksBindingsAndAddresses_data()
    {
        QTest::addColumn<QString>("objects");
        QTest::addColumn<QString>("codes");
        const auto row = [](const char* name, const std::string& objects, const char* codes) {
            QTest::newRow(name) << shown(objects) << codes;
        };
        const auto sends = [](const std::string& to) {
            return thinker("a", "'bindings': {'tally': 'a'}") +
                   object("b", hears("ping", raises("r", "pong", "'to': " + to)));
        };
        row("unbound", thinker("a"), "unbound-slot");
        row("gone", thinker("a", "'bindings': {'tally': 'gone'}"), "missing-target");
        row("wrong type", thinker("a", "'bindings': {'tally': 'a-log'}"), "type-mismatch");
        row("no such slot", thinker("a", "'bindings': {'tally': 'self', 'taly': 'a'}"), "unknown-key");
        row("no such machine", object("a", "", "", runs("m", "gone")), "missing-target");
        row("no machine of that name", sends("{'object': 'a', 'machine': 'Legs'}"), "missing-target");
        row("no machines", sends("{'machines': 'b'}"), "missing-target");
        row("itself, from a scene", sends("{'machine': 'self'}"), "missing-target");
    }
    void checksBindingsAndAddresses()
    {
        QFETCH(QString, objects);
        QFETCH(QString, codes);
        const Files files = brain(state("s"), listOf("slots", "{'id': 'tally', 'type': 'Counter'}"));
        QCOMPARE(problemCodes(projectOf(filesWith(objects.toStdString(), files))), codes);
    }

    void usagesListTransitionsAsTheyAreAsked()
    {
        const Project project =
            projectOf(filesWith("", brain(state("outer", "", transition("second", on("ping"), "")) +
                                              state("inner", "outer", transition("first", on("ping"), "")),
                                          listOf("globalTransitions", transition("last", on("ping"), "")))));
        QStringList ids;
        for (const Usage& usage : usagesOf(project, "ping"))
            ids += shown(usage.wiring->entryOf(usage.node).id);
        QCOMPARE(ids.join(' '), "first second last");
    }

    void aTemplatesMistakeIsToldOnce()
    {
        Files files = brain(state("a", "", transition("t", on("ping"), "b"), "'machine': 'task'") +
                            state("b", "", "", "'machine': 'task'"));
        files["Task.machine.json"] = machine("task", state("s", "", transition("t", on("gone"), "s")));
        const Project project = projectOf(filesWith("", files));
        QCOMPARE(problemCodes(project), "missing-event");
        QVERIFY(problemLines(project).startsWith("Task.machine.json"));
    }

    void templatesThatMultiplyAreRefusedQuickly()
    {
        Files files;
        for (int level = 0; level < 15; ++level) {
            std::string states = state("all", "", "", "'kind': 'parallel'");
            for (int i = 0; i < 10; ++i)
                states += state("s" + std::to_string(i), "all", "",
                                level == 0 ? "" : fmt::format("'machine': 'm{}'", level - 1));
            files[fmt::format("M{}.machine.json", level)] = machine(fmt::format("m{}", level), states);
        }
        const Project project = projectOf(files);
        const auto& problems = project.wiring("m14")->problems;
        QVERIFY(!problems.empty());
        QCOMPARE(problems.back().problem.code.name, "too-large");
    }
};

CUEWIRE_TEST(MachineCheckTest)

} // namespace cuewire::test

#include "MachineCheckTest.moc"
