#include "cuewire/components/BuiltIns.h"
#include "cuewire/project/GameComponents.h"
#include "cuewire/runtime/Keeper.h"
#include "cuewire/runtime/World.h"
#include "cuewire/save/SavedGame.h"
#include "support/SceneText.h"
#include "support/Snippets.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

/// Runs the snippets of three pages, which stand here word for word.
class ManualTest : public QObject {
    Q_OBJECT

    struct Hud {
        std::int64_t shown = 0;
        void showDamage(std::int64_t damage) { shown += damage; }
        void shake(std::int64_t damage) { shown += damage; }
    };

private Q_SLOTS:
    void everySnippetIsBuilt()
    {
        for (const char* page : {"docs/cpp.md", "docs/declared.md", "docs/saving.md"})
            QCOMPARE(snippetsMissing(page, {"tests/runtime"}), QStringList());
    }

    void raisesAndListens()
    {
        World world(
            projectOf({{"PlayerHurt.event.json", "{'format': 1, 'id': 'hurt', 'type': 'IntGameEvent'}"}}).assets(),
            builtIns());
        Hud hud;
        Hud camera;

        const IntGameEvent hurt = world.event<std::int64_t>("PlayerHurt");
        const ScopedConnection shake = hurt.registerListener([&](std::int64_t damage) { camera.shake(damage); });
        hurt.registerListener<&Hud::showDamage>(hud, {.priority = 10});
        hurt.raise(5);
        hurt.queue(1, {.seconds = 0.5});
        hurt.unregisterListener<&Hud::showDamage>(hud);

        for (int step = 0; step < 30; ++step)
            world.step();
        QCOMPARE(hud.shown, 5);
        QCOMPARE(camera.shown, 6);
    }

    void raisesAStruct()
    {
        World world(
            projectOf({{"Main.scene.json", "{'format': 1, 'id': 'main', 'objects': [{'id': 'p', 'name': 'Player'}]}"}})
                .assets(),
            builtIns());
        world.loadScene();
        double hardest = 0;

        struct Landed {
            double speed = 0;
        };
        const ObjectRef player = world.find("/Player");
        world.event<Landed>().registerListener([&](const Landed& landed) { hardest = landed.speed; }, {.on = player});
        world.event<Landed>().raise(Landed{9.5}, {.to = player});

        QCOMPARE(hardest, 9.5);
    }

    void describesAndBindsAComponent()
    {
        struct Health {
            int points = 10;
            void heal(int amount) { points += amount; }
        };
        const TempFolder files(filesWith(
            object("player", hears("ping", calls("old", "life", "cure", "2") + calls("new", "life", "revive")), {},
                   component("life", "Life"))));
        const std::filesystem::path folder = files.path();
        std::vector<std::string> warnings;
        const auto warn = [&](const std::string& text) { warnings.push_back(text); };
        Registry registry = builtInComponents();

        registry.add<Health>("Health")
            .formerly("Life")
            .property<&Health::points>("points", {.minimum = 0})
            .method<&Health::heal>("heal", {"amount"})
            .formerly("cure");
        const Project project(registry.catalog(), FolderSource(folder));
        if (const auto written = writeComponents(project, folder); !written)
            warn(written.error().reason);

        for (const Problem& link : unservedLinks(project))
            warn(link.file + ": " + link.message);

        World world(project.assets(), registry, {.onTrace = [](TraceBatch&) {}});
        Health playerHealth;
        const BoundObject bound = world.bind("player", playerHealth);
        world.loadScene();

        world.raise("ping");
        QCOMPARE(playerHealth.points, 12);
        QCOMPARE(warnings.size(), 1);
        QVERIFY(warnings[0].ends_with("Health has no method revive."));
        QVERIFY(Project(builtIns().catalog(), FolderSource(folder)).catalog().find("Life"));
    }

    void savesAndRestoresAComponentsOwnState()
    {
        Registry registry = builtInComponents();

        struct Fuse {
            double burnt = 0;
            std::vector<ObjectRef> lit;

            void keep(Keeper& keeper)
            {
                keeper("burnt", burnt);
                keeper("lit", lit);
            }
        };
        registry.add<Fuse>("Fuse").saves<&Fuse::keep>();

        World world(projectOf(filesWith(object("bomb", {}, {}, component("fuse", "Fuse"))), registry).assets(),
                    registry);
        world.loadScene();
        const auto fuse = [&] { return world.component<Fuse>(world.find("bomb")); };
        *fuse() = {0.5, {world.find("bomb")}};
        const auto showMessage = [](const std::string& text) { QFAIL(text.c_str()); };

        const std::string saved = saveGame(world);
        if (const auto restored = restoreGame(world, saved); !restored)
            showMessage(restored.error().reason);

        QCOMPARE(fuse()->burnt, 0.5);
        QVERIFY(fuse()->lit == std::vector{world.find("bomb")});
    }

    void registersAComponent()
    {
        Registry registry;

        struct Door {
            bool locked = false;
            EventField<> opensOn;
            Output<> opened;

            void open()
            {
                if (!locked)
                    opened();
            }
        };
        registry.add<Door>("Door")
            .property<&Door::locked>("locked")
            .hears<&Door::opensOn, &Door::open>("opensOn", "open")
            .output<&Door::opened>("opened");

        const Files files{{"Lever.event.json", "{'format': 1, 'id': 'lever', 'type': 'GameEvent'}"},
                          {"Main.scene.json", R"({'format': 1, 'id': 'main', 'objects': [{'id': 'gate', 'components': [
                              {'id': 'door', 'type': 'Door', 'properties': {'opensOn': 'lever'},
                               'outputs': {'opened': [{'id': 'go', 'target': 'self', 'method': 'destroy'}]}}]}]})"}};
        World world(projectOf(files, registry).assets(), registry);
        world.loadScene();
        QVERIFY(world.find("gate"));
        world.event("Lever").raise();
        QVERIFY(!world.find("gate"));
    }
};

CUEWIRE_TEST(ManualTest)

} // namespace cuewire::test

#include "ManualTest.moc"
