#include "editor/run/LocalRun.h"

#include "cuewire/report/TraceTree.h"
#include "cuewire/schema/Literals.h"

namespace cuewire::editor {
namespace {

using Clock = std::chrono::steady_clock;

/// Past this, the run waits for the window to catch up.
constexpr std::size_t mostUntakenRecords = 500'000;

void raiseFromOutside(World& world, const Assets& assets, const RaiseRequest& request)
{
    const AssetPtr event = assets.find(request.event);
    const auto type = event ? payloadOf(event->root) : std::nullopt;
    if (!type)
        throw Failure(code::missingEvent, "This run does not have that event. Restart it to take in your changes.");
    const auto payload = toValue(request.value, *type, [&](std::string_view id) { return world.find(id); });
    world.raise(request.event, payload.value_or(type->zero()));
}

} // namespace

LocalRun::LocalRun(Assets assets, const Registry& registry, AssetPtr scene, bool paused)
    : m_paused(paused), m_thread([this, assets = std::move(assets), &registry, scene = std::move(scene)]() mutable {
          play(std::move(assets), registry, *scene);
      })
{
}

LocalRun::~LocalRun()
{
    {
        const std::lock_guard lock(m_lock);
        m_ending = true;
    }
    m_wake.notify_one();
    m_thread.join();
}

void LocalRun::send(Request request)
{
    {
        const std::lock_guard lock(m_lock);
        m_requests.push_back(std::move(request));
    }
    m_wake.notify_one();
}

Report LocalRun::takeReport()
{
    const std::lock_guard lock(m_lock);
    Report taken = std::exchange(m_report, {});
    m_report.frame = taken.frame;
    m_wake.notify_one();
    return taken;
}

std::optional<std::vector<Request>> LocalRun::awaitRequests(Clock::time_point until)
{
    std::unique_lock lock(m_lock);
    m_wake.wait(lock, [this] { return m_ending || m_report.trace.records.size() < mostUntakenRecords; });
    m_wake.wait_until(lock, until, [this] { return m_ending || !m_requests.empty(); });
    return m_ending ? std::nullopt : std::optional(std::exchange(m_requests, {}));
}

void LocalRun::play(Assets assets, const Registry& registry, const Asset& scene)
{
    World world(assets, registry,
                {.onTrace = [this](TraceBatch& batch) { appendBatch(m_gathering.trace, batch); },
                 .tracing = true,
                 .onSound = [this](const SoundCue& cue) { m_gathering.sounds.push_back(cue); }});
    const auto attempt = [&](const std::function<void()>& work) {
        try {
            work();
        } catch (const std::exception& error) {
            m_gathering.refusals.emplace_back(error.what());
        }
    };
    attempt([&] {
        scene.kind() == Kind::Prefab ? static_cast<void>(world.spawn(scene.path)) : world.loadScene(scene.path);
    });
    report(world);

    const auto step = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(world.stepSeconds()));
    Clock::time_point nextStep = Clock::now() + step;
    while (const auto requests = awaitRequests(nextStep)) {
        for (const Request& request : *requests)
            attempt([&] { carryOut(world, assets, request); });
        const bool isTime = Clock::now() >= nextStep;
        if (isTime && !m_paused)
            world.step();
        // A run that falls behind slows down rather than rushing to catch up.
        if (isTime)
            nextStep = std::max(nextStep + step, Clock::now() - step);
        if (!requests->empty() || (isTime && !m_paused))
            report(world);
    }
}

void LocalRun::carryOut(World& world, const Assets& assets, const Request& request)
{
    if (const auto* raise = std::get_if<RaiseRequest>(&request))
        raiseFromOutside(world, assets, *raise);
    else if (const auto* pause = std::get_if<PauseRequest>(&request))
        m_paused = pause->paused;
    else if (const auto* key = std::get_if<KeyInput>(&request))
        world.key(*key);
    else if (const auto* pointer = std::get_if<PointerInput>(&request))
        world.pointer(*pointer);
    else
        world.step();
}

void LocalRun::report(World& world)
{
    Picture picture = world.picture();
    world.flushTrace();
    Report news = std::exchange(m_gathering, {});
    const std::lock_guard lock(m_lock);
    appendBatch(m_report.trace, news.trace);
    std::ranges::move(news.sounds, std::back_inserter(m_report.sounds));
    std::ranges::move(news.refusals, std::back_inserter(m_report.refusals));
    m_report.picture = std::move(picture);
    m_report.frame = world.frame();
}

} // namespace cuewire::editor
