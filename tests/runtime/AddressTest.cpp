#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

std::string guardPost()
{
    const auto named = [](const std::string& id, const std::string& name, const std::string& parent) {
        return object(id, hears("pong", says(id + "1")), "'name': '" + name + "', 'parent': '" + parent + "'");
    };
    return named("arena", "Arena", "") + named("a", "Guard A", "arena") + named("tower", "Tower", "arena") +
           named("b", "Guard B", "tower") + named("c", "Guard C", "") +
           object("spy", hears("pong", says("spy1"), "'on': 'b', 'priority': 1"));
}

} // namespace

class AddressTest : public QObject {
    Q_OBJECT

private slots:
    void addressees_data()
    {
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("expected");
        QTest::newRow("everyone") << "null"
                                  << "arena1 a1 tower1 b1 c1 own";
        QTest::newRow("object") << "{'object': 'tower'}"
                                << "tower1";
        QTest::newRow("watched object") << "{'object': 'b'}"
                                        << "spy1 b1";
        QTest::newRow("self") << "{'object': 'self'}"
                              << "own";
        QTest::newRow("children") << "{'children': 'arena'}"
                                  << "spy1 arena1 a1 tower1 b1";
        QTest::newRow("exact path") << "{'path': '/Arena/Tower'}"
                                    << "tower1";
        QTest::newRow("one level") << "{'path': '/Arena/*'}"
                                   << "a1 tower1";
        QTest::newRow("any levels") << "{'path': '/Arena/**/Guard*'}"
                                    << "spy1 a1 b1";
        QTest::newRow("no level too") << "{'path': '/Arena/Tower/**'}"
                                      << "spy1 tower1 b1";
        QTest::newRow("many ways, one call") << "{'path': '/**/**/*u*d B'}"
                                             << "spy1 b1";
        QTest::newRow("nobody") << "{'path': '/Guard'}"
                                << "";
        QTest::newRow("components") << "{'components': ['c-wiring', 'b-wiring', 'c-wiring', 'spy-wiring']}"
                                    << "b1 c1";
        QTest::newRow("payload") << "{'object': {'from': 'payload'}}"
                                 << "a1";
        QTest::newRow("sender") << "{'children': {'from': 'sender'}}"
                                << "c1";
        QTest::newRow("no object") << "{'object': {'object': ''}}"
                                   << "";
    }

    void addressees()
    {
        QFETCH(QString, to);
        QFETCH(QString, expected);
        Playing run(guardPost() + object("x", hears("touched", raises("send", "pong", "'to': " + to.toStdString())) +
                                                  hears("pong", says("own"))));
        QCOMPARE(
            run.raise("touched", run.world().find("a"), {.sender = run.world().find("c")}).remove("send").trimmed(),
            expected);
    }

    void codeAddressesAlike()
    {
        Playing run(guardPost());
        const ObjectRef tower = run.world().find("/Arena/Tower");
        QCOMPARE(run.raise("pong", {}, {.to = tower}), "tower1");
        QCOMPARE(run.raise("pong", {}, {.to = tower, .withChildren = true}), "spy1 tower1 b1");
        QCOMPARE(run.raise("pong", {}, {.toPath = "/Guard*"}), "c1");
        QCOMPARE(failureOf([&] { run.raise("pong", {}, {.toPath = "Guard"}); }), "invalid-value");
    }

    void addresseesAreLookedUpWhenTheDeliveryStarts()
    {
        Playing run(guardPost(), {{"Guard.prefab.json", withObjects("guard", object("top", hears("pong", says("new")),
                                                                                    "'name': 'Guard D'"))}});
        QCOMPARE(run.raise("pong", {}, {.toPath = "/Guard*"}), "c1");
        run.world().event("pong").queue({}, {.toPath = "/Guard*"});
        run.world().destroy(run.world().find("c"));
        run.world().spawn("Guard");
        QCOMPARE(run.step(), "new@1");
    }

