#include "Chimes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace fireflies {
namespace {

constexpr int samplesPerSecond = 44100;

} // namespace

Chimes::~Chimes()
{
    if (m_device != 0)
        SDL_CloseAudioDevice(m_device);
}

void Chimes::open()
{
    SDL_AudioSpec wanted{};
    wanted.freq = samplesPerSecond;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 512;
    wanted.callback = mix;
    wanted.userdata = this;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        m_device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (m_device != 0)
        SDL_PauseAudioDevice(m_device, 0);
}

void Chimes::ring(int note)
{
    if (m_device == 0)
        return;
    constexpr std::array pentatonic{0, 2, 4, 7, 9};
    constexpr double lowestC = 65.41;
    const int step = std::clamp(note, -10, 14) + 10;
    const int semitones = step / 5 * 12 + pentatonic.at(static_cast<std::size_t>(step % 5));
    SDL_LockAudioDevice(m_device);
    m_bells.push_back({lowestC * std::exp2(semitones / 12.0), volume});
    SDL_UnlockAudioDevice(m_device);
}

void SDLCALL Chimes::mix(void* chimes, Uint8* stream, int bytes)
{
    std::vector<Bell>& bells = static_cast<Chimes*>(chimes)->m_bells;
    for (float& sample : std::span(reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float))) {
        double sum = 0;
        for (Bell& bell : bells) {
            const double phase = 2 * std::numbers::pi * bell.hertz * bell.age;
            const double envelope = std::min(1.0, bell.age * 200) * std::exp(-5 * bell.age);
            sum += bell.loudness * envelope * (std::sin(phase) + 0.3 * std::sin(2 * phase));
            bell.age += 1.0 / samplesPerSecond;
        }
        sample = static_cast<float>(std::tanh(0.4 * sum));
    }
    std::erase_if(bells, [](const Bell& bell) { return bell.age > 1.5; });
}

} // namespace fireflies
