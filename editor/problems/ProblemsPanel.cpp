#include "editor/problems/ProblemsPanel.h"

#include "editor/ui/Strings.h"

namespace cuewire::editor {

ProblemsPanel::ProblemsPanel(Document& document)
    : m_document(document), m_model(new LookModel(this, {tr("Problem"), tr("Where")}))
{
    auto* view = new RowTable;
    view->setObjectName("problems");
    view->setModel(m_model);
    view->setColumnShares({1, -9});
    view->setHint(tr("No problems. Every link has its event, its target and values that fit."));
    layOutPanel(*this, {}, *view);
    view->onChoose([this](int row) { reveal(row); });

    // The whole project's list is not worth making again for each of a run of quick edits.
    m_soon.setSingleShot(true);
    m_soon.setInterval(80);
    connect(&m_soon, &QTimer::timeout, this, &ProblemsPanel::refresh);
    connect(&document, &Document::changed, &m_soon, qOverload<>(&QTimer::start));
    refresh();
}

void ProblemsPanel::refresh()
{
    m_problems = m_document.project().problems();
    std::ranges::stable_partition(m_problems, &Problem::isError);
    m_model->setRows(m_problems.size(), [this](int row, int column) {
        const Problem& problem = m_problems[row];
        const AssetPtr asset = m_document.assets().at(problem.file);
        const QString tip = qs(problem.message + '\n' + problem.file);
        if (column == 0)
            return RowLook{.text = qs(problem.message),
                           .glyph = problem.isError() ? Glyph{"error", Tone::Bad} : Glyph{"warning", Tone::Warning},
                           .tip = tip};
        // Only a file that cannot be opened here is mended by its lines.
        const QString name = qs(asset && asset->kind() != Kind::Project ? asset->name() : fileNameOf(problem.file));
        return RowLook{.text = asset && asset->fault ? tr("%1, line %2").arg(name).arg(problem.line) : name,
                       .tone = Tone::Muted,
                       .tip = tip};
    });
    setWindowTitle(m_problems.empty() ? tr("Problems") : tr("Problems (%L1)").arg(m_problems.size()));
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
