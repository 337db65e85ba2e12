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

void Session::start()
{
    auto staging = m_stager();
    if (!staging)
        return Q_EMIT refused(QString::fromStdString(staging.error().reason));
    m_run.reset();
    m_staging = std::move(*staging);
    m_frame = 0;
    m_unpublished = {};
    m_log = {};
    m_tally = {};
    m_lastValues.clear();
    m_litAt.clear();
    m_speaker = std::make_unique<Speaker>(m_staging.folder);
    m_run = std::make_unique<LocalRun>(m_staging.assets, m_registry, m_staging.scene, m_paused);
    m_frameTimer.start();
    Q_EMIT traceCleared();
    Q_EMIT countsChanged();
    Q_EMIT stateChanged();
}

void Session::stop()
{
    if (!m_run)
        return;
    takeReport();
    publishTrace();
    m_frameTimer.stop();
    m_run.reset();
    m_speaker.reset();
    m_picture.clear();
    m_paused = false;
    Q_EMIT stateChanged();
}

void Session::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) == paused)
        return;
    send(PauseRequest{paused});
    Q_EMIT stateChanged();
}

void Session::step()
{
    setPaused(true);
    send(StepRequest());
}

void Session::raise(const Id& event, const Data& value)
{
    if (!m_run)
        start();
    send(RaiseRequest{event, value});
}

void Session::send(Request request)
{
    if (m_run)
        m_run->send(std::move(request));
}

void Session::toggleBreakpoint(const Address& address)
{
    if (m_breakpoints.erase(address) == 0)
        m_breakpoints.insert(address);
    Q_EMIT breakpointsChanged();
}

void Session::takeReport()
{
    Report report = m_run->takeReport();
    m_frame = report.frame;
    for (const SoundCue& cue : report.sounds)
        m_speaker->play(cue);
    appendBatch(m_unpublished, report.trace);
    if (m_clock.elapsed() - m_publishedAt >= publishMilliseconds)
        publishTrace();
    if (report.picture)
        m_picture = std::move(*report.picture);
    if (report.picture || !m_litAt.empty())
        Q_EMIT pictureChanged();
    std::erase_if(m_litAt, [this](const auto& lit) { return m_clock.elapsed() - lit.second > glowMilliseconds; });
    for (const std::string& reason : report.refusals)
        Q_EMIT refused(QString::fromStdString(reason));
}

void Session::publishTrace()
{
    if (m_unpublished.records.empty() && m_unpublished.newInstances.empty())
        return;
    m_publishedAt = m_clock.elapsed();
    m_tally.add(m_unpublished);
    const Seq first = m_unpublished.firstSeq;
    const bool hasRecords = !m_unpublished.records.empty();
    m_log.add(std::exchange(m_unpublished, {}));
    if (hasRecords)
        noteActivity(m_log.at(first).tree->batch());
    Q_EMIT traceGrew();
    Q_EMIT countsChanged();
}

void Session::noteActivity(const TraceBatch& batch)
{
    constexpr std::size_t mostLit = 2000;
    std::set<std::uint32_t> channelsSeen;
    for (const Record& record : batch.records | std::views::reverse) {
        const Wiring* wiring = m_log.legend().wiring(record.instance);
        if (record.kind == Record::Kind::Raise && channelsSeen.insert(record.row).second) {
            m_lastValues[m_log.legend().channel(record.row).id] = batch.valuesOf(record)[0];
        } else if (record.kind == Record::Kind::Invoke && wiring && m_litAt.size() < mostLit) {
            const LinkRow& link = wiring->links[record.row];
            const std::uint32_t object =
                link.aim.at == Aim::At::Component ? wiring->components[link.aim.row].object : link.object;
            m_litAt[{record.instance, object}] = m_publishedAt;
        }
    }
}

QString Session::lastValueOf(std::string_view assetId) const
{
    const auto found = m_lastValues.find(assetId);
    if (found == m_lastValues.end())
        return {};
    return QString::fromStdString(
        toQuotedText(found->second, [this](ObjectRef object) { return m_log.legend().nameOf(object); }));
}

double Session::glowOf(ObjectRef object) const
{
    const auto lit = m_litAt.find(object);
    return lit == m_litAt.end()
               ? 0
               : std::max(0.0, 1 - static_cast<double>(m_clock.elapsed() - lit->second) / glowMilliseconds);
}

} // namespace cuewire::editor
