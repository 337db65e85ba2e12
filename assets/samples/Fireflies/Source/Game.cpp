#include "Game.h"

#include "Components.h"
#include "Handles.h"

#include <cuewire/project/FileSaving.h>
#include <cuewire/save/SavedGame.h>

namespace fireflies {
namespace {

constexpr const char* saveFile = "night.save";

} // namespace

Game::Game(const cuewire::Project& project, const cuewire::Registry& registry, std::filesystem::path saveFolder)
    : world(project.assets(), registry), m_boundCamera(world.bind("engine", camera)),
      m_boundChimes(world.bind("engine", chimes)), m_saveFolder(std::move(saveFolder))
{
    events::scored(world).registerListener(
        [this](const ScoredPayload& scored) {
            sparks.burst(scored.place, 8 + 4 * std::clamp<std::int64_t>(scored.points, 0, 10));
        },
        {.name = "Sparks"});
}

void Game::handle(const SDL_Event& event)
{
    using Phase = cuewire::PointerInput::Phase;
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: pressKey(event.key); break;
    case SDL_MOUSEMOTION: point(Phase::Move, event.motion.x, event.motion.y); break;
    case SDL_MOUSEBUTTONDOWN: point(Phase::Press, event.button.x, event.button.y); break;
    case SDL_MOUSEBUTTONUP: point(Phase::Release, event.button.x, event.button.y); break;
    default: break;
    }
}

void Game::pressKey(const SDL_KeyboardEvent& key)
{
    if (key.repeat != 0)
        return;
    const bool pressed = key.type == SDL_KEYDOWN;
    if (pressed && key.keysym.sym == SDLK_F5)
        save();
    else if (pressed && key.keysym.sym == SDLK_F9)
        load();
    else
        world.key({SDL_GetKeyName(key.keysym.sym), pressed});
}

void Game::point(cuewire::PointerInput::Phase phase, int x, int y)
{
    world.pointer({phase, {x - cuewire::stageSize.x / 2, y - cuewire::stageSize.y / 2}});
}

void Game::save()
{
    const cuewire::FileChange file{saveFile, cuewire::saveGame(world)};
    const auto saved = cuewire::saveFiles(m_saveFolder, {&file, 1});
    events::notice(world).raise(saved ? "Saved" : saved.error().reason);
}

void Game::load()
{
    const auto text = cuewire::FolderSource(m_saveFolder).read(saveFile);
    if (!text)
        return events::notice(world).raise("There is no saved game");
    const auto loaded = cuewire::restoreGame(world, *text);
    events::notice(world).raise(loaded ? "Loaded" : loaded.error().reason);
}

void Game::animate(double seconds)
{
    m_time += seconds;
    camera.update(seconds);
    sparks.update(seconds);
}

void Game::draw(Screen& screen)
{
    screen.clear({0.02, 0.03, 0.08, 1}, {camera.x(), camera.y()});
    for (const cuewire::Figure& figure : world.picture()) {
        if (const Glow* glow = world.component<Glow>(figure.object)) {
            const double wave = std::sin(5 * m_time + 0.03 * figure.pose.position.x) / 2 + 0.5;
            const double level = std::clamp(glow->level, 0.0, 1.0) * (1 - glow->flicker * wave);
            screen.glow(figure.pose.position, glow->radius * level, glow->color);
        }
        screen.draw(figure);
    }
    sparks.draw(screen);
    screen.present();
}

} // namespace fireflies
