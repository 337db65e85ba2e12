#pragma once

#include "cuewire/runtime/World.h"
#include "editor/run/Mailbox.h"

#include <thread>

namespace cuewire::editor {

/// Plays a scene in real time on a thread of its own, from a snapshot of the project.
class LocalRun {
public:
    /// The registry must outlive it.
    LocalRun(Assets assets, const Registry& registry, AssetPtr scene, bool paused, Breakpoints breakpoints);
    /// Drops the rest of a delivery that is under way or stopped, and waits for the step to end.
    ~LocalRun();

    void send(Request request) { m_mailbox.send(std::move(request)); }
    Report takeReport() { return m_mailbox.takeReport(); }

private:
    void play(Assets assets, const Registry& registry, const Asset& scene);
    void attempt(const std::function<void()>& work);
    void carryOut(World& world, Request& request);
    void obey(World& world, Control control);
    /// The world's hook. It blocks for as long as the run stands at this moment.
    bool stopIfWanted(World& world, const Moment& moment);
    void serveWhileStopped(World& world);
    void takeSnapshot(World& world);
    void report(World& world);

    // The run's own.
    std::deque<Request> m_pending;
    Report m_gathering;
    RunState m_state;
    BreakpointJudge m_judge;
    bool m_stopsAtNextLink = false;
    bool m_over = false;
    Snapshot m_lastSnapshot;
    Mailbox::Clock::time_point m_nextFullSnapshot;

    Mailbox m_mailbox;
    std::thread m_thread;
};

} // namespace cuewire::editor
