#pragma once

#include "editor/run/Session.h"
#include "editor/scenarios/OutcomePane.h"
#include "editor/ui/Rows.h"

#include <QTimer>

namespace cuewire::editor {

/// The project's scenarios with their results, and the links that none of them reaches.
class ScenariosPanel : public QWidget {
    Q_OBJECT

public:
    ScenariosPanel(Document& document, Session& session, Reveal reveal);

    void runAll();
    void savePlay();

protected:
    void showEvent(QShowEvent* event) override;

private:
    RowLook lookOf(int row) const;
    void choose(int row);
    void followSelection();
    void declareTools(Box& box);
    void showCoverage();
    void refresh();
    AssetPtr current() const { return m_document.assets().at(m_current); }

    Document& m_document;
    Session& m_session;
    ScenarioRuns& m_runs;
    Reveal m_reveal;
    Box* m_tools;
    RowTable* m_list;
    LookModel* m_model;
    OutcomePane* m_outcome;
    RowTable* m_unreachedList;
    LookModel* m_unreachedModel;
    QTimer m_soon;

    std::vector<AssetPtr> m_scenarios;
    /// The path of the one whose outcome shows.
    std::string m_current;
    /// While it shows, it has a row after the scenarios'.
    std::optional<Coverage> m_coverage;
    bool m_listsUnreached = false;
    /// After Run All, the first that fails is shown.
    bool m_seeksFailure = false;
};

} // namespace cuewire::editor
