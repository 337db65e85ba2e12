#include "Generated.h"

#include "support/MachineText.h"

#include "cuewire/format/Writer.h"

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace cuewire::bench {
namespace {

constexpr int linksOnAnObject = 4;
constexpr int linksForAnEvent = 20;

std::string generatedObject(int number, int events, std::mt19937& random)
{
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    // An event raises only later ones, so the chains are long but never loop.
    const int heard = below(events - 1);
    const int passed = heard + 1 + below(events - heard - 1);
    const int counted = below(events);
    const int clicked = below(events);
    // One link in each scene finds its target during the run, and so can call objects in all the others.
    const std::string counter =
        number == 0 ? "{'from': 'sender'}, 'component': 'Counter'" : fmt::format("'o{}-counter'", number);
    return fmt::format("{{'id': 'o{0}', 'name': 'Object {0}', 'components': ["
                       "{{'id': 'o{0}-at', 'type': 'Transform', 'properties': {{'position': [{1}, {2}]}}}},"
                       "{{'id': 'o{0}-counter', 'type': 'Counter'}},"
                       "{{'id': 'o{0}-button', 'type': 'Button', 'outputs': {{'clicked': [{{'id': 'o{0}-click', "
                       "'raise': 'e{3}', 'args': [1]}}]}}}},"
                       "{{'id': 'o{0}-wiring', 'type': 'GameEventListener', 'listeners': ["
                       "{{'id': 'o{0}-first', 'event': 'e{4}', 'responses': ["
                       "{{'id': 'o{0}-add', 'target': {5}, 'method': 'add', 'args': [{{'from': 'payload'}}]}},"
                       "{{'id': 'o{0}-show', 'target': 'self', 'method': 'setActive', 'args': [true]}}]}},"
                       "{{'id': 'o{0}-second', 'event': 'e{6}', 'responses': [{{'id': 'o{0}-pass', 'raise': 'e{7}', "
                       "'args': [2]}}]}}]}}]}}",
                       number, number % 12 * 200 - 1100, number / 12 * 100 - 500, clicked, counted, counter, heard,
                       passed);
}

std::string generatedMachine()
{
    constexpr int count = 24;
    std::string states;
    for (int i = 0; i < count; ++i)
        states += test::state(fmt::format("s{}", i), {},
                              test::transition(fmt::format("t{}", i), test::on(fmt::format("e{}", i)),
                                               fmt::format("s{}", (i + 1) % count)));
    return test::machine("m", states);
}

} // namespace

test::Files generatedProject(int links)
{
    const int events = links / linksForAnEvent;
    std::mt19937 random(static_cast<unsigned>(links));
    test::Files files{{"cuewire.json", "{'format': 1, 'name': 'Generated', 'startScene': 's0'}"}};
    for (int event = 0; event < events; ++event)
        files[fmt::format("Events/Event{}.event.json", event)] =
            fmt::format("{{'format': 1, 'id': 'e{}', 'type': 'IntGameEvent'}}", event);
    for (int scene = 0; scene < links / linksInAScene; ++scene) {
        std::string objects;
        for (int object = 0; object < linksInAScene / linksOnAnObject; ++object)
            objects.append(object == 0 ? "" : ",").append(generatedObject(object, events, random));
        files[fmt::format("Scenes/Scene{}.scene.json", scene)] =
            fmt::format("{{'format': 1, 'id': 's{}', 'objects': [{}]}}", scene, objects);
    }
    files["Ring.machine.json"] = generatedMachine();
    return files;
}

void writeProject(const Project& project, const std::filesystem::path& root)
{
    for (const AssetPtr& asset : project.assets().all()) {
        const std::filesystem::path file = root / pathFromUtf8(asset->path);
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << writeAsset(asset->root);
    }
}

} // namespace cuewire::bench
