#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct ProgressBar {
    double value = 100;
    double maximum = 100;
    Vector2 size{200, 16};
    Color color{0.35, 0.8, 0.5, 1};
    Color backColor{1, 1, 1, 0.14};

    void draw(Figure& figure) const
    {
        figure.marks.push_back({.size = size, .color = backColor, .cornerRadius = size.y / 2});
        if (value <= 0 || maximum <= 0)
            return;
        const double width = size.x * std::min(value / maximum, 1.0);
        figure.marks.push_back({.size = {width, size.y},
                                .color = color,
                                .center = {(width - size.x) / 2, 0},
                                .cornerRadius = std::min(width, size.y) / 2});
    }

    static void describe(Registry& registry)
    {
        using B = ProgressBar;
        registry.add<B>("ProgressBar", "Stage", "Shows a number, such as health, as a bar that fills from the left.")
            .property<&B::value>("value", {.help = "At 0 or less, the bar is empty."})
            .property<&B::maximum>("maximum", {.help = "The value that fills it.", .minimum = 0})
            .property<&B::size>("size", {.help = "Width and height."})
            .property<&B::color>("color", {.help = "The colour of the filled part."})
            .property<&B::backColor>("backColor", {.help = "The colour of the empty part."})
            .draws<&B::draw>();
    }
};

} // namespace cuewire::components
