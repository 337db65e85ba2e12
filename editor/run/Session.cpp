#include "editor/run/Session.h"

#include "editor/run/LocalRun.h"
#include "editor/run/Speaker.h"

namespace cuewire::editor {
namespace {

constexpr qint64 glowMilliseconds = 700;
constexpr qint64 publishMilliseconds = 100;

} // namespace

Session::Session(const Registry& registry, Stager stager) : m_registry(registry), m_stager(std::move(stager))
{
    m_clock.start();
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    m_frameTimer.setInterval(16);
    connect(&m_frameTimer, &QTimer::timeout, this, &Session::takeReport);
}

Session::~Session() = default;

void Session::forgetRun()
{
    m_run.reset();
    m_frameTimer.stop();
    m_controlsSent = m_unanswered = 0;
    m_present = {};
    m_past.reset();
    m_history = History();
    m_unpublished = {};
    m_log = {};
    m_tally = {};
    m_inputs.emplace();
    m_times.clear();
    m_litAt.clear();
}

void Session::start()
{
    if (isAttached())
        return Q_EMIT gameRestartAsked();
    // Following a cause may have opened a prefab, which is not what a restart should play.
    const bool restarts = m_playing && m_staging.assets.find(m_staging.scene->id()) == m_staging.scene;
    auto staging = restarts ? Result<Staging>(m_staging) : m_stager();
    if (!staging)
        return Q_EMIT refused(QString::fromStdString(staging.error().reason));
    forgetRun();
    m_staging = std::move(*staging);
    // A restart from a breakpoint is meant to run up to it again.
    m_paused = m_paused && !m_halt;
    m_speaker = std::make_unique<Speaker>(m_staging.folder);
    begin(std::make_unique<LocalRun>(m_staging.assets, m_registry, m_staging.scene, m_paused, m_breakpoints));
}

void Session::attach(std::unique_ptr<Run> game, Staging project)
{
    stop();
    forgetRun();
    m_staging = std::move(project);
    // The game's own code gives it more than the editor sees.
    m_inputs.reset();
    begin(std::move(game));
    // These may have been edited while the game was attaching.
    send(RewireRequest{m_staging.assets});
    send(m_breakpoints);
    takeReport();
}

void Session::begin(std::unique_ptr<Run> run)
{
    m_halt.reset();
    m_playing = true;
    m_run = std::move(run);
    m_frameTimer.start();
    Q_EMIT traceCleared();
    Q_EMIT countsChanged();
    Q_EMIT breakpointsChanged();
    Q_EMIT stateChanged();
}

void Session::stop()
{
    if (!m_playing)
        return;
    takeReport();
    publish();
    send(Control::End);
    m_playing = m_paused = false;
    m_speaker.reset();
    showCodeListeners({});
    m_litAt.clear();
    leavePast();
    m_tally.setStop(0);
    if (std::exchange(m_halt, {}))
        Q_EMIT breakpointsChanged();
    Q_EMIT stateChanged();
}

void Session::showSavedTrace(TraceBatch batch)
{
    stop();
    forgetRun();
    Q_EMIT traceCleared();
    m_log.add(std::move(batch));
    Q_EMIT traceGrew();
    Q_EMIT countsChanged();
    Q_EMIT stateChanged();
}

void Session::control(Control control, bool paused)
{
    if (control != Control::Pause)
        leavePast();
    m_controlsSent += m_playing ? 1 : 0;
    send(control);
    showState(paused, control == Control::Pause ? m_halt : std::nullopt);
}

void Session::showState(bool paused, const std::optional<Halt>& halt)
{
    const bool moved = m_halt != halt;
    m_halt = halt;
    m_tally.setStop(halt ? halt->seq : 0);
    if (std::exchange(m_paused, paused) != paused || moved)
        Q_EMIT stateChanged();
    if (moved) {
        Q_EMIT breakpointsChanged();
        Q_EMIT countsChanged();
    }
}

void Session::setPaused(bool paused)
{
    if (paused != m_paused)
        control(paused ? Control::Pause : Control::Continue, paused);
}

void Session::step()
{
    control(Control::StepFrame, true);
}

void Session::stepLink()
{
    control(Control::StepLink, m_halt.has_value());
}

void Session::raise(const Id& event, const Data& value)
{
    if (!m_playing)
        start();
    leavePast();
    send(RaiseRequest{event, value});
}

void Session::fire(FireRequest request)
{
    if (!m_playing)
        start();
    leavePast();
    send(std::move(request));
}

void Session::setVariable(const Id& variable, const Data& value)
{
    leavePast();
    send(SetRequest{variable, value});
}

void Session::rewire(const Assets& assets)
{
    if (!m_playing)
        return;
    m_staging.assets = assets;
    if (AssetPtr scene = m_staging.scene ? assets.find(m_staging.scene->id()) : nullptr)
        m_staging.scene = std::move(scene);
    send(RewireRequest{assets});
}

void Session::send(Request request)
{
    if (m_playing)
        m_run->send(std::move(request));
}

void Session::toggleBreakpoint(const Address& address)
{
    Breakpoints changed = m_breakpoints;
    if (changed.erase(address) == 0)
        changed[address] = {};
    setBreakpoints(std::move(changed));
}

void Session::setBreakpoints(Breakpoints breakpoints)
{
    m_breakpoints = std::move(breakpoints);
    send(m_breakpoints);
    Q_EMIT breakpointsChanged();
}

bool Session::askAbout(const Address& link)
{
    if (!m_run || !m_run->canAnswer())
        return false;
    ++m_unanswered;
    m_run->send(LinkQuestion{link});
    if (!m_frameTimer.isActive())
        m_frameTimer.start();
    return true;
}

void Session::takeReport()
{
    Report report = m_run->takeReport();
    if (m_playing) {
        if (report.census) {
            m_log.join(*report.census);
            m_tally.join(*report.census);
        }
        if (report.codeListeners && isAttached())
            m_newCodeListeners = std::move(report.codeListeners);
        for (const SoundCue& cue : report.sounds)
            m_speaker->play(cue);
        appendBatch(m_unpublished, report.trace);
        if (!report.times.empty())
            m_times = std::move(report.times);
        takeSnapshots(report.snapshots);
        takeInputs(report.inputs);
        const bool isCurrent = report.state.controls == m_controlsSent;
        // A busy run's trace is taken in small bites, so that the window never waits long.
        constexpr std::size_t largestBite = 20'000;
        if (report.state.paused || !report.answers.empty() || m_unpublished.records.size() > largestBite ||
            m_clock.elapsed() - m_publishedAt >= publishMilliseconds)
            publish();
        if (isCurrent)
            showState(report.state.paused, report.state.halt);
    }
    m_unanswered -= m_run->canAnswer() ? std::min(m_unanswered, report.answers.size()) : m_unanswered;
    if (!m_playing && m_unanswered == 0)
        m_frameTimer.stop();
    for (const auto& [link, state] : report.answers)
        Q_EMIT answered(link, state);
    for (const std::string& reason : report.refusals)
        Q_EMIT refused(QString::fromStdString(reason));
}

void Session::takeSnapshots(std::vector<Snapshot>& snapshots)
{
    if (!snapshots.empty()) {
        const Snapshot& latest = snapshots.back();
        m_hasNewValues =
            m_hasNewValues || latest.variables != m_present.variables || latest.instances != m_present.instances;
        m_present = latest;
    }
    for (Snapshot& snapshot : snapshots)
        m_history.add(std::move(snapshot));
    if (!snapshots.empty() || !m_litAt.empty())
        Q_EMIT pictureChanged();
    std::erase_if(m_litAt, [this](const auto& lit) { return m_clock.elapsed() - lit.second > glowMilliseconds; });
}

void Session::takeInputs(GivenInputs& inputs)
{
    constexpr std::size_t mostKept = 200'000;
    if (m_inputs && m_inputs->size() + inputs.size() <= mostKept)
        std::ranges::move(inputs, std::back_inserter(*m_inputs));
    else
        m_inputs.reset();
}

void Session::showCodeListeners(std::vector<CodeListenerState> listeners)
{
    m_newCodeListeners.reset();
    if (std::exchange(m_codeListeners, std::move(listeners)) != m_codeListeners)
        Q_EMIT codeListenersChanged();
}

void Session::publish()
{
    if (m_newCodeListeners)
        showCodeListeners(std::move(*m_newCodeListeners));
    if (m_unpublished.isEmpty() && !m_hasNewValues)
        return;
    m_publishedAt = m_clock.elapsed();
    if (!m_unpublished.isEmpty()) {
        const Seq first = m_log.end();
        m_tally.add(m_unpublished);
        m_log.add(std::exchange(m_unpublished, {}));
        if (m_log.end() > std::max(first, m_log.first())) {
            m_history.mark(m_log.at(m_log.end() - 1).tree->batch(), m_log.legend());
            lightUp(first);
        }
        Q_EMIT traceGrew();
        Q_EMIT countsChanged();
    }
    if (std::exchange(m_hasNewValues, false))
        Q_EMIT valuesChanged();
}

void Session::lightUp(Seq first)
{
    constexpr std::size_t mostLit = 2000;
    const TraceBatch& batch = m_log.at(m_log.end() - 1).tree->batch();
    for (const Record& record : std::span(batch.records).last(std::min<std::size_t>(m_log.end() - first, mostLit))) {
        const Wiring* wiring = record.kind == Record::Kind::Invoke ? m_log.legend().wiring(record.instance) : nullptr;
        if (!wiring)
            continue;
        const LinkRow& link = wiring->links[record.row];
        m_litAt[{record.instance, link.aim.at == Aim::At::Component ? wiring->components[link.aim.row].object
                                                                    : link.object}] = m_publishedAt;
    }
}

void Session::lookAt(std::uint32_t frame)
{
    if (!m_playing || m_history.snapshots().empty())
        return;
    setPaused(true);
    if (frame >= m_present.frame)
        return leavePast();
    m_past = m_history.snapshots()[m_history.placeOf(frame)];
    Q_EMIT pictureChanged();
    Q_EMIT valuesChanged();
    Q_EMIT lookedElsewhere();
}

void Session::leavePast()
{
    if (!std::exchange(m_past, {}))
        return;
    Q_EMIT pictureChanged();
    Q_EMIT valuesChanged();
    Q_EMIT lookedElsewhere();
}

const Picture& Session::picture() const
{
    static const Picture none;
    return m_playing && shown().picture ? *shown().picture : none;
}

QString Session::textOf(const Value& value) const
{
    return QString::fromStdString(
        toQuotedText(value, [this](ObjectRef object) { return m_log.legend().nameOf(object); }));
}

QString Session::lastValueOf(std::string_view assetId) const
{
    if (const Value* variable = shown().variable(assetId))
        return textOf(*variable);
    const KeptRecord& last = m_tally.eventCountOf(assetId).lastRaise;
    return last.values.empty() ? QString() : textOf(last.values[0]);
}

double Session::secondsIn(std::string_view assetId) const
{
    const auto found =
        std::ranges::lower_bound(m_times, assetId, {}, [](const EventTime& each) { return std::string_view(each.id); });
    return found != m_times.end() && found->id == assetId ? found->seconds : 0;
}

double Session::glowOf(ObjectRef object) const
{
    const auto lit = m_past ? m_litAt.end() : m_litAt.find(object);
    return lit == m_litAt.end()
               ? 0
               : std::max(0.0, 1 - static_cast<double>(m_clock.elapsed() - lit->second) / glowMilliseconds);
}

} // namespace cuewire::editor
