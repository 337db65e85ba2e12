#include "cuewire/runtime/Queue.h"

#include "cuewire/runtime/Engine.h"

namespace cuewire {
namespace {

bool isDueLater(const QueuedRaise& a, const QueuedRaise& b)
{
    return a.due > b.due;
}

QueuedRaise inFull(const BriefRaise& brief)
{
    QueuedRaise raise{{brief.channel, std::visit([](auto content) { return Value(content); }, brief.payload), {}}};
    raise.order = brief.order;
    return raise;
}

} // namespace

double checkedDelay(double seconds)
{
    if (std::isnan(seconds) || seconds < 0)
        throw Failure(code::invalidValue, "The delay is " + toText(seconds) + ", but must be zero or more seconds.");
    return seconds;
}

Queue::Queue(Engine& engine)
    : frameBudget(
          static_cast<std::size_t>(std::max<std::int64_t>(engine.assets.settings().integer(Key::FrameBudget), 0))),
      m_engine(engine), m_cause(engine.recorder.cause),
      m_stepsPerSecond(
          static_cast<double>(std::clamp<std::int64_t>(engine.assets.settings().integer(Key::StepsPerSecond), 1, 1000)))
{
}

std::size_t Queue::size() const
{
    return m_nextFrame.size() + m_clocks[0].waiting.size() + m_clocks[1].waiting.size() + m_due.size() - m_delivered +
           m_nextBriefs.size() + dueBriefs().size();
}

bool Queue::hasRaiseFor(std::uint32_t instance) const
{
    const auto isFor = [&](const QueuedRaise& raise) { return raise.envelope.addressee.instance == instance; };
    return std::ranges::any_of(m_nextFrame, isFor) ||
           std::ranges::any_of(m_due | std::views::drop(m_delivered), isFor) ||
           std::ranges::any_of(m_clocks, [&](const Clock& clock) { return std::ranges::any_of(clock.waiting, isFor); });
}

bool Queue::hasRoom(std::size_t elsewhere)
{
    if (size() + elsewhere < mostQueued) [[likely]] {
        m_roomUntil = m_queued + mostQueued - size();
        return true;
    }
    if (!m_cancellations.empty()) {
        dropCancelled();
        return hasRoom(elsewhere);
    }
    if (!std::exchange(m_reportedFull, true))
        m_engine.recorder.error(code::queueFull,
                                "More than 1,000,000 raises are queued. Further ones in this frame are dropped.");
    return false;
}

void Queue::addForNextFrame(QueuedRaise&& raise)
{
    putBack(std::move(raise), Wait::NextFrame);
}

void Queue::addWithCare(Channel& channel, BriefRaise::Payload payload)
{
    QueuedRaise raise = inFull({channel, 0, payload});
    raise.cause = m_cause;
    addForNextFrame(std::move(raise));
}

void Queue::putBack(QueuedRaise&& raise, Wait wait)
{
    if (!hasRoom())
        return;
    raise.order = ++m_queued;
    if (wait == Wait::NextFrame || wait == Wait::OverBudget)
        return (wait == Wait::NextFrame ? m_nextFrame : m_due).push_back(std::move(raise));
    auto& waiting = m_clocks[wait == Wait::Unscaled ? 1 : 0].waiting;
    waiting.push_back(std::move(raise));
    std::ranges::push_heap(waiting, isDueLater);
}

std::vector<std::pair<const QueuedRaise*, Queue::Wait>> Queue::contents()
{
    dropCancelled();
    spellOutBriefs();
    std::vector<std::pair<const QueuedRaise*, Wait>> all;
    const auto add = [&](std::span<const QueuedRaise> raises, Wait wait) {
        for (const QueuedRaise& raise : raises)
            all.emplace_back(&raise, wait);
    };
    add(m_nextFrame, Wait::NextFrame);
    add(m_clocks[0].waiting, Wait::Scaled);
    add(m_clocks[1].waiting, Wait::Unscaled);
    std::ranges::sort(all, {}, [](const auto& each) { return each.first->order; });
    add(std::span(m_due).subspan(m_delivered), Wait::OverBudget);
    return all;
}

void Queue::setClocks(double scaled, double unscaled)
{
    m_clocks[0].now = scaled;
    m_clocks[1].now = unscaled;
}

double Queue::dueAfter(double seconds, bool unscaled) const
{
    const double soonest = std::nextafter(now(unscaled) + 2 * tolerance, std::numeric_limits<double>::infinity());
    return std::max(now(unscaled) + std::ceil(seconds * m_stepsPerSecond - tolerance), soonest);
}

void Queue::addDelayed(QueuedRaise&& raise, double seconds, bool unscaled)
{
    raise.due = seconds > 0 ? dueAfter(seconds, unscaled) : now(unscaled);
    putBack(std::move(raise), unscaled ? Wait::Unscaled : Wait::Scaled);
}

void Queue::post(Channel& channel, Value payload)
{
    const std::lock_guard lock(m_postLock);
    if (m_posted.size() < mostQueued)
        m_posted.push_back({&channel, std::move(payload), {}});
    else
        ++m_refusedPosts;
}

void Queue::takePosted()
{
    std::unique_lock lock(m_postLock);
    std::vector<PendingRaise> posted = std::exchange(m_posted, {});
    const bool overflowed = std::exchange(m_refusedPosts, 0) > 0;
    lock.unlock();
    for (PendingRaise& raise : posted)
        addForNextFrame({std::move(raise)});
    if (overflowed)
        hasRoom(mostQueued);
}

void Queue::dropIf(const std::function<bool(const QueuedRaise&)>& matches)
{
    takePosted();
    std::erase_if(m_nextFrame, matches);
    for (Clock& clock : m_clocks) {
        if (std::erase_if(clock.waiting, matches) > 0)
            std::ranges::make_heap(clock.waiting, isDueLater);
    }
    m_due.erase(std::remove_if(m_due.begin() + static_cast<std::ptrdiff_t>(m_delivered), m_due.end(), matches),
                m_due.end());
    const auto matchesBrief = [&](const BriefRaise& brief) { return matches(inFull(brief)); };
    std::erase_if(m_nextBriefs, matchesBrief);
    m_dueBriefs.erase(std::remove_if(m_dueBriefs.end() - std::ssize(dueBriefs()), m_dueBriefs.end(), matchesBrief),
                      m_dueBriefs.end());
}

void Queue::spellOutBriefs()
{
    const auto full = std::ssize(m_nextFrame);
    std::ranges::transform(m_nextBriefs, std::back_inserter(m_nextFrame), inFull);
    m_nextBriefs.clear();
    std::ranges::inplace_merge(m_nextFrame, m_nextFrame.begin() + full, {}, &QueuedRaise::order);
}

void Queue::changeEach(const std::function<void(QueuedRaise&)>& change)
{
    dropCancelled();
    spellOutBriefs();
    std::ranges::for_each(m_nextFrame, change);
    std::ranges::for_each(m_due | std::views::drop(m_delivered), change);
    for (Clock& clock : m_clocks)
        std::ranges::for_each(clock.waiting, change);
}

std::size_t Queue::countOf(const Channel& channel) const
{
    const auto isOf = [&](const QueuedRaise& raise) {
        return raise.channel == &channel && !isCancelled(raise, m_cancellations);
    };
    auto count =
        std::ranges::count_if(m_nextFrame, isOf) + std::ranges::count_if(m_due | std::views::drop(m_delivered), isOf);
    for (const Clock& clock : m_clocks)
        count += std::ranges::count_if(clock.waiting, isOf);
    for (const auto briefs : {std::span(m_nextBriefs), dueBriefs()})
        count += std::ranges::count(briefs, &channel, &BriefRaise::channel);
    return static_cast<std::size_t>(count);
}

bool Queue::isCancelled(const QueuedRaise& raise, const Cancellations& cancellations)
{
    const auto found = cancellations.find({raise.instance, raise.link});
    return found != cancellations.end() && raise.order <= found->second;
}

void Queue::cancel(std::uint32_t instance, std::uint32_t link)
{
    m_cancellations[{instance, link}] = m_queued;
    // A thousand enemies that each restart their own delay share a few passes over the queue.
    if (++m_cancelsSinceDropping > size() / 2)
        dropCancelled();
}

void Queue::dropCancelled()
{
    m_cancelsSinceDropping = 0;
    const Cancellations cancellations = std::exchange(m_cancellations, {});
    dropIf([&](const QueuedRaise& raise) { return isCancelled(raise, cancellations); });
}

void Queue::gatherDue()
{
    const std::size_t inOrder = m_nextFrame.size();
    for (Clock& clock : m_clocks) {
        while (!clock.waiting.empty() && clock.waiting.front().due <= clock.now + tolerance) {
            std::ranges::pop_heap(clock.waiting, isDueLater);
            m_nextFrame.push_back(std::move(clock.waiting.back()));
            clock.waiting.pop_back();
        }
    }
    if (m_nextFrame.size() > inOrder)
        std::ranges::sort(m_nextFrame, {}, &QueuedRaise::order);

    // Dropping the delivered front only once it is most of the list keeps a long backlog from being moved each frame.
    if (m_delivered * 2 >= m_due.size())
        m_due.erase(m_due.begin(), m_due.begin() + static_cast<std::ptrdiff_t>(std::exchange(m_delivered, 0)));
    if (m_due.empty())
        m_due.swap(m_nextFrame);
    std::ranges::move(m_nextFrame, std::back_inserter(m_due));
    m_nextFrame.clear();
    m_dueBriefs.clear();
    m_dueBriefs.swap(m_nextBriefs);
    m_nextDueBrief = m_dueBriefs.data();
}

inline void Queue::deliver(QueuedRaise& raise)
{
    const ObjectState* addressee = raise.life == noRow ? nullptr : m_engine.population.object(raise.envelope.addressee);
    if (addressee && addressee->life != raise.life) {
        const CauseScope scope(m_engine.recorder, raise.cause);
        m_engine.recorder.skip(SkipReason::NewLife, 0, raise.channel->index);
        return;
    }
    const CauseScope scope(m_engine.recorder, raise.cause);
    m_engine.dispatcher.raise(*raise.channel, std::move(raise.payload), raise.envelope);
}

bool Queue::deliverBriefsBefore(std::uint64_t order)
{
    const BriefRaise* const first = m_nextDueBrief;
    Dispatcher& dispatcher = m_engine.dispatcher;
    const CauseScope uncaused(m_engine.recorder, 0);
    while (m_nextDueBrief != std::to_address(m_dueBriefs.end()) && m_nextDueBrief->order < order) {
        const BriefRaise& brief = *m_nextDueBrief++;
        std::visit([&](auto payload) { dispatcher.raise(*brief.channel, payload, fromNobody); }, brief.payload);
    }
    return m_nextDueBrief != first;
}

void Queue::deliverDue()
{
    m_reportedFull = false;
    takePosted();
    m_clocks[0].now += timeScale;
    m_clocks[1].now += 1;
    // What a budget leaves over goes first in the next frame, whatever its order.
    if (frameBudget > 0 || m_delivered < m_due.size())
        spellOutBriefs();
    gatherDue();
    // What is delivered can drop later ones, but never moves this one.
    for (std::size_t left = frameBudget > 0 ? frameBudget : SIZE_MAX; left > 0 && m_delivered < m_due.size();) {
        QueuedRaise& next = m_due[m_delivered];
        if (!dueBriefs().empty() && deliverBriefsBefore(next.order))
            continue;
        ++m_delivered;
        if (m_cancellations.empty() || !isCancelled(next, m_cancellations)) {
            --left;
            deliver(next);
        }
    }
    deliverBriefsBefore(UINT64_MAX);
}

} // namespace cuewire
