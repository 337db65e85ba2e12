#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Sprite {
    std::string image;
    Vector2 size{64, 64};

    void draw(Figure& figure) const
    {
        figure.marks.push_back({.form = Mark::Form::Image, .size = size, .text = image});
    }

    static void describe(Registry& registry)
    {
        registry.add<Sprite>("Sprite", "Stage", "Draws a picture.")
            .property<&Sprite::image>("image",
                                      {.help = "An SVG or PNG file in the project.", .refers = Refers::ImageFile})
            .property<&Sprite::size>("size", {.help = "Width and height."})
            .draws<&Sprite::draw>();
    }
};

} // namespace cuewire::components
