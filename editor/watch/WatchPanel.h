#pragma once

#include "editor/document/Document.h"
#include "editor/run/Session.h"
#include "editor/ui/Box.h"
#include "editor/ui/Rows.h"

class QLineEdit;

namespace cuewire::editor {

/// The variables of a run, to watch, change and plot; and beside them its events, with the most costly first.
class WatchPanel : public QWidget {
public:
    WatchPanel(Document& document, Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Heat {
        AssetPtr event;
        std::uint64_t raises = 0;
        double seconds = 0;
    };

    void refresh();
    void declareVariables(Box& box);
    void declareVariable(Box& row, const Asset& variable);
    void listEvents();
    RowLook lookOf(int row, int column) const;

    Document& m_document;
    Session& m_session;
    QLineEdit* m_filter;
    Box* m_variables;
    RowTable* m_table;
    LookModel* m_model;
    std::vector<Heat> m_heat;
    QTimer m_soon;
    bool m_isStale = true;
    /// Listing them reads every asset, so it waits for the project to change.
    std::optional<std::vector<AssetPtr>> m_allVariables;
};

} // namespace cuewire::editor
