#include "Measure.h"

#include "Memory.h"

#include <fmt/format.h>

#include <map>

namespace cuewire::bench {
namespace {

struct Row {
    Work work;
    /// The fastest of its repetitions, for one thing; 0 if it was filtered out.
    double nanoseconds = 0;
};

std::vector<Row> rows;
std::map<std::string, std::size_t> rowsByName;

/// Google Benchmark calls a function several times to find its count, and a large scene is slow to set up.
std::pair<std::size_t, std::shared_ptr<void>> lastPrepared;

class Collector final : public benchmark::ConsoleReporter {
public:
    Collector() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override
    {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration)
                continue;
            Row& row = rows[rowsByName.at(run.run_name.function_name)];
            const double time = run.cpu_accumulated_time * 1e9 / static_cast<double>(run.iterations) / row.work.things;
            row.nanoseconds = row.nanoseconds == 0 ? time : std::min(row.nanoseconds, time);
        }
    }
};

void printRatios()
{
    fmt::print("\nNanoseconds for one thing done. In brackets: that time divided by {}'s.\n\n", ourSide);
    for (const auto& [work, nanoseconds] : rows) {
        if (work.side != ourSide || nanoseconds == 0)
            continue;
        fmt::print("{:<38}{:>7}{:>12.2f}", work.name, work.size, nanoseconds);
        for (const Row& peer : rows) {
            if (peer.work.name == work.name && peer.work.size == work.size && peer.work.side != ourSide &&
                peer.nanoseconds > 0)
                fmt::print("   {} {:.2f} ({:.2f}x)", peer.work.side, peer.nanoseconds, peer.nanoseconds / nanoseconds);
        }
        fmt::print("\n");
    }
}

} // namespace

void addWork(const Work& work, std::function<std::shared_ptr<void>()> prepare, void (*loop)(benchmark::State&, void*))
{
    const std::string name = fmt::format("{}/{}/{}", work.name, work.size, work.side);
    const std::size_t row = rowsByName[name] = rows.size();
    rows.push_back({work});
    benchmark::RegisterBenchmark(name.c_str(), [row, prepare = std::move(prepare), loop](benchmark::State& state) {
        if (!lastPrepared.second || lastPrepared.first != row) {
            lastPrepared = {};
            lastPrepared = {row, prepare()};
        }
        loop(state, lastPrepared.second.get());
    })->MinTime(0.1);
}

void runAll()
{
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    lastPrepared = {};
    printRatios();
    printFigures();
#ifndef CUEWIRE_HAS_ENTT
    fmt::print("\nEnTT was not found, so its rows are left out.\n");
#endif
}

} // namespace cuewire::bench
