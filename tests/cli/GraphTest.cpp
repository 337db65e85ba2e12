#include "Program.h"
#include "support/SceneText.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTest>
#include <QXmlStreamReader>

namespace cuewire::test {

class GraphTest : public QObject {
    Q_OBJECT

    static Files withAwkwardName()
    {
        return filesWith(R"({'id': 'a', 'name': 'x\'];\\N <b>&amp; `y` #1; |', 'components': [{'id': 'w', 'type':
            'GameEventListener', 'listeners': [{'id': 'l', 'event': 'ping', 'responses': [{'id': 'r', 'raise': 'pong'}]}]}]},)");
    }

private Q_SLOTS:
    void goesFromRaisersThroughEventsToListeners()
    {
        const TempFolder project(filesWith(object("gun", hears("ping", raises("fire", "hit", "'args': [2]"))) +
                                           object("wall", hears("hit", calls("add", "wall-count", "add", payload)))));
        const Outcome outcome = runCuewire("graph", project.path());
        QCOMPARE(outcome.status, 0);
        const auto nodeOf = [&](const QString& name) {
            return QRegularExpression("(n\\d+) \\[label=\"" + name + "\\\\n").match(outcome.out).captured(1);
        };
        QVERIFY(outcome.out.contains(nodeOf("gun") + " -> " + nodeOf("Hit") + " [label=\"on Ping\"]"));
        QVERIFY(outcome.out.contains(nodeOf("Hit") + " -> " + nodeOf("wall") +
                                     " [label=\"wall · Counter · Add (payload)\"]"));
        QCOMPARE(outcome.out.count(" -> "), 3);
        QCOMPARE(runCuewire("graph", project.path(), {"--format", "mermaid"}).out.count("-->"), 3);
        QCOMPARE(runCuewire("graph", project.path(), {"--format", "png"}).status, 2);
    }

    void aBrokenLinkIsDrawnAndFailsTheCommand()
    {
        const TempFolder project(filesWith(object("a", hears("gone", says("r")))));
        const Outcome outcome = runCuewire("graph", project.path());
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.out.contains("gone\\nmissing"));
        QVERIFY(outcome.out.contains("style=dashed, color=red"));
    }

    void namesStayTextInMermaid()
    {
        const TempFolder project(withAwkwardName());
        QVERIFY(
            runCuewire("graph", project.path(), {"--format", "mermaid"})
                .out.contains("[\"x#34;#93;#59;#92;N #60;b#62;#38;amp#59; #96;y#96; #35;1#59; #124;<br>in Main\"]"));
    }

    void namesStayTextInGraphviz()
    {
        const QString program = QStandardPaths::findExecutable("dot");
        if (program.isEmpty())
            QSKIP("Graphviz is not installed.");
        const TempFolder project(withAwkwardName());
        QProcess dot;
        dot.start(program, {"-Tsvg"});
        dot.write(runCuewire("graph", project.path()).out.toUtf8());
        dot.closeWriteChannel();
        QVERIFY(dot.waitForFinished() && dot.exitCode() == 0);
        QStringList drawn;
        for (QXmlStreamReader svg(dot.readAllStandardOutput()); !svg.atEnd();) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                drawn << svg.readElementText();
        }
        QVERIFY2(drawn.contains("x\"];\\N <b>&amp; `y` #1; |"), qPrintable(drawn.join('\n')));
    }
};

CUEWIRE_TEST(GraphTest)

} // namespace cuewire::test

#include "GraphTest.moc"
