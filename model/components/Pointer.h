#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Pointer {
    Output<Vector2> pressed;
    Output<Vector2> released;
    Output<Vector2> moved;
    Output<> entered;
    Output<> left;
    Output<Vector2> clicked;

    void takePointer(const PointerInput& input, bool isOver)
    {
        if (std::exchange(m_over, isOver) != isOver)
            (isOver ? entered : left)();
        switch (input.phase) {
        case PointerInput::Phase::Move: return moved(input.position);
        case PointerInput::Phase::Press: m_held = isOver; return pressed(input.position);
        case PointerInput::Phase::Release: released(input.position);
        }
        if (std::exchange(m_held, false) && isOver)
            clicked(input.position);
    }
    void letGo() { m_over = m_held = false; }

    void keep(Keeper& keeper)
    {
        keeper("over", m_over);
        keeper("held", m_held);
    }

    static void describe(Registry& registry)
    {
        registry.add<Pointer>("Pointer", "Input", "Runs responses for the mouse, anywhere or on what its object draws.")
            .output<&Pointer::pressed>("pressed", "The button went down, anywhere. The payload is the place.")
            .output<&Pointer::released>("released", "The button came up, anywhere. The payload is the place.")
            .output<&Pointer::moved>("moved", "The pointer moved, anywhere. The payload is the place.")
            .output<&Pointer::entered>("entered", "The pointer came over this object.")
            .output<&Pointer::left>("left", "The pointer is no longer over this object.")
            .output<&Pointer::clicked>("clicked", "Pressed and released on this object. The payload is the place.")
            .onPointer<&Pointer::takePointer>()
            .onDisable<&Pointer::letGo>()
            .saves<&Pointer::keep>();
    }

private:
    bool m_over = false;
    bool m_held = false;
};

} // namespace cuewire::components
