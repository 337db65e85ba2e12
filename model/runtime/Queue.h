#pragma once

#include "cuewire/runtime/BriefRaise.h"
#include "cuewire/runtime/Channel.h"

#include <array>
#include <cmath>
#include <map>
#include <mutex>

namespace cuewire {

struct Engine;

struct QueuedRaise : PendingRaise {
    /// The link that queued it, for cancelling.
    std::uint32_t instance = 0;
    std::uint32_t link = noRow;
    /// The scene whose unloading drops it; null for one that outlives its scene.
    const Asset* scene = nullptr;
    /// Set for a raise to `self`: the addressee's life when it was queued.
    std::uint32_t life = noRow;
    std::uint64_t order = 0;
    /// On its clock, in steps.
    double due = 0;
};

/// Throws a Failure unless the seconds are zero or more.
double checkedDelay(double seconds);

/// Raises that wait for a later frame, and the clocks that they wait on (rule 7).
class Queue {
public:
    static constexpr std::size_t mostQueued = 1'000'000;

    explicit Queue(Engine& engine);

    void addForNextFrame(QueuedRaise&& raise);
    template <BriefPayload Payload>
    void addBroadcast(Channel& channel, Payload payload)
    {
        if (m_queued < m_roomUntil && m_cause == 0) [[likely]]
            m_nextBriefs.emplace_back(channel, ++m_queued, payload);
        else
            addWithCare(channel, payload);
    }
    void addDelayed(QueuedRaise&& raise, double seconds, bool unscaled);
    /// The only call that another thread may make.
    void post(Channel& channel, Value payload);
    void dropIf(const std::function<bool(const QueuedRaise&)>& matches);
    /// `change` must leave the order and the time as they are. Only between steps.
    void changeEach(const std::function<void(QueuedRaise&)>& change);
    std::size_t countOf(const Channel& channel) const;
    /// Drops what one link has queued so far, at a cost that does not grow with the queue.
    void cancel(std::uint32_t instance, std::uint32_t link);
    /// Records `queue-full` if there is no room for one more, beside so many that wait elsewhere.
    bool hasRoom(std::size_t elsewhere = 0);
    std::size_t size() const;
    /// Whether one is addressed to an object of that instance.
    bool hasRaiseFor(std::uint32_t instance) const;

    // For saved games.
    enum class Wait : std::uint8_t { OverBudget, NextFrame, Scaled, Unscaled };
    static constexpr std::array<std::string_view, 4> waitNames{"overBudget", "nextFrame", "scaled", "unscaled"};
    /// In the order queued, but with those that are over budget last. They hold until the queue changes.
    std::vector<std::pair<const QueuedRaise*, Wait>> contents();
    /// After all that are queued.
    void putBack(QueuedRaise&& raise, Wait wait);
    void setClocks(double scaled, double unscaled);

    /// Moves the clocks on by one step and delivers what is due.
    void deliverDue();

    /// In steps, on the scaled or the unscaled clock.
    double now(bool unscaled) const { return m_clocks[unscaled ? 1 : 0].now; }
    /// Rounded up to whole steps, and never before the clock has moved.
    double dueAfter(double seconds, bool unscaled) const;
    bool isDue(double due, bool unscaled) const { return due <= now(unscaled) + tolerance && std::isfinite(due); }

    double stepSeconds() const { return 1 / m_stepsPerSecond; }
    double timeScale = 1;
    /// The most queued raises that one frame delivers; 0 for all.
    std::size_t frameBudget = 0;

private:
    /// In steps. It absorbs rounding, so that 0.1 s is 6 steps and not 7.
    static constexpr double tolerance = 1e-6;

    struct Clock {
        double now = 0;
        /// A heap with the earliest first.
        std::vector<QueuedRaise> waiting;
    };

    /// By instance and link: the order up to which its raises are cancelled.
    using Cancellations = std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint64_t>;

    static bool isCancelled(const QueuedRaise& raise, const Cancellations& cancellations);
    void addWithCare(Channel& channel, BriefRaise::Payload payload);
    void dropCancelled();
    void takePosted();
    void gatherDue();
    void deliver(QueuedRaise& raise);
    /// Makes the next frame's brief raises into full ones, in their places.
    void spellOutBriefs();
    std::span<const BriefRaise> dueBriefs() const { return {m_nextDueBrief, std::to_address(m_dueBriefs.end())}; }
    /// False if there are none.
    bool deliverBriefsBefore(std::uint64_t order);

    Engine& m_engine;
    const Seq& m_cause;
    double m_stepsPerSecond;
    std::uint64_t m_queued = 0;
    /// There is room at least until so many have been queued.
    std::uint64_t m_roomUntil = 0;
    bool m_reportedFull = false;
    std::vector<QueuedRaise> m_nextFrame;
    /// Scaled, then unscaled.
    std::array<Clock, 2> m_clocks;
    /// Delivered up to m_delivered; the rest is what the budget carries over.
    std::vector<QueuedRaise> m_due;
    std::size_t m_delivered = 0;
    /// These take turns with the full raises, by order. The due ones never outlast their step.
    std::vector<BriefRaise> m_nextBriefs;
    std::vector<BriefRaise> m_dueBriefs;
    const BriefRaise* m_nextDueBrief = nullptr;
    Cancellations m_cancellations;
    std::size_t m_cancelsSinceDropping = 0;

    std::mutex m_postLock;
    std::vector<PendingRaise> m_posted;
    std::size_t m_refusedPosts = 0;
};

} // namespace cuewire
