#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Clock {
    double timeScale = 1;
    bool paused = false;
    std::int64_t frameBudget = 0;
    Host host;

    void setTimeScale(double scale)
    {
        timeScale = scale;
        setPaused(paused);
    }
    void setPaused(bool pause)
    {
        paused = pause;
        host.world().setTimeScale(paused ? 0 : timeScale);
    }
    void togglePaused() { setPaused(!paused); }
    void setFrameBudget(std::int64_t raises)
    {
        frameBudget = raises;
        host.world().setFrameBudget(static_cast<std::size_t>(raises));
    }

    /// Only what the designer has changed, so that loading a menu with a clock in it does not end a pause.
    void start()
    {
        if (paused || timeScale != 1)
            setPaused(paused);
        if (frameBudget != 0)
            setFrameBudget(frameBudget);
    }

    static void describe(Registry& registry)
    {
        registry.add<Clock>("Clock", "Time", "Pauses, slows or hurries the whole game, but for what is unscaled.")
            .property<&Clock::timeScale>("timeScale",
                                         {.help = "1 is normal speed, and 0.5 is half.", .minimum = 0, .maximum = 100})
            .property<&Clock::paused>("paused", {.help = "Stops time. Keys, the pointer and listeners still work."})
            .property<&Clock::frameBudget>(
                "frameBudget",
                {.help = "The most queued raises that a frame delivers; the rest follow in order.", .minimum = 0})
            .method<&Clock::setTimeScale>("setTimeScale", {"scale"}, "Changes the game's speed.")
            .method<&Clock::setPaused>("setPaused", {"paused"}, "Stops time, or lets it go on at the time scale.")
            .method<&Clock::togglePaused>("togglePaused", {}, "Pauses if running, and runs if paused.")
            .method<&Clock::setFrameBudget>("setFrameBudget", {"raises"}, "Changes the budget; 0 lifts it.")
            .host<&Clock::host>()
            .onStart<&Clock::start>();
    }
};

} // namespace cuewire::components
