#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

/// What the components that keep one value have in common.
template <class T>
struct Kept {
    T value = {};
    Output<T> changed;

    void set(T next)
    {
        if (value == next)
            return;
        value = next;
        changed(next);
    }
    void reset() { set(m_start); }
    void rememberStart() { m_start = value; }
    void keep(Keeper& keeper) { keeper("start", m_start); }

protected:
    template <class Component>
    static ComponentBuilder<Component> describeKept(Registry& registry, std::string name, std::string help)
    {
        return registry.add<Component>(std::move(name), "Values", std::move(help))
            .template property<&Kept::value>("value", {.help = "What it holds now.", .setter = "set"})
            .template method<&Kept::set>("set", {"value"}, "Replaces the value.")
            .template method<&Kept::reset>("reset", {}, "Puts back the value that it began with.")
            .template output<&Kept::changed>("changed", "It has a new value, which is the payload.")
            .template onCreate<&Kept::rememberStart>()
            .template saves<&Kept::keep>();
    }

private:
    T m_start = {};
};

} // namespace cuewire::components
