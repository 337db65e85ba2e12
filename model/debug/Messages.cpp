#include "cuewire/debug/Messages.h"

#include "cuewire/report/TraceTree.h"

namespace cuewire {
namespace {

template <class T>
void moveOnto(std::vector<T>& all, std::vector<T>& more)
{
    std::ranges::move(more, std::back_inserter(all));
}

} // namespace

void queueRequest(std::deque<Request>& queue, Request request)
{
    if (!queue.empty() && std::holds_alternative<RewireRequest>(request) &&
        std::holds_alternative<RewireRequest>(queue.back()))
        queue.pop_back();
    queue.push_back(std::move(request));
}

void appendReport(Report& gathered, Report later)
{
    if (later.census)
        gathered.census = std::move(later.census);
    appendBatch(gathered.trace, later.trace);
    moveOnto(gathered.snapshots, later.snapshots);
    moveOnto(gathered.sounds, later.sounds);
    moveOnto(gathered.inputs, later.inputs);
    moveOnto(gathered.refusals, later.refusals);
    moveOnto(gathered.answers, later.answers);
    if (!later.times.empty())
        gathered.times = std::move(later.times);
    if (later.codeListeners)
        gathered.codeListeners = std::move(later.codeListeners);
    gathered.state = std::move(later.state);
}

} // namespace cuewire
