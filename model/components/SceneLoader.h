#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct SceneLoader {
    Id scene;
    bool loadOnStart = false;
    Host host;

    void load() const { host.world().loadScene(chosenScene()); }
    void unload() const { host.world().unloadScene(chosenScene()); }
    void switchScene() const
    {
        const Id next = chosenScene();
        host.world().unloadScene(host.scene());
        host.world().loadScene(next);
    }
    void restart() const { host.world().restart(); }
    void start() const
    {
        if (loadOnStart)
            load();
    }

    static void describe(Registry& registry)
    {
        using L = SceneLoader;
        registry.add<L>("SceneLoader", "Objects", "Loads and unloads scenes, and restarts the game.")
            .property<&L::scene>("scene", {.help = "The scene to load or unload.", .refers = Refers::Scene})
            .property<&L::loadOnStart>("loadOnStart", {.help = "Loads it as soon as this object starts, as for a HUD."})
            .method<&L::load>("load", {}, "Loads the scene beside the others, unless it is loaded already.")
            .method<&L::unload>("unload", {}, "Removes the scene, and all that it spawned.")
            .method<&L::switchScene>("switch", {}, "Unloads this object's own scene, then loads the chosen one.")
            .method<&L::restart>("restart", {},
                                 "Starts the game afresh at once: scenes, variables, queue and time scale.")
            .host<&L::host>()
            .onStart<&L::start>();
    }

private:
    const Id& chosenScene() const
    {
        if (scene.empty())
            throw Failure(code::missingTarget, "The Scene Loader has no scene. Choose one.");
        return scene;
    }
};

} // namespace cuewire::components
