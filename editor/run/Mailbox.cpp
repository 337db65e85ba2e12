#include "editor/run/Mailbox.h"

namespace cuewire::editor {
namespace {

/// Past these, the run waits for the window to catch up.
constexpr std::size_t mostUntakenRecords = 100'000;
constexpr std::size_t mostUntakenSnapshots = 120;

} // namespace

void Mailbox::send(Request request)
{
    const std::lock_guard lock(m_lock);
    queueRequest(m_requests, std::move(request));
    m_wake.notify_one();
}

Report Mailbox::takeReport()
{
    const std::lock_guard lock(m_lock);
    Report taken = std::exchange(m_report, {});
    m_report.state = taken.state;
    m_wake.notify_one();
    return taken;
}

void Mailbox::close()
{
    const std::lock_guard lock(m_lock);
    m_closed = true;
    m_wake.notify_one();
}

bool Mailbox::await(std::deque<Request>& requests, std::optional<Clock::time_point> until)
{
    std::unique_lock lock(m_lock);
    m_wake.wait(lock, [this] {
        return m_closed ||
               (m_report.trace.records.size() < mostUntakenRecords && m_report.snapshots.size() < mostUntakenSnapshots);
    });
    const auto hasNews = [this] { return m_closed || !m_requests.empty(); };
    if (until)
        m_wake.wait_until(lock, *until, hasNews);
    else
        m_wake.wait(lock, hasNews);
    std::ranges::move(m_requests, std::back_inserter(requests));
    m_requests.clear();
    return !m_closed;
}

void Mailbox::post(Report news)
{
    const std::lock_guard lock(m_lock);
    appendReport(m_report, std::move(news));
}

} // namespace cuewire::editor
