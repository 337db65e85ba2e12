#include "components/Game.h"
#include "support/Samples.h"

#include "cuewire/components/Label.h"

#include <QTest>

namespace cuewire::test {

class GuardsTest : public QObject {
    Q_OBJECT

    /// What the signs say above Ada, Bo, the cook, Cy and Di.
    static QString signs(Game& game)
    {
        QStringList texts;
        for (const std::string guard : {"ada", "bo", "cook", "cy", "di"})
            texts << QString::fromStdString(game.get<components::Label>(guard + "/sign").text);
        return texts.join(' ');
    }

private slots:
    void theAlarmReachesOnlyItsPath()
    {
        Game game(sampleProject("Guards"));
        game.tap("W");
        QCOMPARE(signs(game), "Running Running Walking Walking Walking");
        game.tap("A");
        QCOMPARE(signs(game), "Running Running Walking Running Running");
        game.step(6 * 60);
        QCOMPARE(signs(game), "Walking Running Walking Walking Walking");
    }

    void runOverridesHowMoveHandlesStop()
    {
        Game game(sampleProject("Guards"));
        game.tap("W");
        game.tap("S");
        QCOMPARE(signs(game), "Walking Walking Idle Idle Idle");
        const Vector2 ada = game.place("ada");
        const Vector2 cook = game.place("cook");
        game.step(30);
        QVERIFY(!isNear(game.place("ada"), ada) && isNear(game.place("cook"), cook));
        game.tap("S");
        QCOMPARE(signs(game), "Idle Idle Idle Idle Idle");
        game.tap("M");
        game.step(30);
        QVERIFY(!isNear(game.place("cook"), cook));
    }
};

CUEWIRE_TEST(GuardsTest)

} // namespace cuewire::test

#include "GuardsTest.moc"
