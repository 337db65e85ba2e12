#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Shape {
    std::string form = "rectangle";
    Vector2 size{80, 80};
    Color color{0.36, 0.66, 0.96, 1};
    double cornerRadius = 8;

    void draw(Figure& figure) const
    {
        Mark mark{.size = size, .color = color, .cornerRadius = cornerRadius};
        if (form != "rectangle")
            mark.form = form == "ellipse" ? Mark::Form::Ellipse : Mark::Form::Triangle;
        figure.marks.push_back(mark);
    }

    static void describe(Registry& registry)
    {
        registry.add<Shape>("Shape", "Stage", "Draws a rectangle, an ellipse or a triangle.")
            .property<&Shape::form>("form", {.help = "Its outline.", .choices = {"rectangle", "ellipse", "triangle"}})
            .property<&Shape::size>("size", {.help = "Width and height."})
            .property<&Shape::color>("color", {.help = "Its fill."})
            .property<&Shape::cornerRadius>("cornerRadius", {.help = "Rounds a rectangle's corners.", .minimum = 0})
            .draws<&Shape::draw>();
    }
};

} // namespace cuewire::components
