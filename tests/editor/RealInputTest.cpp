#include "Studio.h"
#include "support/DeepScene.h"
#include "support/TempFolder.h"

#include "cuewire/edit/AssetEdits.h"
#include "editor/ui/Strings.h"

#include <QProcess>
#include <QScopeGuard>
#include <QTreeView>

#include <clocale>

namespace cuewire::test {

class RealInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHierarchyTenThousandDeepCanBeSeenEditedAndPlayed()
    {
        Studio studio(deepScene(10'000), Studio::Models::Untested);
        auto& tree = Hands::find<QTreeView>("hierarchy");
        const auto currentNameShows = [&] {
            const QRect row = tree.visualRect(tree.currentIndex());
            return row.left() >= 0 && row.left() <= tree.viewport()->width() * 2 / 3 &&
                   row.right() == tree.viewport()->width() - 1;
        };
        studio.click(tree.viewport()->mapToGlobal(QPoint(80, 8)));
        QVERIFY(currentNameShows());
        studio.press(Qt::Key_End);
        QTRY_COMPARE(Hands::textOf("inspector>name"), "Last");
        QVERIFY(currentNameShows());
        studio.enterIn("inspector>name", "Bottom");
        QCOMPARE(studio.entry("last").text(Key::Name), "Bottom");

        studio.click("play");
        QTRY_VERIFY_WITH_TIMEOUT(studio.session().isPlaying(), 20'000);
        studio.clickRow("assets", "Ping");
        studio.click("inspector>raise");
        QTRY_VERIFY_WITH_TIMEOUT(Hands::rowsOf("trace").join(' ').contains("bottom"), 20'000);
        studio.click("play");

        studio.document().select({{"main", "o0"}});
        tree.setFocus();
        studio.press(QKeySequence("Ctrl+D"));
        QCOMPARE(studio.document().scene()->objects.size(), 20'000);
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.document().scene()->objects.size(), 10'000);
        QCOMPARE(studio.problems(), QStringList());
    }

    void aNameThatSomeDiskTakesForAnotherIsRefused()
    {
        Files files = smallGame();
        files["Tür.set.json"] = asset("door");
        Studio studio(files);
        const auto objectionTo = [&](const char* name) {
            return studio.document().objectionTo(
                [&](Draft& draft) { createAsset(draft, {}, name, Entry::make(Kind::Set, {})); });
        };
        for (const char* name : {"TÜR", "Tu\u0308r"})
            QVERIFY2(objectionTo(name).contains("already"), name);
        QCOMPARE(objectionTo("Tur"), "");
    }

    void aLocaleWithDecimalCommasChangesNoNumber()
    {
        const TempFolder locales(
            {{"source", "LC_NUMERIC\ndecimal_point ','\nthousands_sep '.'\ngrouping 3\nEND LC_NUMERIC\n"}});
        QProcess localedef;
        localedef.start("localedef", {"-c", "-i", editor::qs(toUtf8(locales.path("source"))),
                                      editor::qs(toUtf8(locales.path("commas")))});
        localedef.waitForFinished();
        qputenv("LOCPATH", toUtf8(locales.path()).c_str());
        const auto restore = qScopeGuard([before = QLocale()] {
            QLocale::setDefault(before);
            std::setlocale(LC_NUMERIC, "C");
            qunsetenv("LOCPATH");
        });
        QLocale::setDefault(QLocale(QLocale::German));
        if (!std::setlocale(LC_NUMERIC, "commas"))
            QSKIP("localedef could not make a locale.");

        Files files = smallGame();
        files["Speed.variable.json"] = asset("speed", "'type': 'float', 'initial': 1234.5");
        Studio studio(files);
        studio.clickRow("assets", "Speed");
        QCOMPARE(Hands::textOf("inspector>number"), "1234.5");
        for (const auto& [typed, saved] : {std::pair("0,25", "0.25"), std::pair("1.125", "1.125")}) {
            studio.enterIn("inspector>number", typed);
            studio.press(QKeySequence("Ctrl+S"));
            QVERIFY(studio.fileOnDisk("Speed.variable.json").contains(QByteArray("\"initial\": ") + saved + '\n'));
        }
    }
};

CUEWIRE_TEST(RealInputTest)

} // namespace cuewire::test

#include "RealInputTest.moc"
