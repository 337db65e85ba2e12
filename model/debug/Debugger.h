#pragma once

#include "cuewire/debug/Messages.h"

#include <chrono>

namespace cuewire {

class World;

/// Serves an editor's requests on a world's own thread, and tells it what happens there. Its owner steps the world,
/// and shows it the hook's moments.
class Debugger {
public:
    using Clock = std::chrono::steady_clock;

    /// The way to the editor.
    struct Line {
        std::function<void(Report)> post;
        /// Blocks until it has added a request. False once the editor has gone.
        std::function<bool(std::deque<Request>&)> await;
    };

    /// `news` is the report being gathered, to which the owner adds the trace and the sounds.
    Debugger(World& world, Report& news, Line line, bool paused = false);

    /// What `serve` will carry out.
    std::deque<Request>& pending() { return m_pending; }
    bool isPaused() const { return m_state.paused; }

    /// What the work throws is reported as a refusal.
    void attempt(const std::function<void()>& work);
    /// Carries out all that is pending. No delivery may be under way.
    void serve();
    /// For the world's hook: blocks for as long as the run stands at this moment. False once the run has been ended.
    bool stopIfWanted(const Moment& moment);
    /// Stepping past the last link of a frame ends with that frame.
    void finishFrame() { m_stopsAtNextLink = m_stopsAtNextLink && !m_state.paused; }
    /// From now on it only answers questions.
    void end(std::string reason);
    void report(bool withSnapshot = true);

private:
    void carryOut(Request& request);
    void obey(Control control);
    void serveWhileStopped();
    void takeSnapshot();

    World& m_world;
    Report& m_news;
    Line m_line;
    std::deque<Request> m_pending;
    RunState m_state;
    BreakpointJudge m_judge;
    bool m_stopsAtNextLink = false;
    bool m_over = false;
    Snapshot m_lastSnapshot;
    std::vector<CodeListenerState> m_codeListeners;
    Clock::time_point m_nextFullSnapshot;
};

} // namespace cuewire
