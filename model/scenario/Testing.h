#pragma once

#include "cuewire/report/Silence.h"
#include "cuewire/scenario/Replay.h"

namespace cuewire {

/// A record near a difference, in words.
struct TraceLine {
    std::uint32_t frame = 0;
    int depth = 0;
    Record::Kind kind = Record::Kind::Raise;
    RecordWords words;
    std::optional<Address> subject;
    bool isTheDifference = false;
};

/// One reason why a scenario fails.
struct TestFailure {
    /// From 0. Nothing for an error of the run, or of the scenario as a whole.
    std::optional<std::size_t> step;
    /// The step in words, or where the error is.
    std::string expected;
    std::string found;
    Address subject = {};
    /// For a link that should have fired.
    Silence why = {};
    std::vector<TraceLine> trace = {};
    /// The step as it would have passed, or null.
    Data accepted = {};
};

struct TestResult {
    AssetPtr scenario;
    /// It has errors itself, so it did not run.
    bool isBroken = false;
    /// The earliest in the trace is first.
    std::vector<TestFailure> failures = {};
    /// The links invoked and the transitions taken. What an instance inherits is also here by its own address.
    std::set<Address> reached = {};
    /// All of them, unless the run ended early.
    std::size_t stepsTaken = 0;
    std::size_t expectations = 0;
    std::uint32_t frames = 0;
    double seconds = 0;

    bool passed() const { return failures.empty(); }
};

/// In a world of its own. It fails on an expectation that does not hold, and on any error in the run.
TestResult runScenario(const TestBed& bed, const Scenario& scenario);

/// Which links and transitions scenarios have reached. Each counts once, in the file where it is written.
struct Coverage {
    std::size_t total = 0;
    /// By file. Those that are switched off are left out, here and in the total.
    std::vector<PlacedEntry> unreached = {};

    /// "Scenarios reach 12 of 15 links and transitions (80%)."
    std::string summary() const;
};

/// With those that it inherits from prefabs.
std::vector<PlacedEntry> linksAndTransitionsIn(const WiringPtr& wiring);
Coverage coverageOf(std::span<const WiringPtr> wirings, const std::set<Address>& reached);

} // namespace cuewire
