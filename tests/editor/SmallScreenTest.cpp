#include "Charting.h"

#include "editor/trace/StateLanes.h"

#include "editor/ui/TextWidths.h"

#include <QScrollBar>
#include <QTableView>

namespace cuewire::test {

/// What must fit in a window of 1366 by 768.
class SmallScreenTest : public QObject {
    Q_OBJECT

    static void shrink(Studio& studio)
    {
        studio.window().resize(1366, 736);
        Hands::settle();
        studio.press(QKeySequence("Ctrl+K"));
        studio.enter("Reset Layout");
    }

    static QRect inWindow(const QString& path)
    {
        const QWidget& widget = Hands::find(path);
        return {widget.mapTo(widget.window(), QPoint()), widget.size()};
    }

private Q_SLOTS:
    void theFirstScreenShowsEverySample()
    {
        const Studio studio;
        QVERIFY(Hands::rowsOf("samples").size() > 5);
        QCOMPARE(Hands::find<QTableView>("samples").verticalScrollBar()->maximum(), 0);
        QVERIFY(QRect(0, 0, 1366, 736).contains(Hands::find("samples").window()->rect()));
    }

    void theControlsAreCentredAndPlayTakesNoRoomFromTheChart()
    {
        Charting studio;
        shrink(studio);
        const int middle = (inWindow("play").left() + inWindow("restart").right()) / 2;
        QVERIFY2(std::abs(middle - 1366 / 2) < editor::lineHeight(), qPrintable(QString::number(middle)));

        const QRect chart = inWindow("chart");
        const QPoint inspector = inWindow("inspector").topLeft();
        studio.click("play");
        QTRY_VERIFY(!Hands::find<editor::StateLanes>("lanes").spans().empty());
        QCOMPARE(inWindow("chart"), chart);
        QCOMPARE(inWindow("inspector").topLeft(), inspector);
        QTRY_VERIFY(inWindow("stage").left() > chart.right() && inWindow("stage").height() > 200);
        QVERIFY(Hands::find("stage").hasFocus());
        const auto& trace = Hands::find<QTableView>("trace");
        QVERIFY(trace.viewport()->height() / trace.rowHeight(0) >= 6);

        studio.clickTab("Stage");
        QCOMPARE(inWindow("stage").width(), chart.width());
        QVERIFY(!Hands::tryFind("stage-dock"));
        studio.clickTab("Guard");
        studio.click("play");
        QVERIFY(!Hands::tryFind("stage") && !Hands::tryFind("stage-dock"));
    }

    void aNewConditionComesIntoViewWhole()
    {
        Studio studio(smallGame());
        shrink(studio);
        studio.clickRow("hierarchy", "Fire");
        studio.click("fold:fire-at");
        studio.click("menu:raise");
        studio.chooseInMenu("Add Condition…");
        studio.pick("Health");
        QTRY_VERIFY(inWindow("inspector").contains(inWindow("conditions>number")));
    }

    void theSelectedLinkStaysInViewWhenTheStageOpens()
    {
        Studio studio(smallGame());
        shrink(studio);
        studio.drag(Hands::rowAt("assets", "Hit"), Hands::rowAt("hierarchy", "Box"));
        studio.pick("Logger · Log (payload)");
        studio.click("play");
        Hands::find("stage-dock");
        QTRY_VERIFY(inWindow("inspector").contains(inWindow("method:*")));
    }

    void theSameWordsInASmallerFontDoNotClipTheLarger()
    {
        const double small = editor::textWidth(editor::scaledFont(0.8), "Banner · Set Active");
        QVERIFY(editor::textWidth(editor::scaledFont(1), "Banner · Set Active") > small * 1.1);
    }
};

CUEWIRE_TEST(SmallScreenTest)

} // namespace cuewire::test

#include "SmallScreenTest.moc"
