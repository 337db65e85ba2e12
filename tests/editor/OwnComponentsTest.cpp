#include "Studio.h"

#include <QDesktopServices>
#include <QUrl>

namespace cuewire::test {

class OwnComponentsTest : public QObject {
    Q_OBJECT

public Q_SLOTS:
    void open(const QUrl& url) { m_opened = url.toLocalFile(); }

private Q_SLOTS:
    void aDesignerDeclaresAComponentAndWiresToIt()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.clickRow("hierarchy", "Box");
        studio.click("add-component");
        studio.enter("declare");
        studio.enter("Health bar");
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.clickRow("assets", "Game");
        studio.click("add-methods:*");
        Hands::find("methods name 0:*");
        studio.enter("take damage");
        studio.click("methods add-parameter 0:*");
        studio.drag(Hands::rowAt("assets", "Hit"), Hands::rowAt("hierarchy", "Box"));
        studio.pick("Health Bar · Take Damage (payload)");

        studio.clickRow("assets", "Game");
        studio.enterIn("methods name 0:*", "hurt");
        QVERIFY(studio.links().contains("Box, on Hit → Box · Health Bar · Hurt (payload)"));
        QCOMPARE(studio.problems().filter("Health"), QStringList());
    }

    void aStandInsOutputIsFiredByHandAndInAScenario()
    {
        Files files = smallGame();
        files["Game.components.json"] = "{'format': 1, 'id': 'game', 'types': [{'id': 'sword', 'name': 'Sword', "
                                        "'outputs': [{'name': 'struck', 'payload': 'int'}]}]}";
        files["Main.scene.json"] =
            R"({'format': 1, 'id': 'main', 'objects': [{'id': 'hero', 'name': 'Hero', 'components': [
            {'id': 'blade', 'type': 'Sword', 'outputs': {'struck': [{'id': 'cut', 'asset': 'health', 'method': 'subtract',
                'args': [{'from': 'payload'}]}]}}]}]})";
        Studio studio(files);
        studio.clickRow("hierarchy", "Hero");
        studio.enterIn("firing>number", "3");
        QTRY_COMPARE(studio.session().lastValueOf("health"), "7");
        QVERIFY(Hands::rowsOf("trace").value(0).contains("Hero · Sword · Struck (3)"));

        studio.press(QKeySequence("Ctrl+Shift+T"));
        studio.enter("Cuts");
        QTRY_VERIFY_WITH_TIMEOUT(Hands::rowsOf("scenario-list").value(0).endsWith("passed"), 20000);
        QVERIFY(Hands::rowsOf("step-list").value(0).startsWith("Fire Hero · Sword · Struck (3)"));
        QVERIFY(!Hands::rowsOf("step-list").filter("Health is 7").isEmpty());
    }

    void aScriptIsMadeOpenedAndReloaded()
    {
        QDesktopServices::setUrlHandler("file", this, "open");
        Studio studio(smallGame());
        studio.click("create");
        studio.chooseInMenu("Lua Script");
        studio.enter("Goal");
        QCOMPARE(studio.problems().filter("Goal"), QStringList());
        studio.click("open-script");
        QDesktopServices::unsetUrlHandler("file");
        QVERIFY(m_opened.endsWith("/Goal.lua"));
        QVERIFY(studio.fileOnDisk("Goal.lua").contains("component(\"Goal\""));

        studio.writeFile("Goal.lua", "component('Goal')\nwhile true do end");
        QTRY_VERIFY_WITH_TIMEOUT(Hands::tryFind("script-problem"), 20000);
        QVERIFY(Hands::textOf("script-problem>cause").startsWith("Line 2: It ran for more than"));
        QCOMPARE(Hands::textOf("script-problem>line"), "while true do end");
    }

    void aLinkThatFailedSaysSo()
    {
        Files files = smallGame();
        files["Bell.lua"] =
            "local Bell = component('Bell')\nmethod('ring')\nfunction Bell:ring() error('cracked') end\n";
        Studio studio(files);
        studio.drag(Hands::rowAt("assets", "Bell"), Hands::rowAt("hierarchy", "Box"));
        studio.drag(Hands::rowAt("assets", "Ping"), Hands::rowAt("hierarchy", "Box"));
        studio.pick("Bell · Ring");
        studio.session().raise("ping", {});
        QTRY_COMPARE_WITH_TIMEOUT(Hands::rowsOf("trace").filter("Box · Bell · Ring | failed").size(), 1, 20000);
        QTRY_COMPARE(Hands::textOf("run>count:*"), "Invoked once, failed once");
        studio.click("run>why:*");
        QTRY_VERIFY(Hands::textOf("reason").startsWith("It failed") && Hands::textOf("reason").contains("cracked"));
        studio.clickTab("Links");
        QVERIFY(Hands::rowsOf("links").filter("Ring").value(0).startsWith("failed"));
    }

    void aScriptsErrorInPlayIsAProblemUntilItIsEdited()
    {
        Files files = smallGame();
        files["Bell.lua"] = "local Bell = component('Bell')\nfunction Bell:onStart()\n  local n = nothing + 1\nend\n";
        Studio studio(files);
        studio.drag(Hands::rowAt("assets", "Bell"), Hands::rowAt("hierarchy", "Box"));
        studio.window().showPanel("problems");
        studio.click("play");
        QTRY_COMPARE_WITH_TIMEOUT(Hands::rowsOf("problems").filter("In play: Box · Bell").filter("Bell, line 3").size(),
                                  1, 20000);
        studio.writeFile("Bell.lua", "component('Bell')\n");
        QTRY_COMPARE_WITH_TIMEOUT(Hands::rowsOf("problems").filter("In play").size(), 0, 20000);
    }

private:
    QString m_opened;
};

CUEWIRE_TEST(OwnComponentsTest)

} // namespace cuewire::test

#include "OwnComponentsTest.moc"
