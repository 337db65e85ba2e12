#pragma once

#include <SDL.h>
#include <cuewire/runtime/Picture.h>

#include <memory>
#include <span>

namespace fireflies {

/// A window that shows Cuewire's stage. It draws shapes and single lines of text, with square corners, and no images.
class Screen {
public:
    /// Throws if there can be no window.
    explicit Screen(const char* title);

    /// Starts a frame in which everything is shifted so far.
    void clear(cuewire::Color color, cuewire::Vector2 shift);
    void draw(const cuewire::Figure& figure);
    /// Adds light that fades towards its edge.
    void glow(cuewire::Vector2 place, double radius, cuewire::Color color);
    void present();

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    Owned<SDL_Texture> roundTexture(double (*alphaAt)(double distance), SDL_BlendMode blend);
    void stamp(SDL_Texture* texture, const cuewire::Pose& pose, cuewire::Vector2 size, cuewire::Color color);
    void fill(const cuewire::Pose& pose, std::span<const cuewire::Vector2> corners, cuewire::Color color);
    void fillBox(const cuewire::Pose& pose, cuewire::Vector2 corner, cuewire::Vector2 size, cuewire::Color color);
    void write(const cuewire::Pose& pose, const cuewire::Mark& mark);

    Owned<SDL_Window> m_window;
    Owned<SDL_Renderer> m_renderer;
    Owned<SDL_Texture> m_disc;
    Owned<SDL_Texture> m_halo;
    cuewire::Vector2 m_origin;
};

} // namespace fireflies
