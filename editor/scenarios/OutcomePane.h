#pragma once

#include "editor/commands/ScenarioRuns.h"
#include "editor/ui/Box.h"

#include <QScrollArea>

namespace cuewire::editor {

using Reveal = std::function<void(const Address&)>;

/// How one scenario's last run went: each failure with its reason and the way there, and the trace around the first.
class OutcomePane : public QScrollArea {
public:
    OutcomePane(Document& document, Reveal reveal);
    /// Null for none.
    void setScenario(const AssetPtr& scenario);

private:
    void declareResult(editor::Box& box, const AssetPtr& scenario, const TestResult& result);
    void declareFailure(editor::Box& card, const AssetPtr& scenario, const TestResult& result,
                        const TestFailure& failure);
    void declareTrace(editor::Box& card, std::span<const TraceLine> lines);
    /// Makes the steps expect what happened, and runs the scenario again.
    void accept(const std::string& path, const std::vector<TestFailure>& failures);

    Document& m_document;
    ScenarioRuns& m_runs;
    Reveal m_reveal;
    editor::Box* m_box;
};

} // namespace cuewire::editor
