#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"
#include "fuzz/targets/Watched.h"
#include "support/WithLua.h"

#include "cuewire/save/SavedGame.h"

namespace cuewire::test {
namespace {

const Assets& frozenAssets()
{
    static const Assets assets =
        Project(withLua().catalog(), FolderSource(pathFromUtf8(CUEWIRE_SOURCE_DIR "/tests/formats/1"))).assets();
    return assets;
}

/// The input is a saved game of the frozen project.
void fuzzSavedGame(std::string_view input)
{
    Watched game(frozenAssets());
    const std::string before = saveGame(game.world());
    if (!restoreGame(game.world(), input))
        return expectThat(saveGame(game.world()) == before, "a refusal leaves the world as it was");
    game.playALittle();
    const std::string later = saveGame(game.world());
    const auto again = restoreGame(game.world(), later);
    expectThat(bool(again), again ? "" : "what was saved can be restored: " + again.error().reason);
}

std::vector<std::string> savedGameSeeds()
{
    Watched game(frozenAssets());
    World& world = game.world();
    std::vector<std::string> seeds{saveGame(world)};
    world.raise("begin");
    seeds.push_back(saveGame(world));
    world.step();
    world.raise("stop");
    world.commandBus("audio", BusCommand::Hold);
    world.raise("chime", 5);
    seeds.push_back(saveGame(world));
    world.raise("resume");
    world.raise("hit", 30);
    seeds.push_back(saveGame(world));
    world.unloadScene("main");
    world.loadScene("components");
    world.step();
    seeds.push_back(saveGame(world));
    return seeds;
}

const bool addedSave = addFuzzTarget("save", {fuzzSavedGame, savedGameSeeds});

} // namespace
} // namespace cuewire::test
