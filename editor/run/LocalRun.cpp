#include "editor/run/LocalRun.h"

#include "cuewire/report/TraceTree.h"
#include "cuewire/schema/Literals.h"

namespace cuewire::editor {
namespace {

using Clock = Mailbox::Clock;

Value valueFor(World& world, const Id& id, const Data& literal)
{
    const AssetPtr asset = world.assets().find(id);
    const auto type = asset ? payloadOf(asset->root) : std::nullopt;
    if (!type)
        throw Failure(code::missingEvent, "That is not in the project any more, or has no valid type.");
    auto value = literal.isNull()
                     ? type->zero()
                     : toValue(literal, *type, [&](std::string_view object) { return world.find(object); });
    if (!value)
        throw Failure(code::typeMismatch,
                      std::string(asset->name()) + " now carries " + type->phrase() + ". Give it another value.");
    return std::move(*value);
}

/// The others would start something new inside the open delivery.
bool fitsInsideDelivery(const Request& request)
{
    return std::holds_alternative<Control>(request) || std::holds_alternative<Breakpoints>(request) ||
           std::holds_alternative<LinkQuestion>(request) || std::holds_alternative<SetRequest>(request);
}

template <class T>
void replaceIfChanged(std::shared_ptr<const T>& shared, T now)
{
    if (!shared || *shared != now)
        shared = std::make_shared<const T>(std::move(now));
}

} // namespace

LocalRun::LocalRun(Assets assets, const Registry& registry, AssetPtr scene, bool paused, Breakpoints breakpoints)
{
    m_state.paused = paused;
    m_mailbox.post(
        {.trace = {}, .snapshots = {}, .sounds = {}, .refusals = {}, .answers = {}, .times = {}, .state = m_state});
    m_judge.set(std::move(breakpoints));
    m_thread = std::thread([this, assets = std::move(assets), &registry, scene = std::move(scene)]() mutable {
        play(std::move(assets), registry, *scene);
    });
}

LocalRun::~LocalRun()
{
    m_mailbox.close();
    m_thread.join();
}

void LocalRun::attempt(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::exception& error) {
        m_gathering.refusals.emplace_back(error.what());
    }
}

void LocalRun::play(Assets assets, const Registry& registry, const Asset& scene)
{
    World world(std::move(assets), registry,
                {.onTrace = [this](TraceBatch& batch) { appendBatch(m_gathering.trace, batch); },
                 .tracing = true,
                 .onSound = [this](const SoundCue& cue) { m_gathering.sounds.push_back(cue); }});
    world.setHook([this, &world](const Moment& moment) { return stopIfWanted(world, moment); });
    attempt([&] {
        scene.kind() == Kind::Prefab ? static_cast<void>(world.spawn(scene.path)) : world.loadScene(scene.path);
    });
    report(world);

    const auto step = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(world.stepSeconds()));
    Clock::time_point nextStep = Clock::now() + step;
    while (m_mailbox.await(m_pending, m_state.paused && m_pending.empty() ? std::nullopt : std::optional(nextStep))) {
        while (!m_pending.empty()) {
            Request request = std::move(m_pending.front());
            m_pending.pop_front();
            attempt([&] { carryOut(world, request); });
        }
        if (!m_state.paused && Clock::now() >= nextStep) {
            world.step();
            // A run that falls behind slows down rather than rushing to catch up.
            nextStep = std::max(nextStep + step, Clock::now() - step);
        }
        // Stepping past the last link of a frame ends with that frame.
        m_stopsAtNextLink = m_stopsAtNextLink && !m_state.paused;
        report(world);
    }
}

