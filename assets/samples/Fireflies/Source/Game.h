#pragma once

#include "Camera.h"
#include "Chimes.h"
#include "Screen.h"
#include "Sparks.h"

#include <cuewire/project/Project.h>
#include <cuewire/runtime/World.h>

namespace fireflies {

/// Joins the engine's parts to a world. The rules of the game are not here, but in the project's wiring.
class Game {
public:
    /// The project and the registry must outlive it. No scene is loaded yet.
    Game(const cuewire::Project& project, const cuewire::Registry& registry, std::filesystem::path saveFolder);

    void handle(const SDL_Event& event);
    /// For what is only show. The world has its own steps.
    void animate(double seconds);
    void draw(Screen& screen);

    Camera camera;
    Chimes chimes;
    Sparks sparks;
    cuewire::World world;

private:
    void pressKey(const SDL_KeyboardEvent& key);
    void point(cuewire::PointerInput::Phase phase, int x, int y);
    void save();
    void load();

    cuewire::BoundObject m_boundCamera;
    cuewire::BoundObject m_boundChimes;
    std::filesystem::path m_saveFolder;
    double m_time = 0;
};

} // namespace fireflies
