#pragma once

#include "cuewire/unity/Shapes.h"

namespace cuewire::unity {

/// What a class's code does with a field, if the field holds an event.
struct FieldUse {
    bool raises = false;
    bool hears = false;
    /// It subscribes once and for all, so it also hears while its object is inactive.
    bool staysSubscribed = false;
    /// The words of what it subscribes: a method's name, `this`, or a lambda.
    Words handler = {};

    bool isKnown() const { return raises || hears; }
};

using FieldUses = std::map<std::string_view, FieldUse>;

/// By the name before the dot, which may also be a field of one of the class's fields.
FieldUses fieldUsesIn(const Members& members, const Shapes& shapes);

} // namespace cuewire::unity
