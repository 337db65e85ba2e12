#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Button {
    std::string text = "Button";
    Vector2 size{160, 48};
    Color color{0.22, 0.42, 0.78, 1};
    Output<> clicked;

    bool hovered = false;
    bool held = false;

    void click() const { clicked(); }
    void letGo() { hovered = held = false; }

    void takePointer(const PointerInput& input, bool isOver)
    {
        hovered = isOver;
        if (input.phase == PointerInput::Phase::Press)
            held = isOver;
        else if (input.phase == PointerInput::Phase::Release && std::exchange(held, false) && isOver)
            click();
    }

    void draw(Figure& figure) const
    {
        const double light = !hovered ? 1 : (held ? 0.8 : 1.18);
        const Color face{color.red * light, color.green * light, color.blue * light, color.alpha};
        const bool isPale = 0.3 * color.red + 0.6 * color.green + 0.1 * color.blue > 0.6;
        figure.marks.push_back({.size = size, .color = face, .cornerRadius = 8});
        figure.marks.push_back({.form = Mark::Form::Text,
                                .size = size,
                                .color = isPale ? Color{0.1, 0.1, 0.12} : Color{},
                                .text = text,
                                .textSize = std::clamp(size.y * 0.4, 1.0, 28.0)});
    }

    void keep(Keeper& keeper)
    {
        keeper("hovered", hovered);
        keeper("held", held);
    }

    static void describe(Registry& registry)
    {
        registry.add<Button>("Button", "Input", "A button that the player can click.")
            .property<&Button::text>("text", {.help = "Its caption."})
            .property<&Button::size>("size", {.help = "Width and height."})
            .property<&Button::color>("color", {.help = "Its fill."})
            .method<&Button::click>("click", {}, "Acts as if it were clicked.")
            .output<&Button::clicked>("clicked", "The pointer was pressed and released on it.")
            .onPointer<&Button::takePointer>()
            .onDisable<&Button::letGo>()
            .saves<&Button::keep>()
            .draws<&Button::draw>();
    }
};

} // namespace cuewire::components
