#include "machines/Charts.h"

namespace cuewire::test {
namespace {

std::string answering(const std::string& id)
{
    return machine(id,
                   state("s", "", transition("t", on("pong"), "", listOf("responses", says(id, "{'from': 'self'}")))));
}

/// The machine on Boss sends Pong when it hears Ping. Every machine, and a listener on Boss, tells of hearing Pong.
QString wordsAfterSending(const std::string& keys, int frames)
{
    const std::string sender =
        machine("brain",
                state("s", "",
                      transition("t1", on("ping"), "", listOf("responses", response("send", keys))) +
                          transition("t2", on("pong"), "", listOf("responses", says("brain")))),
                listOf("slots", "{'id': 'own', 'type': 'StateMachine'}, {'id': 'far', 'type': 'StateMachine'}, {'id': "
                                "'tower', 'type': 'object'}") +
                    listOf("variables", "{'id': 'what', 'type': 'string', 'initial': 'Pong'}, {'id': 'who', 'type': "
                                        "'string', 'initial': 'Arms'}"));
    const std::string bindings = "'bindings': {'own': 'boss-legs', 'far': 'tower-arms', 'tower': 'tower'}";
    Playing game(object("boss", hears("pong", says("listener")), "'name': 'Boss'",
                        runs("boss-brain", "brain", bindings) + runs("boss-legs", "legs")) +
                     object("pet", "", "'name': 'Pet', 'parent': 'boss'", runs("pet-legs", "legs")) +
                     object("tower", hears("pong", says("bell")), "'name': 'Tower'",
                            runs("tower-legs", "legs", "", "'name': 'Base'") + runs("tower-arms", "arms")),
                 {{"Brain.machine.json", sender},
                  {"Legs.machine.json", answering("legs")},
                  {"Arms.machine.json", answering("arms")}});
    game.words();
    const QString atOnce = game.raise("Ping");
    return (atOnce + ' ' + game.step(frames)).trimmed();
}

} // namespace

class MachineSendingTest : public QObject {
    Q_OBJECT

private slots:
    void reachesItsAddressees_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& keys, const char* expected) {
            QTest::newRow(name) << (keys.startsWith("'raise") ? keys : "'raise': 'pong', " + keys)
                                << "send" + QString(expected);
        };
        row("broadcast", "'to': null", " listener legs(Boss) legs(Pet) bell legs(Tower) arms(Tower) brain");
        row("this machine", "'to': {'machine': 'self'}", " brain");
        QTest::newRow("the host, where there is none") << "'raise': 'pong', 'to': {'machine': 'host'}"
                                                       << "";
        row("one machine", "'to': {'components': ['far']}", " arms(Tower)");
        row("several", "'to': {'components': ['far', 'own']}", " legs(Boss) arms(Tower)");
        row("all machines on an object", "'to': {'machines': 'tower'}", " legs(Tower) arms(Tower)");
        row("an object", "'to': {'object': 'tower'}", " bell legs(Tower) arms(Tower)");
        row("by its machine's name", "'to': {'object': 'tower', 'machine': 'Arms'}", " arms(Tower)");
        row("by its component's name", "'to': {'object': 'tower', 'machine': 'Base'}", " legs(Tower)");
        row("by a machine's name in a string",
            "'to': {'object': 'tower', 'machine': {'from': 'property', 'target': 'who', 'name': 'value'}}",
            " arms(Tower)");
        row("an object and its children", "'to': {'children': 'self'}", " listener legs(Boss) legs(Pet) brain");
        row("a path", "'to': {'path': '/**/P*'}", " legs(Pet)");
        row("by an event's name in a string",
            "'raise': {'from': 'property', 'target': 'what', 'name': 'value'}, 'to': {'machine': 'self'}", " brain");
        row("next frame", "'to': {'machine': 'self'}, 'delay': 'nextFrame'", " brain@1");
        row("delayed", "'to': {'components': ['far']}, 'delay': 0.05", " arms(Tower)@3");
    }
    void reachesItsAddressees()
    {
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        QCOMPARE(wordsAfterSending(keys.toStdString(), 4), expected);
    }

    void anyOtherLinkReachesMachines_data()
    {
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("expected");
        QTest::newRow("components") << "{'components': ['a-arms']}"
                                    << "send arms(a)";
        QTest::newRow("machines") << "{'machines': 'a'}"
                                  << "send legs(a) arms(a)";
        QTest::newRow("named") << "{'object': 'a', 'machine': 'Legs'}"
                               << "send legs(a)";
    }
    void anyOtherLinkReachesMachines()
    {
        QFETCH(QString, to);
        QFETCH(QString, expected);
        Playing game(object("a", hears("ping", raises("send", "pong", "'to': " + to.toStdString())), "",
                            runs("a-legs", "legs") + runs("a-arms", "arms")),
                     {{"Legs.machine.json", answering("legs")}, {"Arms.machine.json", answering("arms")}});
        game.words();
        QCOMPARE(game.raise("Ping"), expected);
    }

    void aMachineFiresItsComponentsOutput()
    {
        const std::string outputs = "'outputs': {'hurt': [" + says("ouch", payload) + "]}";
        Playing game(thinker("a", outputs) + thinker("b"),
                     brain(state("s", "",
                                 transition("t", on("hit"), "",
                                            listOf("responses",
                                                   response("fire", "'fire': 'hurt', 'args': [{'from': 'payload'}]")))),
                           listOf("outputs", "{'id': 'hurt', 'name': 'Hurt', 'type': 'int'}")));
        game.words();
        QCOMPARE(game.raise("Hit", 4), "fire(4) ouch(4) fire(4)");
    }

    void aLinkFiresAnyComponentsOutput()
    {
        Playing game(object("a", hears("ping", response("fire", "'target': 'button', 'fire': 'clicked'")), "",
                            component("button", "Button", "'outputs': {'clicked': [" + says("click") + "]}")));
        QCOMPARE(game.raise("Ping"), "fire click");
    }

    void aRaiseDelayedToItselfIsNotHeardInItsNextLife()
    {
        Playing game(thinker("a"),
                     brain(state("s", "",
                                 transition("t1", on("ping"), "",
                                            listOf("responses", raises("send", "pong",
                                                                       "'to': {'machine': 'self'}, 'delay': 0.05"))) +
                                     transition("t2", on("pong"), "end")) +
                           state("end")));
        game.raise("Ping");
        game.world().setActive(game.world().find("a"), false);
        game.world().setActive(game.world().find("a"), true);
        QCOMPARE(game.step(5), "+s");
    }
};

CUEWIRE_TEST(MachineSendingTest)

} // namespace cuewire::test

#include "MachineSendingTest.moc"
