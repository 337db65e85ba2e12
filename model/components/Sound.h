#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Sound {
    std::string file;
    double volume = 1;
    bool playOnStart = false;
    Host host;

    void play() const
    {
        if (!file.empty() && host.isEnabled())
            host.world().playSound({file, volume});
    }
    void start() const
    {
        if (playOnStart)
            play();
    }

    static void describe(Registry& registry)
    {
        registry.add<Sound>("Sound", "Stage", "Plays a sound. Without a sound device, it is silent.")
            .property<&Sound::file>("file", {.help = "A WAV file in the project.", .refers = Refers::SoundFile})
            .property<&Sound::volume>("volume", {.help = "1 is as recorded.", .minimum = 0, .maximum = 1})
            .property<&Sound::playOnStart>("playOnStart", {.help = "Plays as soon as this object starts."})
            .method<&Sound::play>("play", {}, "Plays it to the end, unless the component is disabled.")
            .host<&Sound::host>()
            .onStart<&Sound::start>();
    }
};

} // namespace cuewire::components
