#include "Program.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>
#include <QXmlStreamReader>

namespace cuewire::test {
namespace {

/// As JSON, with what would end a tag, a comment or a line, or steer a terminal.
const std::string hostile = "'</a>]]>&amp;\\u0022*/\\u001b[2J\\u009b\\uffff\\r\\nforged\\\\'";

Files hostileProject()
{
    const std::string named = "'name': " + hostile + ", 'note': " + hostile;
    return filesWith(
        object("a", hears("ping", says("r", hostile)) + hears("pong", says("never", hostile)), named,
               component("brain", "StateMachine", "'properties': {'machine': 'm', 'name': " + hostile + "}") +
                   component("odd", "Odd\\u001b\\nforged")),
        {{"M.machine.json",
          asset("m", "'states': [{'id': 's', " + named + ", 'transitions': [{'id': 't', 'event': 'pong'}]}]")},
         {"<&\x1B\nforged.event.json", asset("e", "'type': 'StructGameEvent', 'note': " + hostile +
                                                      ", 'fields': [{'type': 'int', 'name': " + hostile + "}]")},
         {"<&\x1B\nforged.test.json",
          asset("test", "'steps': [{'raise': 'ping'}, {'expect': 'invoked', 'link': 'never'}, {'expect': 'invoked', "
                        "'link': 'r', 'with': [['x']]}]")}});
}

} // namespace

class UsersTextTest : public QObject {
    Q_OBJECT

private slots:
    void noCommandPassesOnAControlCharacterOrALine()
    {
        const TempFolder project(hostileProject());
        const TempFolder plain(filesWith({}));
        for (const QString& call :
             QStringList{"play --raise Ping", "check", "links", "graph", "graph --format mermaid", "test --coverage",
                         "generate", "diff " + shown(toUtf8(plain.path())), "fmt --check", "fmt"}) {
            const QStringList words = call.split(' ');
            const Outcome outcome = runCuewire(words[0], project.path(), words.mid(1));
            const QString all = outcome.out + outcome.err;
            QVERIFY2(all.contains("forged"), qPrintable(call + ": " + all));
            QVERIFY2(!all.contains(QRegularExpression("[\\x1b\\x{9b}\\r]|\\n *forged")), qPrintable(call + ": " + all));
        }
    }

    void reportsForOtherProgramsStayWellFormed()
    {
        const TempFolder project(hostileProject());
        QXmlStreamReader junit(runCuewire("test", project.path(), {"--junit", "-"}).out);
        QString failure;
        while (!junit.atEnd()) {
            if (junit.readNext() == QXmlStreamReader::StartElement && junit.name() == u"failure")
                failure = junit.readElementText();
        }
        QVERIFY2(!junit.hasError(), qPrintable(junit.errorString()));
        QVERIFY2(failure.contains("</a>]]>&amp;\"*/"), qPrintable(failure));
        const Data sarif = runCuewire("check", project.path(), {"--sarif", "-"}).json();
        QVERIFY(jsonOf(sarif["runs"].items()[0]["results"]).contains("</a>]]>&amp;"));
    }
};

CUEWIRE_TEST(UsersTextTest)

} // namespace cuewire::test

#include "UsersTextTest.moc"
