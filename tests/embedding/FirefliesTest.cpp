#include "Components.h"
#include "Game.h"
#include "Handles.h"
#include "cuewire/components/Transform.h"
#include "cuewire/project/GameComponents.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QProcess>
#include <QTest>

namespace cuewire::test {

/// Plays the SDL sample through the events that SDL would give it.
class FirefliesTest : public QObject {
    Q_OBJECT

    const Registry m_registry = fireflies::gameComponents();
    const Project m_project{m_registry.catalog(), FolderSource(FIREFLIES_PROJECT)};

    static void press(fireflies::Game& game, SDL_Keycode key, int frames = 0)
    {
        SDL_Event event{};
        event.key.keysym.sym = key;
        event.type = SDL_KEYDOWN;
        game.handle(event);
        step(game, frames);
        event.type = SDL_KEYUP;
        game.handle(event);
    }

    static void step(fireflies::Game& game, int frames)
    {
        for (int frame = 0; frame < frames; ++frame)
            game.world.step();
    }

    /// Puts the lantern on top of it.
    static void touch(fireflies::Game& game, ObjectRef object)
    {
        World& world = game.world;
        world.component<components::Transform>(world.find("lantern"))->position = world.poseOnStage(object).position;
        step(game, 2);
    }

    /// Where everything stands, and what it says.
    static QStringList looksOf(fireflies::Game& game)
    {
        QStringList looks;
        for (const Figure& figure : game.world.picture()) {
            const std::string words = figure.marks.empty() || figure.id == "toast" ? "" : figure.marks[0].text;
            looks << QString::fromStdString(figure.name + toText(figure.pose.position) + words);
        }
        return looks;
    }

    static std::pair<int, QString> runProgram(const QStringList& arguments)
    {
        const TempFolder home;
        const QString folder = QString::fromStdString(toUtf8(home.path()));
        QProcess program;
        program.setEnvironment({"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", "HOME=" + folder});
        program.start(CUEWIRE_BIN_DIR "/fireflies", arguments);
        const bool ended = program.waitForFinished(120'000) && program.exitStatus() == QProcess::NormalExit;
        return {ended ? program.exitCode() : -1, program.readAllStandardError()};
    }

private Q_SLOTS:
    void itsDescriptionsAreUpToDate()
    {
        const auto changes = describeComponents(m_project);
        QVERIFY2(changes && changes->empty(), "Run fireflies --describe.");
        QVERIFY(unservedLinks(m_project).empty());
    }

    void quickCatchesScoreMoreAndThrowSparks()
    {
        fireflies::Game game(m_project, m_registry, {});
        game.world.loadScene();
        const auto score = fireflies::variables::score(game.world);
        press(game, SDLK_SPACE);
        touch(game, game.world.find("firefly-1"));
        QCOMPARE(score.value(), 1);
        QCOMPARE(game.sparks.count(), 12U);
        touch(game, game.world.find("firefly-4"));
        QCOMPARE(score.value(), 3);
        QCOMPARE(game.world.errorCount(), 0U);
    }

    void aBatShakesTheEnginesOwnCamera()
    {
        fireflies::Game game(m_project, m_registry, {});
        game.world.loadScene();
        press(game, SDLK_SPACE);
        QCOMPARE(game.camera.y(), 0.0);
        touch(game, game.world.spawn("Bat", {0, -150}));
        QCOMPARE(game.camera.y(), 14.0);
        QCOMPARE(fireflies::variables::oil(game.world).value(), 0.8);
        QCOMPARE(game.world.component<fireflies::Glow>(game.world.find("lantern"))->level, 0.8);
        QVERIFY(game.world.component<fireflies::Flutter>(game.world.find("firefly-1"))->fright > 0.9);
    }

    void firefliesStayInSight()
    {
        fireflies::Game game(m_project, m_registry, {});
        game.world.loadScene();
        for (int second = 0; second < 60; ++second) {
            step(game, 60);
            for (const ObjectRef firefly : game.world.membersOf("Swarm")) {
                const Vector2 place = game.world.poseOnStage(firefly).position;
                QVERIFY(std::abs(place.x) < stageSize.x / 2 && std::abs(place.y) < stageSize.y / 2);
            }
        }
    }

    void aLoadedGameGoesOnAsTheSavedOneDid()
    {
        const TempFolder saves;
        fireflies::Game first(m_project, m_registry, saves.path());
        first.world.loadScene();
        press(first, SDLK_SPACE);
        press(first, SDLK_LEFT, 200);
        touch(first, first.world.membersOf("Swarm").front());
        press(first, SDLK_F5);
        press(first, SDLK_RIGHT, 200);

        fireflies::Game second(m_project, m_registry, saves.path());
        second.world.loadScene();
        press(second, SDLK_F9);
        press(second, SDLK_RIGHT, 200);
        QCOMPARE(looksOf(second), looksOf(first));
        QVERIFY(fireflies::variables::score(second.world).value() > 0);
        fireflies::events::bumped(second.world).raise();
        QCOMPARE(second.camera.y(), 14.0);
        QCOMPARE(second.world.errorCount(), 0U);
    }

    void theProgramRunsWithoutADisplay()
    {
        QCOMPARE(runProgram({"--frames", "5"}), std::pair(0, QString()));
        QCOMPARE(runProgram({"--frames", "five"}).first, 2);
    }

    void theProgramNamesALinkThatItCannotServe()
    {
        const TempFolder project;
        copy(std::filesystem::path(FIREFLIES_PROJECT), project.path(), std::filesystem::copy_options::recursive);
        project.write(
            "Owl.components.json",
            asJson(
                "{'format': 1, 'id': 'owls', 'types': [{'id': 'owl', 'name': 'Owl', 'methods': [{'name': 'hoot'}]}]}"));
        project.write("Barn.scene.json",
                      asJson(R"({'format': 1, 'id': 'barn', 'objects': [{'id': 'beam', 'components': [
            {'id': 'owl', 'type': 'Owl'},
            {'id': 'life', 'type': 'Lifecycle', 'outputs': {'started': [{'id': 'call', 'target': 'owl', 'method': 'hoot'}]}}]}]})"));
        const auto [status, errors] = runProgram({QString::fromStdString(toUtf8(project.path())), "--frames", "1"});
        QCOMPARE(status, 1);
        QVERIFY2(errors.startsWith("Barn.scene.json:3: ") && errors.contains("Owl"), qPrintable(errors));
    }
};

CUEWIRE_TEST(FirefliesTest)

} // namespace cuewire::test

#include "FirefliesTest.moc"
