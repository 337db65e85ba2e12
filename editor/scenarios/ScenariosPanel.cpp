#include "editor/scenarios/ScenariosPanel.h"

#include "cuewire/scenario/StepWords.h"
#include "editor/scenarios/SavingPlay.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {

ScenariosPanel::ScenariosPanel(Document& document, Session& session, Reveal reveal)
    : m_document(document), m_session(session), m_runs(ScenarioRuns::of(document)), m_reveal(std::move(reveal)),
      m_tools(new Box(QBoxLayout::LeftToRight)), m_list(new RowTable), m_model(new LookModel(this)),
      m_outcome(new OutcomePane(document, m_reveal)), m_unreachedList(new RowTable),
      m_unreachedModel(new LookModel(this))
{
    m_list->setObjectName("scenario-list");
    m_list->setModel(m_model);
    m_list->setHint(
        tr("A scenario replays what you did and checks that the same links fire. Press Play, try something, "
           "then choose Save Play."));
    m_list->onChoose([this](int row) { choose(row); });
    m_unreachedList->setObjectName("unreached");
    m_unreachedList->setModel(m_unreachedModel);
    m_unreachedList->setHint(tr("Your scenarios reach every link and transition."));
    m_unreachedList->onChoose([this](int row) {
        if (m_coverage)
            m_reveal(m_coverage->unreached[row].address());
    });
    auto* body = new Box(QBoxLayout::LeftToRight);
    body->boxLayout().addWidget(m_list, 3);
    body->boxLayout().addWidget(m_outcome, 5);
    body->boxLayout().addWidget(m_unreachedList, 5);
    body->setFocusProxy(m_list);
    layOutPanel(*this, {m_tools}, *body);

    // Later, so that no button is declared again inside its own handler.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &ScenariosPanel::refresh);
    connect(&m_runs, &ScenarioRuns::changed, &m_soon, qOverload<>(&QTimer::start));
    connect(&document, &Document::selectionChanged, this, &ScenariosPanel::followSelection);
    refresh();
}

void ScenariosPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ScenariosPanel::runAll()
{
    commitTyping();
    m_seeksFailure = true;
    m_runs.run(m_runs.scenarios());
}

void ScenariosPanel::savePlay()
{
    auto* button = m_tools->findChild<QWidget*>("save-play");
    savePlayAsScenario(m_document, m_session, button ? *button : *this);
}

RowLook ScenariosPanel::lookOf(int row) const
{
    if (m_coverage && row == std::ssize(m_scenarios))
        return {.text = tr("Not reached"),
                .glyph = {"link", m_coverage->unreached.empty() ? Tone::Good : Tone::Warning},
                .detail = tr("%L1 of %L2").arg(m_coverage->unreached.size()).arg(m_coverage->total),
                .tip = qs(m_coverage->summary())};
    const Asset& scenario = *m_scenarios[row];
    RowLook look{.text = qs(scenario.name()), .glyph = glyphFor(scenario), .tip = qs(scenario.root.text(Key::Note))};
    const TestResult* result = m_runs.resultOf(scenario);
    if (m_runs.isWaiting(scenario)) {
        look.detail = tr("running");
    } else if (result) {
        const Tone tone = result->passed() ? Tone::Good : Tone::Bad;
        look.detailTone = m_runs.isOutdated(scenario) ? Tone::Muted : tone;
        look.glyph = {result->passed() ? "check" : "error", look.detailTone};
        look.detail = result->passed() ? tr("passed") : tr("failed");
    }
    return look;
}

void ScenariosPanel::choose(int row)
{
    m_listsUnreached = row == std::ssize(m_scenarios);
    if (!m_listsUnreached) {
        m_current = m_scenarios[row]->path;
        m_document.selectFile(m_current);
    }
    m_soon.start();
}

void ScenariosPanel::followSelection()
{
    if (const AssetPtr asset = m_document.selectedAsset(); asset && asset->kind() == Kind::Scenario) {
        m_current = asset->path;
        m_listsUnreached = false;
        m_soon.start();
    }
}

