#include "Program.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

Files echoProject()
{
    std::string listeners = hears("ping", raises("soon", "hit", "'args': [7], 'delay': 'nextFrame'") +
                                              says("never", "'.'", "'if': [{'left': 1, 'op': '>', 'right': 2}]"));
    for (const std::string event : {"hit", "word", "anything", "touched", "damage"})
        listeners += hears(event, says("echo-" + event, payload));
    return filesWith(
        object("a", listeners, "'name': 'Echo'"),
        {{"Levels/Other.scene.json", withObjects("other", object("b", hears("ping", says("there", "'elsewhere'"))))}});
}

QString logsOf(const Outcome& outcome)
{
    QStringList logs;
    for (const Data& record : outcome.jsonLines()) {
        if (record["kind"] == Data("log"))
            logs += shown(record["text"].text());
    }
    return logs.join('|');
}

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

private slots:
    void options_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("logs");
        QTest::newRow("nothing") << QStringList() << "";
        QTest::newRow("no step unless asked") << QStringList{"--raise", "Ping"} << "";
        QTest::newRow("in the order given")
            << QStringList{"--raise", "ping", "--raise", "Hit=1", "--step", "1", "--raise=hit=-2"} << "1|7|-2";
        QTest::newRow("text as typed") << QStringList{"--raise", "Word=\"a=b\" ü", "--raise", "Word="} << "\"a=b\" ü|";
        QTest::newRow("any JSON") << QStringList{"--raise", "Anything=[1,2]", "--raise", "Anything=\"x\""}
                                  << "(1, 2)|x";
        QTest::newRow("object") << QStringList{"--raise", "Touched=a", "--raise", "Touched=/Echo"} << "Echo|Echo";
        QTest::newRow("struct") << QStringList{"--raise", R"(Damage={"victim":{"object":"a"},"amount":3})"}
                                << "amount: 3, victim: Echo";
        QTest::newRow("addressed") << QStringList{"--raise", "Hit=1", "--to", "/Nobody",
                                                  "--raise", "Hit=2", "--to", "/E*"}
                                   << "2";
        QTest::newRow("scene by name") << QStringList{"--scene", "Other", "--raise", "Ping"} << "elsewhere";
        QTest::newRow("scene by id") << QStringList{"--raise", "Ping", "--scene", "other"} << "elsewhere";
    }

    void options()
    {
        QFETCH(QStringList, options);
        QFETCH(QString, logs);
        const TempFolder project(echoProject());
        const Files before = project.contents();
        const Outcome outcome = runCuewire("play", project.path(), options + QStringList{"--trace", "jsonl"});
        QCOMPARE(outcome.err, "");
        QCOMPARE(logsOf(outcome), logs);
        QCOMPARE(outcome.status, 0);
        QVERIFY(project.contents() == before);
    }

    void aSceneFileStandsForItsProject()
    {
        const TempFolder project(echoProject());
        QCOMPARE(logsOf(runCuewire("play", project.path("Levels/Other.scene.json"),
                                   {"--raise", "Ping", "--trace", "jsonl"})),
                 "elsewhere");
    }

    void recordsHaveTheirFields()
    {
        const TempFolder project(echoProject());
        const auto records =
            runCuewire("play", project.path(), {"--raise", "Ping", "--step", "1", "--trace", "jsonl"}).jsonLines();
        const auto fields = [&](std::size_t index, std::initializer_list<const char*> more) {
            const Data& record = records.at(index);
            Data::List values{record["seq"], record["frame"], record["kind"], record["cause"]};
            for (const char* key : more)
                values.push_back(record[key]);
            return jsonOf(Data::list(values));
        };
        QCOMPARE(records.size(), 6);
        QCOMPARE(fields(0, {"event", "value", "sender"}), "[1,0,'raise',null,'ping',null,null]");
        QCOMPARE(fields(1, {"link", "file", "object", "args"}), "[2,0,'invoke',1,'soon','Main.scene.json','a',[7]]");
        QCOMPARE(fields(2, {"reason", "link"}), "[3,0,'skip',1,'condition','never']");
        QCOMPARE(fields(3, {"event", "value", "sender"}), "[4,1,'raise',2,'hit',7,'a']");
        QCOMPARE(fields(4, {"objectName", "trigger"}), "[5,1,'invoke',4,'Echo','Hit']");
        QCOMPARE(fields(5, {"text"}), "[6,1,'log',5,'7']");
    }

    void aLongTraceDropsNothing()
    {
        const TempFolder project(filesWith(object("a", hears("ping", raises("again", "ping")))));
        const Outcome outcome = runCuewire("play", project.path(), {"--raise", "Ping", "--trace", "jsonl"});
        const auto records = outcome.jsonLines();
        QCOMPARE(records.size(), 20'001);
        for (int i = 1; i < std::ssize(records); ++i)
            QVERIFY(records[i]["seq"] == Data(i + 1) && records[i]["cause"] == Data(i));
        QCOMPARE(jsonOf(records.back()["code"]), "'runaway'");
        QCOMPARE(outcome.status, 1);
    }

    void textIsATreeAndASummary()
    {
        const TempFolder project(
            filesWith(object("a",
                             hears("ping", raises("send", "hit", "'args': [7]")) + hears("hit", says("echo", payload)) +
                                 hears("pong", calls("idle", "a-count", "reset")),
                             "'name': 'Echo'")));
        QCOMPARE(runCuewire("play", project.path(), {"--raise", "Ping"}).out, R"(frame
    0  * Ping  [raised from outside]
         → Raise Hit (7)  [wired on Echo]
           * Hit (7)  [raised by Echo]
             → Echo · Logger · Log (7)
               log: 7

Invoked: 2 links
    1×  Echo, on Ping → Raise Hit (7)
    1×  Echo, on Hit → Echo · Logger · Log (payload)
Never invoked: 1 link
        Echo, on Pong → Echo · Counter · Reset
)");
    }

    void withoutATraceErrorsStillShow()
    {
        const TempFolder project(filesWith(object("a", hears("anything", calls("add", "a-count", "add", payload)))));
        const Outcome outcome = runCuewire("play", project.path(), {"--raise", "Anything=true", "--trace", "off"});
        QCOMPARE(outcome.out, "");
        QVERIFY2(outcome.err.contains("type-mismatch"), qPrintable(outcome.err));
        QCOMPARE(outcome.status, 1);
    }
};

CUEWIRE_TEST(PlayTest)

} // namespace cuewire::test

#include "PlayTest.moc"
