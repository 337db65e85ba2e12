#include "editor/scenarios/OutcomePane.h"

#include "cuewire/core/Text.h"
#include "cuewire/scenario/TestReports.h"
#include "editor/playing/RecordGlyph.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

bool canBeAccepted(const TestFailure& failure)
{
    return !failure.accepted.isNull();
}

FlatButton& declareLink(Box& row, const QString& key, const QString& text, const QString& tip)
{
    FlatButton& button = row.button(key, FlatButton::Style::Link, text).setTip(tip);
    button.setMinimumWidth(std::min(button.sizeHint().width(), lineHeight() * 7));
    return button;
}

} // namespace

OutcomePane::OutcomePane(Document& document, Reveal reveal)
    : m_document(document), m_runs(ScenarioRuns::of(document)), m_reveal(std::move(reveal)), m_box(new editor::Box)
{
    setObjectName("outcome");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    m_box->boxLayout().setContentsMargins(6, 0, 8, 6);
    setWidget(m_box);
}

void OutcomePane::setScenario(const AssetPtr& scenario)
{
    m_box->declare([&](editor::Box& box) {
        const TestResult* result = scenario ? m_runs.resultOf(*scenario) : nullptr;
        if (result && !m_runs.isWaiting(*scenario))
            return declareResult(box, scenario, *result);
        QString hint = tr("Click a scenario to see how it went, and to edit its steps in the Inspector.");
        if (scenario)
            hint = m_runs.isWaiting(*scenario) ? tr("Running…") : tr("It has not been run yet. Press Run.");
        box.text("hint", hint, Tone::Muted).setAlignment(Qt::AlignCenter);
    });
}

void OutcomePane::declareResult(editor::Box& box, const AssetPtr& scenario, const TestResult& result)
{
    constexpr std::size_t mostShown = 20;
    if (m_runs.isOutdated(*scenario))
        box.text("outdated", tr("The project has changed since this run."), Tone::Warning);
    if (result.passed()) {
        editor::Box& card = box.card("passed");
        card.text("verdict", tr("Passed"), Tone::Good, TextLabel::Style::Title);
        card.text("figures",
                  result.expectations == 0
                      ? tr("It ran without an error, but expects nothing yet. Add an expectation in the Inspector.")
                      : tr("%1 held, in %2.")
                            .arg(qs(counted(result.expectations, "expectation")), qs(counted(result.frames, "frame"))),
                  Tone::Muted);
    }
    for (std::size_t i = 0; i < std::min(result.failures.size(), mostShown); ++i) {
        editor::Box& card = box.card(QString("failure %1").arg(i + 1));
        declareFailure(card, scenario, result, result.failures[i]);
        if (i == 0)
            declareTrace(card, result.failures[i].trace);
    }
    if (result.failures.size() > mostShown)
        box.text("more", tr("And %L1 more.").arg(result.failures.size() - mostShown), Tone::Muted);
    box.stretch();
}

void OutcomePane::declareFailure(editor::Box& card, const AssetPtr& scenario, const TestResult& result,
                                 const TestFailure& failure)
{
    card.boxLayout().setSpacing(2);
    card.text("expected", qs(headingOf(failure)));
    card.text("found", qs(failure.found), Tone::Bad);
    if (!failure.why.sentence.empty())
        card.text("reason", qs(failure.why.sentence), Tone::Warning);
    editor::Box& row = card.row("actions");
    if (const Entry* subject = m_document.project().entry(failure.subject)) {
        declareLink(row, "go",
                    tr("Go to the %1").arg(subject->kind == Kind::Link ? tr("link") : qs(nounFor(subject->kind))), {})
            .onClick([this, address = failure.subject] { m_reveal(address); });
    }
    // The step that has this number now may be another.
    const bool hasSameSteps = scenario->root.data(Key::Steps) == result.scenario->root.data(Key::Steps);
    if (failure.step && hasSameSteps) {
        declareLink(row, "edit", tr("Edit the step"), {})
            .onClick([this, address = scenario->address(), step = *failure.step] {
                m_reveal(address);
                m_runs.chooseStep(step);
            });
    }
    if (canBeAccepted(failure) && hasSameSteps) {
        declareLink(row, "accept", tr("Accept"), tr("What happened is right: expect that from now on."))
            .onClick([this, path = scenario->path, failure] { accept(path, {failure}); });
    }
    const auto acceptable = std::ranges::count_if(result.failures, canBeAccepted);
    if (&failure == result.failures.data() && acceptable > 1 && hasSameSteps) {
        declareLink(row, "accept-all", tr("Accept all %L1").arg(acceptable),
                    tr("Expect every count and value as it was in this run."))
            .onClick([this, path = scenario->path, all = result.failures] { accept(path, all); });
    }
    row.stretch();
}

void OutcomePane::declareTrace(editor::Box& card, std::span<const TraceLine> lines)
{
    constexpr int deepestIndent = 6;
    if (lines.empty())
        return;
    const bool hasMark = std::ranges::any_of(lines, &TraceLine::isTheDifference);
    card.text("trace-heading", hasMark ? tr("The trace around it") : tr("The end of the trace"), Tone::Muted,
              TextLabel::Style::Heading);
    for (const TraceLine& line : lines) {
        editor::Box& row = card.row(QString("trace %1").arg(&line - lines.data()));
        row.setGround(line.isTheDifference ? Tone::Selection : Tone::Card, {}, 0);
        row.setFixedHeight(lineHeight() * 4 / 3);
        TextLabel& frame = row.text("frame", QString::number(line.frame), Tone::Muted, TextLabel::Style::Elided);
        frame.setFixedWidth(lineHeight() * 5 / 2 + std::min(line.depth, deepestIndent) * lineHeight() * 2 / 3);
        frame.setContentsMargins(4, 0, 0, 0);
        frame.setToolTip(tr("Frame"));
        row.button("what", FlatButton::Style::Quiet, onOneLine(qs(line.words.what)), glyphFor(line.kind))
            .setTip(qs(line.words.what + '\n' + line.words.remark).trimmed())
            .onClick([this, subject = line.subject] {
                if (subject)
                    m_reveal(*subject);
            })
            .setFixedHeight(row.height());
        row.text("remark", qs(line.words.remark), Tone::Muted, TextLabel::Style::Elided)
            .setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row.weigh(1);
    }
}

void OutcomePane::accept(const std::string& path, const std::vector<TestFailure>& failures)
{
    const AssetPtr before = m_document.assets().at(path);
    if (!before)
        return;
    const auto written = before->root.data(Key::Steps).items();
    Data::List steps(written.begin(), written.end());
    for (const TestFailure& failure : failures) {
        if (canBeAccepted(failure) && failure.step && *failure.step < steps.size())
            steps[*failure.step] = failure.accepted;
    }
    if (m_document.change(tr("Accept Result"),
                          [&](Draft& draft) { draft.set(before->address(), Key::Steps, Data::list(steps)); }))
        m_runs.run({m_document.assets().at(path)});
}

} // namespace cuewire::editor