void ScenariosPanel::declareTools(Box& box)
{
    using Style = FlatButton::Style;
    const bool isBusy = m_runs.isBusy();
    box.button("run-all", Style::Framed, isBusy ? tr("Cancel") : tr("Run All"),
               isBusy ? Glyph{"stop", Tone::Bad} : Glyph{"play", Tone::Good})
        .setTip(isBusy ? QString() : tr("Run every scenario (Ctrl+T)"))
        .onClick([this] { m_runs.isBusy() ? m_runs.cancel() : runAll(); })
        .setEnabled(isBusy || !m_scenarios.empty());
    box.button("run-one", Style::Quiet, tr("Run"), {"play"})
        .setTip(tr("Run the chosen scenario"))
        .onClick([this] {
            commitTyping();
            if (const AssetPtr scenario = current())
                m_runs.run({scenario});
        })
        .setEnabled(current() != nullptr);
    box.button("save-play", Style::Quiet, tr("Save Play"), {"save"})
        .setTip(tr("Save what was just played as a scenario (Ctrl+Shift+T)"))
        .onClick([this] { savePlay(); });
    FlatButton& create = box.button("new-scenario", Style::Quiet, tr("New"), {"plus"});
    create.setTip(tr("Write a scenario step by step")).onClick([this, &create] { createScenario(m_document, create); });
    box.stretch();
    box.check("coverage", tr("Coverage"), m_runs.showsCoverage(),
              [this](bool shows) {
                  m_listsUnreached = shows;
                  m_runs.setShowsCoverage(shows);
              })
        .setTip(tr("List the links and transitions that no scenario reaches, and colour them in the graphs"));
}

void ScenariosPanel::showCoverage()
{
    m_coverage.reset();
    if (const std::set<Address>* reached = m_runs.reached())
        m_coverage = coverageOf(testBedFor(m_document.project(), m_document.registry()).wirings, *reached);
    if (!m_coverage)
        return;
    m_unreachedModel->setRows(m_coverage->unreached.size(), [unreached = m_coverage->unreached](int row, int) {
        const QString text = qs(placeText(unreached[row]));
        return RowLook{.text = text,
                       .glyph = {"link", Tone::Warning},
                       .detail = qs(unreached[row].wiring->asset->name()),
                       .tip = text};
    });
}

void ScenariosPanel::refresh()
{
    const std::vector<AssetPtr> scenarios = m_runs.scenarios();
    const auto fails = [this](const AssetPtr& scenario) {
        const TestResult* result = m_runs.resultOf(*scenario);
        return result && !result->passed() && !m_runs.isWaiting(*scenario);
    };
    const auto failed = std::ranges::count_if(scenarios, fails);
    setWindowTitle(failed == 0 ? tr("Scenarios") : tr("Scenarios (%L1 failed)").arg(failed));
    if (!m_runs.isBusy() && std::exchange(m_seeksFailure, false) && failed > 0) {
        m_current = (*std::ranges::find_if(scenarios, fails))->path;
        m_listsUnreached = false;
    }
    if (const AssetPtr selected = m_document.selectedAsset();
        !current() && selected && selected->kind() == Kind::Scenario)
        m_current = selected->path;
    if (!isVisible())
        return;

    m_scenarios = scenarios;
    m_tools->declare([this](Box& box) { declareTools(box); });
    showCoverage();
    m_model->setRows(m_scenarios.size() + (m_coverage ? 1 : 0), [this](int row, int) { return lookOf(row); });
    const bool listsUnreached = m_listsUnreached && m_coverage;
    const auto chosen = listsUnreached ? m_scenarios.end() : std::ranges::find(m_scenarios, current());
    m_list->setCurrentIndex(
        m_model->index(listsUnreached || current() ? static_cast<int>(chosen - m_scenarios.begin()) : -1, 0));
    m_unreachedList->setVisible(listsUnreached);
    m_outcome->setVisible(!listsUnreached && !m_scenarios.empty());
    m_outcome->setScenario(current());
}

} // namespace cuewire::editor