void LocalRun::carryOut(World& world, Request& request)
{
    if (const auto* question = std::get_if<LinkQuestion>(&request))
        m_gathering.answers.emplace_back(question->link, world.inspector().stateOf(question->link));
    else if (m_over) // The session takes this state as current only once its controls are all counted.
        m_state.controls += std::holds_alternative<Control>(request) ? 1 : 0;
    else if (const auto* control = std::get_if<Control>(&request))
        obey(world, *control);
    else if (const auto* raise = std::get_if<RaiseRequest>(&request))
        world.raise(raise->event, valueFor(world, raise->event, raise->value));
    else if (const auto* set = std::get_if<SetRequest>(&request))
        world.setValue(set->variable, valueFor(world, set->variable, set->value));
    else if (auto* breakpoints = std::get_if<Breakpoints>(&request))
        m_judge.set(std::move(*breakpoints));
    else if (auto* rewire = std::get_if<RewireRequest>(&request))
        world.rewire(std::move(rewire->assets));
    else if (const auto* key = std::get_if<KeyInput>(&request))
        world.key(*key);
    else
        world.pointer(std::get<PointerInput>(request));
}

void LocalRun::obey(World& world, Control control)
{
    ++m_state.controls;
    const bool wasStopped = m_state.halt.has_value();
    if (control != Control::Pause)
        m_state.halt.reset();
    m_stopsAtNextLink = control == Control::StepLink;
    m_state.paused = control != Control::Continue && (control != Control::StepLink || wasStopped);
    m_over = control == Control::End;
    if (control == Control::StepFrame && !wasStopped)
        world.step();
}

bool LocalRun::stopIfWanted(World& world, const Moment& moment)
{
    // Records are handed over between frames, so one endless frame would fill the memory.
    constexpr std::size_t mostRecordsInAFrame = 2'000'000;
    if (!m_over && m_gathering.trace.records.size() > mostRecordsInAFrame) {
        m_gathering.refusals.emplace_back("One frame did more than 2,000,000 things, so the run was ended. Look for an "
                                          "event that raises itself, at once or in the next frame.");
        m_over = m_state.paused = true;
    }
    if (m_over || m_mailbox.isClosed())
        return false;
    // A variable set at a stop is delivered inside it.
    if (m_state.halt || !(m_judge.stopsAt(moment, world) || (m_stopsAtNextLink && moment.wiring)))
        return true;
    m_state.halt = {addressOf(moment), moment.seq};
    m_state.paused = true;
    m_stopsAtNextLink = false;
    serveWhileStopped(world);
    return !m_over;
}

void LocalRun::serveWhileStopped(World& world)
{
    while (m_state.halt) {
        const auto next = std::ranges::find_if(m_pending, fitsInsideDelivery);
        if (next != m_pending.end()) {
            Request request = std::move(*next);
            m_pending.erase(next);
            attempt([&] { carryOut(world, request); });
            continue;
        }
        report(world);
        if (!m_mailbox.await(m_pending, std::nullopt))
            obey(world, Control::End);
    }
}

void LocalRun::takeSnapshot(World& world)
{
    m_lastSnapshot.frame = world.frame();
    m_lastSnapshot.picture = std::make_shared<const Picture>(world.picture());
    const Inspector inspector = world.inspector();
    replaceIfChanged(m_lastSnapshot.variables, inspector.variables());
    // In a large scene, reading every property is kept to a fifth of the time.
    if (const Clock::time_point start = Clock::now(); m_state.paused || start >= m_nextFullSnapshot) {
        replaceIfChanged(m_lastSnapshot.instances, inspector.instances());
        m_gathering.times = inspector.times();
        const Clock::duration cost = Clock::now() - start;
        m_nextFullSnapshot = cost < std::chrono::milliseconds(2) ? start : start + cost * 5;
    }
    m_gathering.snapshots.push_back(m_lastSnapshot);
}

void LocalRun::report(World& world)
{
    if (!m_over)
        takeSnapshot(world);
    world.flushTrace();
    m_state.frame = world.frame();
    m_gathering.state = m_state;
    if (m_over)
        m_gathering.trace = {};
    m_mailbox.post(std::exchange(m_gathering, {}));
}

} // namespace cuewire::editor
