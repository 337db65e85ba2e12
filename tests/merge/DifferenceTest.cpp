#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/merge/Differences.h"

#include <QTest>

namespace cuewire::test {
namespace {

Files gateWith(const std::string& listeners, const std::string& keys = {}, const std::string& more = {})
{
    return filesWith(object("gate", listeners, keys + (keys.empty() ? "" : ", ") + "'name': 'Gate'") + more,
                     {{"Door.prefab.json", withObjects("door", object("top"))}});
}

Files withFile(const std::string& path, const std::string& keys)
{
    return filesWith({}, {{path, asset("it", keys)}});
}

Files guardWith(const std::string& run)
{
    return withFile("Guard.machine.json",
                    "'states': [{'id': 'idle', 'name': 'Idle'}, {'id': 'run', 'name': 'Run', " + run + "}]");
}

} // namespace

class DifferenceTest : public QObject {
    Q_OBJECT

private slots:
    void tells_data()
    {
        QTest::addColumn<Files>("before");
        QTest::addColumn<Files>("after");
        QTest::addColumn<QString>("expected");
        const std::string count = calls("r", "gate-count", "add", "1");
        const std::string pings = hears("ping", count);
        QTest::newRow("nothing") << gateWith(pings) << gateWith(pings, "'active': true") << "";
        QTest::newRow("a listener goes") << gateWith(pings) << gateWith({}) << "Gate no longer listens to Ping.";
        QTest::newRow("a listener comes")
            << gateWith({})
            << gateWith(hears("hit", count, "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 3}]"))
            << "Gate now listens to Hit if payload > 3.|Gate, on Hit, now calls Gate · Counter · Add (1).";
        QTest::newRow("another event") << gateWith(pings) << gateWith(hears("pong", count, "'once': true"))
                                       << "Gate now listens to Pong, and no longer listens to Ping.|"
                                          "Gate's listener for Pong: Once is now on (it was off).";
        QTest::newRow("another response")
            << gateWith(pings) << gateWith(hears("ping", raises("r", "boom", "'delay': 2")))
            << "Gate, on Ping, now raises Boom after 2 s, and no longer calls Gate · Counter · Add (1).";
        QTest::newRow("order") << gateWith(hears("ping", count + says("a") + raises("b", "boom")))
                               << gateWith(hears("ping", count + raises("b", "boom") + says("a")))
                               << "Gate, on Ping → Raise Boom now comes after Gate · Counter · Add (1).";
        QTest::newRow("objects")
            << gateWith({}, {}, "{'id': 'a', 'name': 'Wall'}, {'id': 'b', 'name': 'Moat'},")
            << gateWith({}, "'parent': 'a', 'active': false", "{'id': 'a', 'name': 'Keep'},")
            << "Moat was deleted.|Gate is switched off.|Gate is now inside Keep (it was at the top).|"
               "Wall was renamed to Keep.";
        QTest::newRow("an instance")
            << gateWith({})
            << gateWith(
                   {}, {},
                   instance("east", "door", "'name': 'East', 'overrides': {'top-count': {'properties': {'value': 4}}}"))
            << "East is new, an instance of Door.|East: East · Counter · Value is 4.";
        QTest::newRow("a transition") << guardWith({})
                                      << guardWith("'transitions': [{'id': 't', 'event': 'ping', 'target': 'idle'}]")
                                      << "Run now goes to Idle on Ping.";
        QTest::newRow("a state's link") << guardWith("'onEnter': [" + raises("r", "boom") + "]") << guardWith({})
                                        << "Run, on entry, no longer raises Boom.";
        QTest::newRow("a variable") << withFile("Gold.variable.json", "'type': 'int', 'initial': 1")
                                    << withFile("Gold.variable.json", "'type': 'int', 'initial': 5")
                                    << "Gold: Initial is now 5 (it was 1).";
        QTest::newRow("a declaration") << withFile(
                                              "Game.components.json",
                                              "'types': [{'id': 'd', 'name': 'Door', 'methods': [{'name': 'open'}]}]")
                                       << withFile("Game.components.json", "'types': [{'id': 'd', 'name': 'Door'}]")
                                       << "Component type Door: Methods · Open was deleted.";
        QTest::newRow("a move") << withFile("A.set.json", {}) << withFile("Sets/B.set.json", {})
                                << "A was renamed to B and moved to Sets.";
        QTest::newRow("a deletion") << withFile("A.set.json", {}) << filesWith({}) << "The runtime set A was deleted.";
    }

    void aMissingThingGoesByTheNameThatItsIdWasMadeFrom()
    {
        const QString told =
            problemLines(projectOf(gateWith(hears("player-hurt-7f3k2m", calls("r", "old-gate-b4x9zz", "destroy")))));
        QVERIFY2(told.contains("“Player Hurt”") && told.contains("“Old Gate”") && !told.contains("7f3k2m"),
                 qPrintable(told));
    }

    void tells()
    {
        QFETCH(Files, before);
        QFETCH(Files, after);
        QFETCH(QString, expected);
        QStringList sentences;
        for (const FileDifference& difference : compareProjects(projectOf(before), projectOf(after))) {
            for (const std::string& sentence : difference.sentences)
                sentences << shown(sentence);
        }
        QCOMPARE(sentences.join('|'), expected);
    }
};

CUEWIRE_TEST(DifferenceTest)

} // namespace cuewire::test

#include "DifferenceTest.moc"
