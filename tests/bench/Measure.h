#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>

namespace cuewire::bench {

inline constexpr std::string_view ourSide = "Cuewire";

struct Work {
    std::string name;
    int size = 1;
    /// How many things one run does, such as calls made. Times are given for one of them.
    int things = size;
    std::string_view side = ourSide;

    Work by(std::string_view peer) const { return {name, size, things, peer}; }
};

void addWork(const Work& work, std::function<std::shared_ptr<void>()> prepare, void (*loop)(benchmark::State&, void*));

/// `prepare` is not timed. It gives the function that is, which must leave things so that it can run again.
template <class Prepare>
void measure(const Work& work, Prepare prepare)
{
    using Run = decltype(prepare());
    addWork(
        work, [prepare] { return std::make_shared<Run>(prepare()); },
        [](benchmark::State& state, void* prepared) {
            Run& run = *static_cast<Run*>(prepared);
            for (auto each : state)
                run();
        });
}

/// Runs all that was added, and ends with a table of each piece of work beside its peers.
void runAll();

/// With this and a project's folder, the program only prints how many bytes loading that takes at its peak.
inline constexpr const char* peakOfLoadingOption = "--peak-of-loading";
void printPeakOfLoading(std::string_view folder);

void addRaises();
void addPatterns();
void addComingAndGoing();
void addLoading();
void addScripts();
void addMachines();
void addGrowth();
void addEdits();
void addMerging();
void addLiveLinks();
void addUnityImport();
void addCommands();

} // namespace cuewire::bench
