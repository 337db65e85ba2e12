#pragma once

#include "editor/palette/Findings.h"
#include "editor/ui/Box.h"
#include "editor/ui/Rows.h"

class QLineEdit;

namespace cuewire::editor {

/// One search through everything, over the top of a window. It deletes itself on closing.
class Palette : public Box {
public:
    static void open(QWidget& window, std::vector<Finding> findings);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Palette(QWidget& window, std::vector<Finding> findings);
    void narrow(const QString& search);
    void moveBy(int rows);
    void go(int row);

    std::vector<Finding> m_findings;
    std::vector<std::size_t> m_shown;
    QLineEdit* m_search;
    RowTable* m_list;
    LookModel* m_model;
    TextLabel* m_count;
};

/// Looks like a search field, and triggers the action that opens the palette.
QWidget* makeSearchButton(QAction& action);

} // namespace cuewire::editor
