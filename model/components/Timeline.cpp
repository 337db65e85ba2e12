#include "cuewire/components/Timeline.h"

#include "cuewire/components/Seconds.h"

namespace cuewire::components {

void Timeline::play()
{
    rewind();
    playing = true;
}

void Timeline::stop()
{
    rewind();
    playing = false;
}

void Timeline::skip()
{
    if (playing)
        runTo(seconds);
}

void Timeline::update(double step)
{
    if (playing)
        runTo(m_time + step * speed);
}

void Timeline::rewind()
{
    m_time = 0;
    m_passed = beforeStart;
    ++m_moves;
}

void Timeline::runTo(double time)
{
    const std::uint64_t move = ++m_moves;
    const double until = std::min(time, seconds);
    std::vector<const TimelineMarker*> due;
    for (const TimelineMarker* each : m_markers) {
        if (!hasReached(m_passed, each->time) && hasReached(until, each->time))
            due.push_back(each);
    }
    std::ranges::stable_sort(due, {}, &TimelineMarker::time);
    for (const TimelineMarker* each : due) {
        // A response that pauses the timeline leaves the later markers for when it goes on.
        if (!playing && each->time > m_passed)
            return;
        m_time = m_passed = each->time;
        if (!each->host.isRunning())
            continue;
        each->reached();
        marker(each->name);
        if (m_moves != move)
            return;
    }
    if (!playing)
        return;
    m_time = m_passed = until;
    if (!hasReached(time, seconds))
        return;
    rewind();
    playing = repeats;
    m_time = repeats ? carriedOver(time, seconds) : 0;
    complete();
}

void Timeline::describe(Registry& registry)
{
    using T = Timeline;
    registry
        .add<T>("Timeline", "Time", "Plays through its Timeline Markers in order, as an animation or a cutscene does.")
        .property<&T::seconds>("seconds",
                               {.help = "Its length. Markers beyond it are never reached.", .minimum = shortestSeconds})
        .property<&T::speed>("speed", {.help = "1 is normal speed.", .minimum = 0, .maximum = 100})
        .property<&T::repeats>("repeats", {.help = "Starts again each time that it completes."})
        .property<&T::playing>("playing", {.help = "Whether it is under way. Off keeps its place."})
        .method<&T::play>("play", {}, "Plays from the start.")
        .method<&T::stop>("stop", {}, "Stops, and goes back to the start without completing.")
        .method<&T::skip>("skip", {}, "If it is playing, reaches the remaining markers now, and completes.")
        .output<&T::marker>("marker", "It has come to a marker, whose name is the payload.")
        .output<&T::complete>("complete", "It has reached its end.")
        .onUpdate<&T::update>()
        .saves<&T::keep>();
}

} // namespace cuewire::components
