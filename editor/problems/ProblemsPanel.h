#pragma once

#include "editor/document/Document.h"
#include "editor/ui/Rows.h"

#include <QTimer>

namespace cuewire::editor {

/// Every problem in the project. Its window title carries their number.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Document& document);

private:
    void refresh();
    void reveal(int row);

    Document& m_document;
    LookModel* m_model;
    std::vector<Problem> m_problems;
    QTimer m_soon;
};

} // namespace cuewire::editor
