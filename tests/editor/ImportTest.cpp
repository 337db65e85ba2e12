#include "Studio.h"

#include "support/TempFolder.h"
#include "support/UnityText.h"

#include <QApplication>
#include <QPushButton>
#include <QTextBrowser>

namespace cuewire::test {

class ImportTest : public QObject {
    Q_OBJECT

    static void writeUnityProject(const TempFolder& folder, std::string_view method)
    {
        using namespace unity;
        const std::string scene =
            object(10, "Hall") + relay(12, 10, "Ping", {call(local(13), method)}) + component(13, 10, "Lamp");
        const Files files = UnityProject().add("Main.unity", scene).files;
        for (const auto& [path, text] : files)
            folder.write("unity/" + path, text);
    }

    static QString takeReport(Studio& studio)
    {
        auto& page = Hands::find<QTextBrowser>("import-report");
        const QString text = page.toPlainText();
        page.window()->close();
        studio.awaitWorkspace();
        return text;
    }

private Q_SLOTS:
    void aUnityProjectOpensWithItsReportAndCanBeUpdated()
    {
        const TempFolder folder;
        writeUnityProject(folder, "Flush");
        const QString root = QString::fromStdString(toUtf8(folder.path()));
        Studio studio;
        QString objection;
        Hands::whenDialogShows([&] {
            studio.enterIn("source", root + "/nowhere");
            objection = Hands::textOf("verdict");
            studio.enterIn("destination", root + "/out");
            studio.enterIn("source", root + "/unity");
        });
        studio.click("import");
        QVERIFY(takeReport(studio).contains("2 events"));
        QVERIFY(objection.startsWith("There is no folder"));
        QCOMPARE(studio.links(), QStringList{"Hall, on Ping → Hall · Lamp · Flush"});
        QCOMPARE(studio.problems().filter("no method").size(), 1);

        Q_EMIT studio.window().closeRequested();
        QVERIFY(QTest::qWaitFor([&] { return studio.editor().welcome() != nullptr; }));
        const std::string edited =
            QString::fromStdString(folder.read("out/Main.scene.json")).replace("Hall", "Mine").toStdString();
        folder.write("out/Main.scene.json", edited);
        writeUnityProject(folder, "Flash");
        studio.editor().open(root + "/out");
        studio.awaitWorkspace();
        for (const QString answer : {"Cancel", "Replace Them"}) {
            QCOMPARE(folder.read("out/Main.scene.json"), edited);
            // The dialog remembers both folders.
            Hands::whenDialogShows([&] {
                studio.press(Qt::Key_Return);
                studio.answerNext(answer);
            });
            studio.editor().importProject();
            QVERIFY(studio.lastMessage.startsWith("1 file changed both here and in Unity."));
        }
        QVERIFY(takeReport(studio).contains("Replaced the edits in Main.scene.json"));
        QCOMPARE(studio.links(), QStringList{"Hall, on Ping → Hall · Lamp · Flash"});
    }
};

CUEWIRE_TEST(ImportTest)

} // namespace cuewire::test

#include "ImportTest.moc"
