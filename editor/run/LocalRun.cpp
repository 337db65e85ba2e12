#include "editor/run/LocalRun.h"

#include "cuewire/debug/Debugger.h"
#include "cuewire/report/TraceTree.h"
#include "cuewire/runtime/World.h"

namespace cuewire::editor {
namespace {

/// Records are handed over between frames, so one endless frame would fill the memory.
void endIfEndless(Debugger& debugger, const Report& news)
{
    constexpr std::size_t mostRecordsInAFrame = 2'000'000;
    if (news.trace.records.size() > mostRecordsInAFrame)
        debugger.end("One frame did more than 2,000,000 things, so the run was ended. Look for an event that raises "
                     "itself, at once or in the next frame.");
}

void keepTime(World& world, Debugger& debugger, Mailbox& mailbox)
{
    using Clock = Mailbox::Clock;
    const auto step = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(world.stepSeconds()));
    Clock::time_point nextStep = Clock::now() + step;
    std::deque<Request>& pending = debugger.pending();
    while (mailbox.await(pending, debugger.isPaused() && pending.empty() ? std::nullopt : std::optional(nextStep))) {
        debugger.serve();
        if (!debugger.isPaused() && Clock::now() >= nextStep) {
            world.step();
            // A run that falls behind slows down rather than rushing to catch up.
            nextStep = std::max(nextStep + step, Clock::now() - step);
        }
        debugger.finishFrame();
        debugger.report();
    }
}

} // namespace

LocalRun::LocalRun(Assets assets, const Registry& registry, AssetPtr scene, bool paused, Breakpoints breakpoints)
{
    Report first;
    first.state.paused = paused;
    m_mailbox.post(std::move(first));
    m_thread = std::thread([this, assets = std::move(assets), &registry, scene = std::move(scene), paused,
                            breakpoints = std::move(breakpoints)]() mutable {
        play(std::move(assets), registry, *scene, paused, std::move(breakpoints));
    });
}

LocalRun::~LocalRun()
{
    m_mailbox.close();
    m_thread.join();
}

void LocalRun::play(Assets assets, const Registry& registry, const Asset& scene, bool paused, Breakpoints breakpoints)
{
    // The world records from its first moment to its last, so this outlasts it.
    Report news;
    World world(std::move(assets), registry,
                {.onTrace = [&](TraceBatch& batch) { appendBatch(news.trace, batch); },
                 .tracing = true,
                 .onSound = [&](const SoundCue& cue) { news.sounds.push_back(cue); }});
    Debugger debugger(world, news,
                      {.post = [this](Report report) { m_mailbox.post(std::move(report)); },
                       .await = [this](std::deque<Request>& more) { return m_mailbox.await(more, std::nullopt); }},
                      paused);
    world.setHook([&](const Moment& moment) {
        endIfEndless(debugger, news);
        return !m_mailbox.isClosed() && debugger.stopIfWanted(moment);
    });
    debugger.pending().emplace_back(std::move(breakpoints));
    debugger.serve();
    debugger.attempt([&] {
        scene.kind() == Kind::Prefab ? static_cast<void>(world.spawn(scene.path)) : world.loadScene(scene.path);
    });
    debugger.report();
    keepTime(world, debugger, m_mailbox);
    world.setHook({});
}

} // namespace cuewire::editor
