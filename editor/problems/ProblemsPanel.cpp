#include "editor/problems/ProblemsPanel.h"

#include "editor/problems/FixPane.h"
#include "editor/run/Session.h"
#include "editor/ui/Strings.h"

#include <QGuiApplication>

namespace cuewire::editor {
namespace {

bool isSameProblem(const Problem& a, const Problem& b)
{
    return a.code == b.code && a.address == b.address && a.file == b.file && a.message == b.message;
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, const Session& session)
    : m_document(document), m_model(new LookModel(this, {tr("Problem"), tr("Where")})), m_view(new RowTable),
      m_fixes(new FixPane(document))
{
    m_view->setObjectName("problems");
    m_view->setModel(m_model);
    m_view->setColumnShares({3, 1});
    m_view->setHint(tr("No problems. Every link has its event, its target and values that fit."));
    m_view->onChoose([this](int row) {
        showFixes();
        reveal(row);
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(m_view, 1);
    row->addWidget(m_fixes, 1);
    setFocusProxy(m_view);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ProblemsPanel::showFixes);

    // Later, so that no fix's button is declared again inside its own handler.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &ProblemsPanel::refresh);
    connect(&document, &Document::changed, &m_soon, qOverload<>(&QTimer::start));
    connect(&document, &Document::diskProblemsChanged, &m_soon, qOverload<>(&QTimer::start));
    connect(&session, &Session::traceCleared, this, [this] {
        m_ofRun = {};
        m_soon.start();
    });
    connect(&session, &Session::traceGrew, this, [this, &session] {
        if (m_ofRun.follow(session.log(), m_document.assets()))
            m_soon.start();
    });
    refresh();
}

RowLook ProblemsPanel::lookOf(const Problem& problem, int column) const
{
    const AssetPtr asset = m_document.assets().at(problem.file);
    const QString tip = qs(problem.message + '\n' + problem.file) + tr("\nClick it to see how to mend it.");
    if (column == 0)
        return {.text = qs(problem.message),
                .glyph = problem.isError() ? Glyph{"error", Tone::Bad} : Glyph{"warning", Tone::Warning},
                .tip = tip};
    // Only a file that cannot be opened here is mended by its lines.
    const QString name = qs(asset && asset->kind() != Kind::Project ? asset->name() : fileNameOf(problem.file));
    return {.text = asset && (asset->fault || asset->kind() == Kind::Script || problem.code == code::syntax)
                        ? tr("%1, line %2").arg(name, QString::number(problem.line))
                        : name,
            .tone = Tone::Muted,
            .tip = tip};
}

void ProblemsPanel::refresh()
{
    auto problems = m_reviewer.review(m_document.project(), m_document.root());
    problems.insert(problems.begin(), m_document.diskProblems().begin(), m_document.diskProblems().end());
    m_ofRun.addTo(problems, m_document.assets());
    std::ranges::stable_partition(problems, &Problem::isError);
    if (!std::ranges::equal(problems, m_problems, isSameProblem)) {
        const int before = m_view->selectionModel()->hasSelection() ? m_view->currentIndex().row() : -1;
        const auto chosen = before < 0 ? problems.end() : std::ranges::find_if(problems, [&](const Problem& each) {
            return isSameProblem(each, m_problems[before]);
        });
        const int now = chosen == problems.end() ? -1 : static_cast<int>(chosen - problems.begin());
        m_view->selectionModel()->clear();
        m_problems = std::move(problems);
        m_model->setRows(m_problems.size(), [this](int row, int column) { return lookOf(m_problems[row], column); });
        m_view->setCurrentIndex(m_model->index(now, 0));
    }
    showFixes();
    setWindowTitle(m_problems.empty() ? tr("Problems") : tr("Problems (%L1)").arg(m_problems.size()));
}

void ProblemsPanel::showFixes()
{
    const QItemSelection selection = m_view->selectionModel()->selection();
    // Not between a press and its release, as the pane would take the row from under the pointer.
    if (QGuiApplication::mouseButtons() == Qt::NoButton)
        m_fixes->setVisible(!selection.isEmpty());
    m_fixes->setProblem(selection.isEmpty() ? nullptr : &m_problems[selection[0].top()], m_problems);
}

void ProblemsPanel::reveal(int row)
{
    const Problem& problem = m_problems[row];
    if (problem.code != code::duplicateId && m_document.project().entry(problem.address))
        m_document.select({problem.address});
    else
        m_document.selectFile(problem.file);
}

} // namespace cuewire::editor