    void lastWordsArrive()
    {
        Playing run(
            guardPost(),
            {{"Bat.prefab.json",
              withObjects(
                  "bat", object("top", hears("ping",
                                             calls("die", "self", "destroy") +
                                                 raises("cry", "boom", "'delay': 0.05, 'to': {'object': 'self'}"))))}});
        const ObjectRef guard = run.world().find("b");
        run.world().destroy(guard);
        QCOMPARE(run.raise("pong", {}, {.to = guard}), "spy1");
        QCOMPARE(run.raise("pong", {}, {.toPath = "/**/Guard B"}), "");

        const Connection watching =
            run.world().event("boom").registerListener([] {}, {.on = run.world().spawn("bat"), .name = "code"});
        run.raise("ping");
        QCOMPARE(run.step(5), "code@3");
        QVERIFY(!watching.isConnected());
    }

    void anEventIsRaisedByAComputedName()
    {
        Playing run(
            object("a", hears("word", response("send", "'raise': {'from': 'payload'}")) + hears("ping", says("got"))));
        QCOMPARE(run.raise("word", "Ping"), "send got");
        QCOMPARE(run.raise("word", "ping"), "send got");
        QCOMPARE(run.raise("word", "Pnig"), "!missing-event");
        QVERIFY2(run.lastError().contains("nearest: Ping"), qPrintable(run.lastError()));
        QCOMPARE(run.raise("word", "Hit"), "!type-mismatch");
        QCOMPARE(run.raise("word", "Health"), "!missing-event");
    }

    void aCatchAllForwardsWhateverItGets()
    {
        Playing run(
            object("hero", hears("*", response("pass", "'raise': {'from': 'event'}, 'to': {'children': 'self'}"))) +
            object("sword", hears("hit", says("chip", payload)) + hears("ping", says("ring", "{'from': 'event'}")),
                   "'parent': 'hero'") +
            object("other", hears("hit", says("far"))));
        const RaiseOptions toHero{.to = run.world().find("hero")};
        QCOMPARE(run.raise("hit", 3, toHero), "pass chip(3)");
        QCOMPARE(run.raise("ping", {}, toHero), "pass ring(Ping)");
        run.world().setValue("health", 1);
        QCOMPARE(run.words(), "");
    }

    void catchAllsTakeTheirPlaceInTheOrderAndLeave()
    {
        Playing run(object("a", hears("ping", says("first")) + hears("*", says("all", "{'from': 'event'}")) +
                                    hears("ping", says("last"))),
                    {{"Ear.prefab.json", withObjects("ear", object("top", hears("*", says("late"))))}});
        QCOMPARE(run.raise("ping"), "first all(Ping) last");
        const ObjectRef ear = run.world().spawn("ear");
        QCOMPARE(run.raise("ping"), "first all(Ping) last late");
        run.world().setActive(run.world().find("a"), false);
        QCOMPARE(run.raise("pong"), "late");
        run.world().destroy(ear);
        run.step();
        QCOMPARE(run.raise("pong"), "");
    }

    void aLinkCallsTheObjectThatItWasGiven()
    {
        Playing run(
            object(
                "a",
                hears("touched",
                      response("hurt",
                               "'target': {'from': 'payload'}, 'component': 'Counter', 'method': 'add', 'args': [2]") +
                          says("left", "{'from': 'property', 'target': {'from': 'payload'}, 'component': 'Counter', "
                                       "'name': 'value'}"))) +
            object("b") + "{'id': 'bare'}");
        const ObjectRef b = run.world().find("b");
        QCOMPARE(run.raise("touched", b), "hurt(2) left(2)");
        QCOMPARE(run.raise("touched", run.world().find("bare")), "!missing-target !missing-target");
        run.world().destroy(b);
        QCOMPARE(run.raise("touched", b), "");
        QCOMPARE(run.raise("touched", ObjectRef{99, 99}), "");
    }

    void anObjectThatNeverWasHearsNothing()
    {
        Playing run(guardPost());
        const ObjectRef invented{run.world().find("a").instance, 1000};
        QCOMPARE(run.raise("pong", {}, {.to = invented}), "");
        QCOMPARE(run.raise("pong", {}, {.to = invented, .withChildren = true}), "");
    }
};

CUEWIRE_TEST(AddressTest)

} // namespace cuewire::test

#include "AddressTest.moc"
