#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class ValueTest : public QObject {
    Q_OBJECT

private slots:
    void everyPayloadArrives_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("literal");
        QTest::addColumn<QString>("shown");
        QTest::newRow("int") << "Int"
                             << "-9223372036854775808"
                             << "-9223372036854775808";
        QTest::newRow("float") << "Float"
                               << "2.5"
                               << "2.5";
        QTest::newRow("int as float") << "Float"
                                      << "10000000000000"
                                      << "1e+13";
        QTest::newRow("bool") << "Bool"
                              << "true"
                              << "true";
        QTest::newRow("string") << "String"
                                << "'Grüße'"
                                << "Grüße";
        QTest::newRow("vector2") << "Vector2"
                                 << "[1, 2.5]"
                                 << "(1, 2.5)";
        QTest::newRow("vector3") << "Vector3"
                                 << "[1, 0, 0]"
                                 << "(1, 0, 0)";
        QTest::newRow("colour") << "Color"
                                << "[1, 0, 0]"
                                << "#FF0000";
        QTest::newRow("object") << "Object"
                                << "{'object': 'a'}"
                                << "a";
        QTest::newRow("any") << "Any"
                             << "{'struct': {'x': {'from': 'self'}}}"
                             << "x: a";
    }

    void everyPayloadArrives()
    {
        QFETCH(QString, type);
        QFETCH(QString, literal);
        QFETCH(QString, shown);
        Playing run(object("a", hears("ping", raises("send", "it", "'args': [" + literal.toStdString() + "]")) +
                                    hears("it", says("got", payload))),
                    {{"It.event.json", asset("it", "'type': '" + type.toStdString() + "GameEvent'")}});
        QCOMPARE(run.raise("ping"), QString("send(%1) got(%1)").arg(shown));
    }

    void structsAreBuiltAndReadByField()
    {
        Playing run(
            object(
                "a",
                hears("hit",
                      raises("send", "damage",
                             "'args': [{'struct': {'victim': {'object': 'b'}, 'amount': {'from': 'payload'}}}]")) +
                    hears("damage",
                          response("hurt", "'target': {'from': 'payload', 'field': 'victim'}, 'component': 'Counter', "
                                           "'method': 'add', 'args': [{'from': 'payload', 'field': 'amount'}]"))) +
            object("b"));
        QCOMPARE(run.raise("hit", 4), "send(amount: 4, victim: b) hurt(4)");
        QCOMPARE(run.count("b"), 4);
        QCOMPARE(failureOf([&] { run.raise("damage", Struct{{{"amount", 1}}}); }), "type-mismatch");
        QCOMPARE(failureOf([&] { run.raise("hit", 1.0); }), "type-mismatch");
        QCOMPARE(failureOf([&] { run.raise("ping", 1); }), "type-mismatch");
    }

    void anAnyIsCheckedWhenItIsPassedOn()
    {
        Playing run(object("a", hears("anything", calls("add", "a-count", "add", payload) +
                                                      says("part", "{'from': 'payload', 'field': 'x'}"))));
        QCOMPARE(run.raise("anything", 2), "add(2) !type-mismatch");
        QCOMPARE(run.raise("anything", 2.0), "!type-mismatch !type-mismatch");
        QCOMPARE(run.raise("anything", Struct{{{"x", true}}}), "!type-mismatch part(true)");
    }

    void conditions_data()
    {
        QTest::addColumn<QString>("condition");
        QTest::addColumn<QString>("expected");
        const auto compared = [](const char* op, const char* right) {
            return QString("{'left': {'from': 'payload'}, 'op': '%1', 'right': %2}").arg(op, right);
        };
        const QString holds = compared("==", "5");
        const QString fails = compared("!=", "5");
        QTest::newRow("equal") << holds << "yes";
        QTest::newRow("unequal") << fails << "no";
        QTest::newRow("less") << compared("<", "5") << "no";
        QTest::newRow("at most") << compared("<=", "5") << "yes";
        QTest::newRow("greater") << compared(">", "4.5") << "yes";
        QTest::newRow("at least") << compared(">=", "6") << "no";
        QTest::newRow("int and float") << compared("==", "5.0") << "yes";
        QTest::newRow("other type") << compared("==", "'5'") << "no";
        QTest::newRow("no order") << compared("<", "'5'") << "!type-mismatch";
        QTest::newRow("past a double's digits") << "{'left': 9007199254740993, 'op': '>', 'right': 9007199254740992.0}"
                                                << "yes";
        QTest::newRow("literal on the left") << "{'left': 4, 'op': '<', 'right': {'from': 'payload'}}"
                                             << "yes";
        QTest::newRow("all") << holds + ", " + fails << "no";
        QTest::newRow("any") << holds + ", {'any': [" + fails + ", " + holds + "]}"
                             << "yes";
        QTest::newRow("none of any") << "{'any': [" + fails + "]}"
                                     << "no";
        QTest::newRow("destroyed")
            << "{'left': {'from': 'property', 'target': 'gone-count', 'name': 'value'}, 'op': '!=', 'right': 1}"
            << "no";
    }

    void conditions()
    {
        QFETCH(QString, condition);
        QFETCH(QString, expected);
        Playing run(object("gone") +
                    object("a", hears("anything", says("yes"),
                                      "'if': [" + condition.toStdString() + "], 'else': [" + says("no") + "]")));
        run.world().destroy(run.world().find("gone"));
        QCOMPARE(run.raise("anything", 5), expected);
    }

    void variableMethods_data()
    {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("args");
        QTest::addColumn<QString>("expected");
        const QString seven = "'type': 'int', 'initial': -7";
        const QString lowest = "'type': 'int', 'initial': -9223372036854775808";
        QTest::newRow("set") << seven << "set"
                             << "1"
                             << "now(1)";
        QTest::newRow("set to the same") << seven << "set"
                                         << "-7"
                                         << "";
        QTest::newRow("add") << seven << "add"
                             << "2"
                             << "now(-5)";
        QTest::newRow("multiply") << seven << "multiply"
                                  << "-1"
                                  << "now(7)";
        QTest::newRow("divide") << seven << "divide"
                                << "2"
                                << "now(-3)";
        QTest::newRow("clamp") << seven << "clamp"
                               << "0, 5"
                               << "now(0)";
        QTest::newRow("by zero") << seven << "divide"
                                 << "0"
                                 << "!invalid-value";
        QTest::newRow("sum too low") << lowest << "add"
                                     << "-1"
                                     << "!overflow";
        QTest::newRow("difference too low") << lowest << "subtract"
                                            << "1"
                                            << "!overflow";
        QTest::newRow("product too high") << lowest << "multiply"
                                          << "-1"
                                          << "!overflow";
        QTest::newRow("quotient too high") << lowest << "divide"
                                           << "-1"
                                           << "!overflow";
        QTest::newRow("float too high") << "'type': 'float', 'initial': 1e308"
                                        << "multiply"
                                        << "10"
                                        << "!overflow";
        QTest::newRow("toggle") << "'type': 'bool'"
                                << "toggle"
                                << ""
                                << "now(true)";
        QTest::newRow("vector") << "'type': 'vector2', 'initial': [2, 4]"
                                << "divide"
                                << "2"
                                << "now((1, 2))";
    }

    void variableMethods()
    {
        QFETCH(QString, variable);
        QFETCH(QString, method);
        QFETCH(QString, args);
        QFETCH(QString, expected);
        Playing run(object("a", hears("ping", changes("do", "it", method.toStdString(), args.toStdString())) +
                                    hears("it", says("now", payload))),
                    {{"It.variable.json", asset("it", variable.toStdString())}});
        const Value before = run.world().valueOf("it");
        const QString words = run.raise("ping");
        QVERIFY(words.startsWith("do"));
        QCOMPARE(words.section(' ', 1), expected);
        QCOMPARE(run.world().valueOf("it") != before, expected.startsWith("now"));
    }

    void aVariableChangesAtOnceAndIsHeardInOrder()
    {
        Playing run(object(
            "a", hears("health", changes("limit", "health", "clamp", "0, 10")) +
                     hears("health", says("heard", payload) + says("is", "{'from': 'variable', 'asset': 'health'}")) +
                     hears("ping", changes("back", "health", "reset"))));
        run.world().setValue("health", -5);
        QCOMPARE(run.words(), "limit(0,10) heard(-5) is(0) limit(0,10) heard(0) is(0)");
        QCOMPARE(run.raise("ping"), "back limit(0,10) heard(10) is(10)");
    }

    void eachCounterTellsOfItsOwnChanges()
    {
        Playing run(
            object("a", hears("hit", calls("hurt", "life", "add", payload)), {},
                   component("life", "Counter",
                             "'properties': {'value': 3}, 'outputs': {'changed': [" + says("now", payload) + "]}")));
        QCOMPARE(run.raise("hit", -1), "hurt(-1) now(2)");
        QCOMPARE(run.raise("hit", 0), "hurt(0)");
    }

    void aSetTellsOfItsMembersAndCallsEach()
    {
        Playing run(
            object("a") + object("b") + object("c") +
            object("boss",
                   hears("enemies", says("in", payload)) +
                       hears("enemies", says("out", payload) + says("left", "{'from': 'count', 'asset': 'enemies'}"),
                             "'change': 'removed'") +
                       hears("touched", changes("join", "enemies", "add", payload)) +
                       hears("boom", changes("empty", "enemies", "clear")) +
                       hears("hit", response("each", "'target': {'from': 'members', 'asset': 'enemies'}, 'component': "
                                                     "'Counter', 'method': 'add', 'args': [{'from': 'payload'}]"))));
        World& world = run.world();
        QCOMPARE(run.raise("touched", world.find("c")), "join(c) in(c)");
        QCOMPARE(run.raise("touched", world.find("c")), "join(c)");
        world.addToSet("Enemies", world.find("a"));
        world.addToSet("Enemies", world.find("b"));
        QVERIFY(world.membersOf("enemies") == (std::vector{world.find("c"), world.find("a"), world.find("b")}));
        world.destroy(world.find("a"));
        QCOMPARE(run.raise("hit", 2), "in(a) in(b) out(a) left(2) each(2) each(2)");
        QCOMPARE(run.count("b"), 2);
        QCOMPARE(run.raise("boom"), "empty out(c) left(1) out(b) left(0)");
    }

    void aSetNeverShowsADestroyedMember()
    {
        Playing run(
            object("squad") + object("a", {}, "'parent': 'squad'") + object("b", {}, "'parent': 'squad'") +
            object(
                "boss",
                hears("enemies",
                      response(
                          "each",
                          "'target': {'from': 'members', 'asset': 'enemies'}, 'method': 'setActive', 'args': [true]"),
                      "'change': 'removed'")));
        run.world().addToSet("enemies", run.world().find("a"));
        run.world().addToSet("enemies", run.world().find("b"));
        run.world().destroy(run.world().find("squad"));
        QCOMPARE(run.words(), "");
        QVERIFY(run.world().membersOf("enemies").empty());
    }
};

CUEWIRE_TEST(ValueTest)

} // namespace cuewire::test

#include "ValueTest.moc"
