#include "support/SceneText.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class AssetsTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyOfTheAssetsKeepsWhatItHad()
    {
        Assets assets = projectOf(filesWith({})).assets();
        const Assets copy = assets;
        const AssetPtr hit = assets.find("hit");
        assets.take(hit->path);
        QVERIFY(!assets.find("hit") && !assets.lookUp(hit->name(), {Kind::Event}));
        QCOMPARE(*copy.lookUp(hit->name(), {Kind::Event}), hit);
        QCOMPARE(copy.ofKind({Kind::Event}).size(), assets.ofKind({Kind::Event}).size() + 1);
    }

    void aNameInTwoFoldersNeedsItsFolder()
    {
        const Assets assets = projectOf({{"A/Go.event.json", asset("a", "'type': 'GameEvent'")},
                                         {"B/Go.event.json", asset("b", "'type': 'GameEvent'")}})
                                  .assets();
        QCOMPARE(assets.lookUp("Go", {Kind::Event}).error().reason,
                 "“Go” could be any of A/Go.event.json, B/Go.event.json.");
        QCOMPARE((*assets.lookUp("B/Go", {Kind::Event}))->id(), "b");
        QCOMPARE((*assets.lookUp("A/Go.event.json", {Kind::Event}))->id(), "a");
        QVERIFY(!assets.lookUp("C/Go", {Kind::Event}));
    }
};

CUEWIRE_TEST(AssetsTest)

} // namespace cuewire::test

#include "AssetsTest.moc"
