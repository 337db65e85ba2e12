#include "Screen.h"

#include "Font.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace fireflies {
namespace {

using cuewire::Color;
using cuewire::Mark;
using cuewire::Pose;
using cuewire::Vector2;

constexpr int width = static_cast<int>(cuewire::stageSize.x);
constexpr int height = static_cast<int>(cuewire::stageSize.y);
constexpr int textureSide = 128;

template <class T>
T* orThrow(T* made)
{
    if (!made)
        throw std::runtime_error(SDL_GetError());
    return made;
}

Uint8 toByte(double share)
{
    return static_cast<Uint8>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
}

SDL_Color toSdl(Color color)
{
    return {toByte(color.red), toByte(color.green), toByte(color.blue), toByte(color.alpha)};
}

SDL_FPoint toSdl(Vector2 point)
{
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

} // namespace

Screen::Screen(const char* title)
    : m_window(orThrow(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
               SDL_DestroyWindow),
      m_renderer(orThrow(SDL_CreateRenderer(m_window.get(), -1, SDL_RENDERER_PRESENTVSYNC)), SDL_DestroyRenderer),
      m_disc(roundTexture([](double distance) { return (1 - distance) * textureSide / 2; }, SDL_BLENDMODE_BLEND)),
      m_halo(roundTexture([](double distance) { return std::pow(1 - distance, 3); }, SDL_BLENDMODE_ADD))
{
    SDL_RenderSetLogicalSize(m_renderer.get(), width, height);
    SDL_SetRenderDrawBlendMode(m_renderer.get(), SDL_BLENDMODE_BLEND);
}

Screen::Owned<SDL_Texture> Screen::roundTexture(double (*alphaAt)(double), SDL_BlendMode blend)
{
    constexpr double radius = textureSide / 2.0;
    std::vector<SDL_Color> pixels;
    for (int y = 0; y < textureSide; ++y) {
        for (int x = 0; x < textureSide; ++x)
            pixels.push_back(toSdl({1, 1, 1, alphaAt(std::hypot(x + 0.5 - radius, y + 0.5 - radius) / radius)}));
    }
    SDL_Texture* texture = orThrow(SDL_CreateTexture(m_renderer.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                     textureSide, textureSide));
    SDL_UpdateTexture(texture, nullptr, pixels.data(), textureSide * sizeof(SDL_Color));
    SDL_SetTextureBlendMode(texture, blend);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return {texture, SDL_DestroyTexture};
}

void Screen::clear(Color color, Vector2 shift)
{
    m_origin = cuewire::stageSize * 0.5 + shift;
    const SDL_Color bytes = toSdl(color);
    SDL_SetRenderDrawColor(m_renderer.get(), bytes.r, bytes.g, bytes.b, bytes.a);
    SDL_RenderClear(m_renderer.get());
}

void Screen::draw(const cuewire::Figure& figure)
{
    for (const Mark& mark : figure.marks) {
        const Pose pose = figure.pose.then({mark.center});
        const Vector2 half = mark.size * 0.5;
        switch (mark.form) {
        case Mark::Form::Rectangle: fillBox(pose, half * -1, mark.size, mark.color); break;
        case Mark::Form::Ellipse: stamp(m_disc.get(), pose, mark.size, mark.color); break;
        case Mark::Form::Triangle:
            fill(pose, std::array<Vector2, 3>{{{0, -half.y}, half, {-half.x, half.y}}}, mark.color);
            break;
        case Mark::Form::Text: write(pose, mark); break;
        case Mark::Form::Image: break;
        }
    }
}

void Screen::glow(Vector2 place, double radius, Color color)
{
    stamp(m_halo.get(), {place}, {2 * radius, 2 * radius}, color);
}

void Screen::present()
{
    SDL_RenderPresent(m_renderer.get());
}

void Screen::stamp(SDL_Texture* texture, const Pose& pose, Vector2 size, Color color)
{
    const SDL_Color bytes = toSdl(color);
    SDL_SetTextureColorMod(texture, bytes.r, bytes.g, bytes.b);
    SDL_SetTextureAlphaMod(texture, bytes.a);
    const SDL_FPoint extent = toSdl(size * pose.scale);
    const SDL_FPoint corner = toSdl(m_origin + pose.position - size * (pose.scale / 2));
    const SDL_FRect box{corner.x, corner.y, extent.x, extent.y};
    SDL_RenderCopyExF(m_renderer.get(), texture, nullptr, &box, pose.rotation, nullptr, SDL_FLIP_NONE);
}

void Screen::fill(const Pose& pose, std::span<const Vector2> corners, Color color)
{
    std::vector<SDL_Vertex> vertices;
    for (const Vector2 corner : corners)
        vertices.push_back({toSdl(m_origin + pose.toStage(corner)), toSdl(color), {}});
    constexpr std::array fan{0, 1, 2, 0, 2, 3};
    const int count = static_cast<int>(vertices.size());
    SDL_RenderGeometry(m_renderer.get(), nullptr, vertices.data(), count, fan.data(), 3 * (count - 2));
}

void Screen::fillBox(const Pose& pose, Vector2 corner, Vector2 size, Color color)
{
    fill(pose, std::array{corner, corner + Vector2{size.x, 0}, corner + size, corner + Vector2{0, size.y}}, color);
}

void Screen::write(const Pose& pose, const Mark& mark)
{
    const double dot = std::max(1.0, std::round(mark.textSize / 9));
    const double length = (6 * static_cast<double>(mark.text.size()) - 1) * dot;
    double left = -length / 2;
    if (mark.align != Mark::Align::Center)
        left = mark.align == Mark::Align::Left ? -mark.size.x / 2 : mark.size.x / 2 - length;
    for (const char character : mark.text) {
        Vector2 corner{std::round(left), std::round(-3.5 * dot)};
        for (const unsigned char row : glyphFor(character)) {
            for (int column = 0; column < 5; ++column) {
                if ((row & (16 >> column)) != 0)
                    fillBox(pose, corner + Vector2{column * dot, 0}, {dot, dot}, mark.color);
            }
            corner.y += dot;
        }
        left += 6 * dot;
    }
}

} // namespace fireflies
