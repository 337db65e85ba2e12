#pragma once

#include "cuewire/components/Seconds.h"
#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Timer {
    double seconds = 1;
    bool repeats = false;
    bool running = true;
    Output<> finished;

    void start()
    {
        m_elapsed = 0;
        running = true;
    }
    void stop()
    {
        m_elapsed = 0;
        running = false;
    }

    void update(double step)
    {
        if (!running)
            return;
        m_elapsed += step;
        if (!hasReached(m_elapsed, seconds))
            return;
        running = repeats;
        m_elapsed = repeats ? carriedOver(m_elapsed, seconds) : 0;
        finished();
    }

    void keep(Keeper& keeper) { keeper("elapsed", m_elapsed); }

    static void describe(Registry& registry)
    {
        registry.add<Timer>("Timer", "Time", "Runs responses after a wait, once or over and over.")
            .property<&Timer::seconds>("seconds", {.help = "How long it waits.", .minimum = shortestSeconds})
            .property<&Timer::repeats>("repeats", {.help = "Starts again each time that it finishes."})
            .property<&Timer::running>("running", {.help = "Whether it is counting. Off keeps the time so far."})
            .method<&Timer::start>("start", {}, "Counts from the beginning, even if it was running.")
            .method<&Timer::stop>("stop", {}, "Stops, and forgets the time so far.")
            .output<&Timer::finished>("finished", "The wait is over. At most once a frame.")
            .onUpdate<&Timer::update>()
            .saves<&Timer::keep>();
    }

private:
    double m_elapsed = 0;
};

} // namespace cuewire::components
