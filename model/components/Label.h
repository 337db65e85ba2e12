#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Label {
    std::string text = "Label";
    std::string format = "{}";
    Color color{0.93, 0.94, 0.96, 1};
    double textSize = 24;
    Vector2 size{240, 40};
    std::string align = "center";
    Host host;

    void show(const Value& value)
    {
        const std::string shown = host.world().textOf(value);
        text = format;
        for (std::size_t at = text.find("{}"); at != std::string::npos; at = text.find("{}", at + shown.size()))
            text.replace(at, 2, shown);
    }

    void draw(Figure& figure) const
    {
        Mark mark{.form = Mark::Form::Text, .size = size, .color = color, .text = text, .textSize = textSize};
        if (align != "center")
            mark.align = align == "left" ? Mark::Align::Left : Mark::Align::Right;
        figure.marks.push_back(std::move(mark));
    }

    static void describe(Registry& registry)
    {
        registry.add<Label>("Label", "Stage", "Shows text, or any value in a format such as “Score: {}”.")
            .property<&Label::text>("text", {.help = "What it shows now."})
            .property<&Label::format>("format", {.help = "Show puts its value in place of each {}."})
            .property<&Label::color>("color", {.help = "Of the text."})
            .property<&Label::textSize>("textSize", {.help = "The height of a line.", .minimum = 1, .maximum = 1000})
            .property<&Label::size>("size", {.help = "The box that the text wraps in."})
            .property<&Label::align>("align", {.help = "Within the box.", .choices = {"left", "center", "right"}})
            .method<&Label::show>("show", {"value"}, "Shows a value in the label's format.")
            .host<&Label::host>()
            .draws<&Label::draw>();
    }
};

} // namespace cuewire::components
