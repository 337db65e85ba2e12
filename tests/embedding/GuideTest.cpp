#include "cuewire/runtime/World.h"
#include "support/MemoryProject.h"
#include "support/Snippets.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

#include <thread>

namespace cuewire::test {
namespace {

class Archive : public FileSource {
public:
    std::map<std::string, std::string, std::less<>> files;

    Listing list() const override
    {
        Listing listing;
        for (const auto& [path, bytes] : files)
            listing.files.push_back(path);
        return listing;
    }
    Result<std::string, Problem> read(std::string_view path) const override
    {
        if (const auto found = files.find(path); found != files.end())
            return found->second;
        return Problem{code::unreadable, "The archive has no such file."};
    }
};

} // namespace

class GuideTest : public QObject {
    Q_OBJECT

    static Archive scoringGame()
    {
        Archive archive;
        archive.files["cuewire.json"] = asJson("{'format': 1, 'seed': 5}");
        archive.files["Goal.event.json"] = asJson("{'format': 1, 'id': 'goal', 'type': 'GameEvent'}");
        archive.files["Score.variable.json"] = asJson("{'format': 1, 'id': 'score', 'type': 'int'}");
        archive.files["Levels/One.scene.json"] = asJson(R"({'format': 1, 'id': 'one', 'objects': [
            {'id': 'board', 'components': [{'id': 'wiring', 'type': 'GameEventListener', 'listeners': [
                {'id': 'on-goal', 'event': 'goal', 'responses': [{'id': 'count', 'asset': 'score', 'method': 'add',
                 'args': [{'from': 'random', 'min': 1, 'max': 100}]}]}]}]}]})");
        return archive;
    }

    static std::int64_t scoreAfter(World& world, int goals)
    {
        world.loadScene();
        for (int goal = 0; goal < goals; ++goal) {
            world.event("Goal").queue();
            world.step();
        }
        return world.variable<std::int64_t>("Score").value();
    }

private Q_SLOTS:
    void everySnippetIsBuilt()
    {
        QCOMPARE(snippetsMissing("docs/embedding.md", {"tests/embedding", "tests/handles", "tests/package/minimal",
                                                       "assets/samples/Fireflies/Source"}),
                 QStringList());
    }

    void worldsFromAGamesOwnArchiveShareNothing()
    {
        const Registry& registry = builtIns();
        const Archive archive = scoringGame();

        const Project project(registry.catalog(), archive);
        World server(project.assets(), registry);
        World preview(project.assets(), registry);

        QVERIFY(project.problems().empty());
        const std::int64_t score = scoreAfter(server, 10);
        QVERIFY(score >= 10);
        server.destroy(server.find("board"));
        QCOMPARE(scoreAfter(preview, 0), 0);
        QCOMPARE(preview.frame(), 0U);
        QCOMPARE(scoreAfter(preview, 10), score);
    }

    void worldsRunOnAThreadEach()
    {
        const Project project(builtIns().catalog(), scoringGame());
        const auto play = [&](std::int64_t& score) {
            World world(project.assets(), builtIns());
            score = scoreAfter(world, 2000);
        };
        std::array<std::int64_t, 3> scores{};
        play(scores[0]);
        std::thread other(play, std::ref(scores[1]));
        play(scores[2]);
        other.join();
        QCOMPARE(scores[1], scores[0]);
        QCOMPARE(scores[2], scores[0]);
    }
};

CUEWIRE_TEST(GuideTest)

} // namespace cuewire::test

#include "GuideTest.moc"
