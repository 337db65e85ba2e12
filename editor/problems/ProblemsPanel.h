#pragma once

#include "cuewire/project/Review.h"
#include "editor/document/Document.h"
#include "editor/problems/RunProblems.h"
#include "editor/ui/Rows.h"

#include <QTimer>

namespace cuewire::editor {

class FixPane;
class Session;

/// Every problem in the project and its last run, and the ways to mend the chosen one. Its window title carries their
/// number.
class ProblemsPanel : public QWidget {
public:
    ProblemsPanel(Document& document, const Session& session);

private:
    void refresh();
    RowLook lookOf(const Problem& problem, int column) const;
    void showFixes();
    void reveal(int row);

    Document& m_document;
    LookModel* m_model;
    RowTable* m_view;
    FixPane* m_fixes;
    std::vector<Problem> m_problems;
    RunProblems m_ofRun;
    Reviewer m_reviewer;
    QTimer m_soon;
};

} // namespace cuewire::editor
