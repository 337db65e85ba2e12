#include "editor/commands/ScenarioRuns.h"

#include "editor/ui/Strings.h"

namespace cuewire::editor {

ScenarioRuns& ScenarioRuns::of(Document& document)
{
    auto* runs = document.findChild<ScenarioRuns*>(QString(), Qt::FindDirectChildrenOnly);
    return runs ? *runs : *new ScenarioRuns(document);
}

ScenarioRuns::ScenarioRuns(Document& document) : QObject(&document), m_document(document)
{
    connect(&document, &Document::changed, this, [this] {
        m_wiringStamp.reset();
        Q_EMIT changed();
    });
}

ScenarioRuns::~ScenarioRuns()
{
    m_cancelled = true;
    if (m_thread.joinable())
        m_thread.join();
}

std::vector<AssetPtr> ScenarioRuns::scenarios() const
{
    return scenariosIn(m_document.assets());
}

std::size_t ScenarioRuns::wiringStamp() const
{
    if (!m_wiringStamp) {
        m_wiringStamp = 0;
        for (const AssetPtr& asset : m_document.assets().all())
            *m_wiringStamp += asset->kind() == Kind::Scenario ? 0 : qHash(asset->revision);
    }
    return *m_wiringStamp;
}

std::string ScenarioRuns::keyOf(const Asset& scenario) const
{
    return m_document.assets().find(scenario.id()) ? scenario.id() : '/' + scenario.path;
}

void ScenarioRuns::post(std::uint64_t job, std::function<void()> news)
{
    const auto deliver = [this, job, news = std::move(news)] {
        if (job == m_job)
            news();
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
}

void ScenarioRuns::inBackground(std::function<std::function<void()>(const TestBed&)> work)
{
    cancel();
    TestBed bed = testBedFor(m_document.project(), m_document.registry());
    bed.cancelled = &m_cancelled;
    m_cancelled = false;
    m_thread = std::thread([this, job = m_job, bed = std::move(bed), work = std::move(work)] {
        std::function<void()> then;
        try {
            then = work(bed);
        } catch (const std::exception& error) {
            then = [this, reason = qs(error.what())] { Q_EMIT m_document.refused(reason); };
        }
        post(job, [this, then] {
            finish();
            if (then)
                then();
        });
    });
    Q_EMIT changed();
}

void ScenarioRuns::run(const std::vector<AssetPtr>& scenarios)
{
    cancel();
    std::vector<std::pair<std::string, Scenario>> read;
    read.reserve(scenarios.size());
    for (const AssetPtr& scenario : scenarios) {
        read.emplace_back(keyOf(*scenario), readScenario(m_document.project(), scenario));
        m_waiting.insert(scenario->path);
    }
    inBackground([this, job = m_job, stamp = wiringStamp(), read = std::move(read)](const TestBed& bed) {
        for (const auto& each : read) {
            if (m_cancelled)
                break;
            post(job, [this, key = each.first, kept = Kept{runScenario(bed, each.second), stamp}] {
                m_waiting.erase(kept.result.scenario->path);
                m_results[key] = kept;
                Q_EMIT changed();
            });
        }
        return nullptr;
    });
}

void ScenarioRuns::cancel()
{
    if (!isBusy())
        return;
    m_cancelled = true;
    ++m_job;
    finish();
}

void ScenarioRuns::finish()
{
    m_thread.join();
    m_waiting.clear();
    m_reached.clear();
    for (const AssetPtr& scenario : scenarios()) {
        if (const TestResult* result = resultOf(*scenario))
            m_reached.insert(result->reached.begin(), result->reached.end());
    }
    Q_EMIT changed();
    if (m_showsCoverage)
        Q_EMIT coverageChanged();
}

const TestResult* ScenarioRuns::resultOf(const Asset& scenario) const
{
    const auto kept = m_results.find(keyOf(scenario));
    return kept == m_results.end() ? nullptr : &kept->second.result;
}

bool ScenarioRuns::isOutdated(const Asset& scenario) const
{
    const auto kept = m_results.find(keyOf(scenario));
    return kept == m_results.end() || kept->second.wiringStamp != wiringStamp() ||
           kept->second.result.scenario->revision != scenario.revision;
}

void ScenarioRuns::setShowsCoverage(bool shows)
{
    m_showsCoverage = shows;
    const std::vector<AssetPtr> all = scenarios();
    if (shows && (all.empty() || std::ranges::any_of(all, [this](const AssetPtr& each) { return isOutdated(*each); })))
        run(all);
    Q_EMIT changed();
    Q_EMIT coverageChanged();
}

std::optional<Tone> ScenarioRuns::coverageTone(std::span<const Address> links) const
{
    const Entry* first = reached() && !links.empty() ? m_document.project().entry(links[0]) : nullptr;
    if (!first || (first->kind != Kind::Link && first->kind != Kind::Transition) || !first->flag(Key::Enabled))
        return std::nullopt;
    const bool isReached = std::ranges::any_of(links, [this](const Address& link) { return m_reached.contains(link); });
    return isReached ? Tone::Good : Tone::Warning;
}

void ScenarioRuns::chooseStep(std::size_t step)
{
    m_chosenStep = step;
    Q_EMIT stepChosen();
}

} // namespace cuewire::editor
