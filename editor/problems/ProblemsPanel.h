#pragma once

#include "editor/document/Document.h"
#include "editor/ui/Rows.h"

#include <QTimer>

namespace cuewire::editor {

class FixPane;

/// Every problem in the project, and the ways to mend the chosen one. Its window title carries their number.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Document& document);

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
    QTimer m_soon;
};

} // namespace cuewire::editor
