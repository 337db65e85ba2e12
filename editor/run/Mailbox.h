#pragma once

#include "cuewire/debug/Messages.h"

#include <atomic>
#include <condition_variable>

namespace cuewire::editor {

/// All that the window's thread and a run's thread share.
class Mailbox {
public:
    using Clock = std::chrono::steady_clock;

    void send(Request request);
    Report takeReport();
    void close();

    bool isClosed() const { return m_closed; }
    /// Waits for a request, or until that time, and adds all that have come. False once it is closed.
    bool await(std::deque<Request>& requests, std::optional<Clock::time_point> until);
    void post(Report news);

private:
    std::mutex m_lock;
    std::condition_variable m_wake;
    std::deque<Request> m_requests;
    Report m_report;
    std::atomic<bool> m_closed = false;
};

} // namespace cuewire::editor
