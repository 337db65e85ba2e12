#include "cuewire/components/Tween.h"

#include "cuewire/components/Seconds.h"
#include "cuewire/components/Transform.h"

namespace cuewire::components {

void Tween::play()
{
    m_time = 0;
    m_backwards = false;
    playing = true;
    show();
}

void Tween::playBack()
{
    m_time = std::min(m_time, returns ? length() - m_time : seconds);
    m_backwards = true;
    playing = true;
}

void Tween::reset()
{
    m_time = 0;
    m_backwards = false;
    playing = false;
    show();
}

void Tween::update(double step)
{
    if (!playing)
        return;
    m_time += m_backwards ? -step : step;
    const bool ended = m_backwards ? hasReached(0, m_time) : hasReached(m_time, length());
    if (ended && m_backwards) {
        m_time = 0;
        playing = m_backwards = false;
    } else if (ended) {
        m_time = repeats ? carriedOver(m_time, length()) : length();
        playing = repeats;
    }
    show();
    if (ended)
        complete();
}

double Tween::eased(double part) const
{
    const double rest = 1 - part;
    if (easing == "smooth")
        return part * part * (3 - 2 * part);
    if (easing == "speedUp")
        return part * part;
    if (easing == "slowDown")
        return 1 - rest * rest;
    if (easing == "overshoot")
        return 1 - rest * rest * (1 - 2.7 * part);
    return part;
}

void Tween::show()
{
    const double part = m_time / seconds;
    const double amount = eased(std::clamp(returns && part > 1 ? 2 - part : part, 0.0, 1.0));
    if (auto* transform = host.world().component<Transform>(host.object())) {
        const Offset before =
            std::exchange(m_added, {moveBy * amount, turnBy * amount, scaleBy * amount, opacityBy * amount});
        transform->move(m_added.position - before.position);
        transform->rotate(m_added.rotation - before.rotation);
        transform->scale += m_added.scale - before.scale;
        transform->opacity += m_added.opacity - before.opacity;
    }
    changed(std::lerp(from, to, amount));
}

void Tween::describe(Registry& registry)
{
    using T = Tween;
    registry.add<T>("Tween", "Time", "Moves, turns, grows or fades its object smoothly, or eases any number.")
        .property<&T::moveBy>("moveBy", {.help = "Added to the position by the end."})
        .property<&T::turnBy>("turnBy", {.help = "Degrees added to the rotation by the end."})
        .property<&T::scaleBy>("scaleBy", {.help = "Added to the scale by the end: 1 doubles a full-size object."})
        .property<&T::opacityBy>(
            "opacityBy", {.help = "Added to the opacity by the end: -1 fades out.", .minimum = -1, .maximum = 1})
        .property<&T::seconds>("seconds", {.help = "How long one way takes.", .minimum = shortestSeconds})
        .property<&T::easing>("easing", {.help = "How its pace changes on the way.",
                                         .choices = {"linear", "smooth", "speedUp", "slowDown", "overshoot"}})
        .property<&T::returns>("returns", {.help = "Goes there, then back."})
        .property<&T::repeats>("repeats", {.help = "Starts again each time that it completes."})
        .property<&T::playing>("playing", {.help = "Whether it is under way. Switch it off to wait for Play."})
        .property<&T::from>("from", {.help = "What Changed gives at the start."})
        .property<&T::to>("to", {.help = "What Changed gives at the end."})
        .method<&T::play>("play", {}, "Goes back to the start, and plays.")
        .method<&T::playBack>("playBack", {}, "Plays backwards from where it is to the start.")
        .method<&T::stop>("stop", {}, "Stops where it is.")
        .method<&T::reset>("reset", {}, "Stops, and undoes what it has done.")
        .output<&T::changed>("changed", "Each frame that it plays. The payload goes from From to To.")
        .output<&T::complete>("complete", "It has reached the end, or the start if playing backwards.")
        .host<&T::host>()
        .onUpdate<&T::update>()
        .saves<&T::keep>();
}

} // namespace cuewire::components
