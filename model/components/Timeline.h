#pragma once

#include "cuewire/components/TimelineMarker.h"

namespace cuewire::components {

struct Timeline {
    double seconds = 2;
    double speed = 1;
    bool repeats = false;
    bool playing = true;
    Output<std::string> marker;
    Output<> complete;

    void play();
    void stop();
    void skip();
    void update(double step);

    /// It is in the same scene or prefab instance, so its memory lasts as long as the timeline's.
    void add(const TimelineMarker& added) { m_markers.push_back(&added); }

    void keep(Keeper& keeper)
    {
        keeper("time", m_time);
        keeper("passed", m_passed);
    }

    static void describe(Registry& registry);

private:
    static constexpr double beforeStart = -1;

    void rewind();
    void runTo(double time);

    std::vector<const TimelineMarker*> m_markers;
    double m_time = 0;
    /// The markers up to this time have been reached.
    double m_passed = beforeStart;
    /// Tells a run through the markers that a response has moved the timeline under it.
    std::uint64_t m_moves = 0;
};

} // namespace cuewire::components
