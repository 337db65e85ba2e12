#pragma once

#include "cuewire/runtime/World.h"
#include "editor/run/Messages.h"

#include <condition_variable>
#include <thread>

namespace cuewire::editor {

/// Plays a scene in real time on a thread of its own, from a snapshot of the project.
class LocalRun {
public:
    /// The registry must outlive it.
    LocalRun(Assets assets, const Registry& registry, AssetPtr scene, bool paused);
    /// Waits for the step under way.
    ~LocalRun();

    void send(Request request);
    Report takeReport();

private:
    void play(Assets assets, const Registry& registry, const Asset& scene);
    /// Nothing once the run is to end.
    std::optional<std::vector<Request>> awaitRequests(std::chrono::steady_clock::time_point until);
    void carryOut(World& world, const Assets& assets, const Request& request);
    void report(World& world);

    // The run's own.
    Report m_gathering;
    bool m_paused;

    std::mutex m_lock;
    std::condition_variable m_wake;
    std::vector<Request> m_requests;
    Report m_report;
    bool m_ending = false;

    std::thread m_thread;
};

} // namespace cuewire::editor
