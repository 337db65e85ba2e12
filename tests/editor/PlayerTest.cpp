#include "Studio.h"

#include "editor/player/PlayerWindow.h"
#include "editor/views/StageView.h"

namespace cuewire::test {

class PlayerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void raisesCountsPausesStepsAndRestarts()
    {
        const Project project = projectOf(smallGame());
        editor::PlayerWindow window(builtIns(), {project.assets(), project.assets().find("main"), {}});
        window.show();
        Hands::activate(window);
        Hands hands;
        const auto counts = [] { return Hands::rowsOf("links").replaceInStrings(QRegularExpression(" \\|.*"), ""); };
        QTRY_COMPARE(counts(), QStringList({"never", "never"}));

        hands.enterIn("event:Hit>number", "8");
        const auto& stage = Hands::find<editor::StageView>("stage");
        hands.click(stage.mapToGlobal(stage.toWidget({-200, 150}).toPoint()));
        QTRY_COMPARE(counts(), QStringList({"2×", "1×"}));
        QCOMPARE(Hands::rowsOf("trace").filter("Add"),
                 QStringList({"Score · Counter · Add (8)", "Score · Counter · Add (3)"}));

        hands.click("pause");
        hands.click("restart");
        QTRY_COMPARE(counts(), QStringList({"never", "never"}));
        hands.click("step");
        hands.click("step");
        QTRY_COMPARE(Hands::textOf("frame"), "frame 2");
    }
};

CUEWIRE_TEST(PlayerTest)

} // namespace cuewire::test

#include "PlayerTest.moc"
