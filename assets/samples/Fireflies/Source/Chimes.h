#pragma once

#include <SDL.h>

#include <vector>

namespace fireflies {

/// Bell tones, on a scale in which any notes go together. Without a sound device, it is silent.
class Chimes {
public:
    Chimes() = default;
    Chimes(const Chimes&) = delete;
    Chimes& operator=(const Chimes&) = delete;
    ~Chimes();

    void open();
    /// 0 is middle C, and five notes make an octave.
    void ring(int note);

    double volume = 0.5;

private:
    struct Bell {
        double hertz = 0;
        double loudness = 0;
        double age = 0;
    };
    static void SDLCALL mix(void* chimes, Uint8* stream, int bytes);

    SDL_AudioDeviceID m_device = 0;
    std::vector<Bell> m_bells;
};

} // namespace fireflies
