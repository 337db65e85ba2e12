#pragma once

#include "cuewire/scenario/Testing.h"
#include "editor/document/Document.h"
#include "editor/ui/Theme.h"

#include <thread>

namespace cuewire::editor {

/// Runs a document's scenarios on a thread of its own, and keeps the results for the views that show them.
class ScenarioRuns : public QObject {
    Q_OBJECT

public:
    /// Each document has one, made on first use.
    static ScenarioRuns& of(Document& document);
    ~ScenarioRuns() override;

    /// By path, with those that cannot be read.
    std::vector<AssetPtr> scenarios() const;
    /// In place of any that have not finished.
    void run(const std::vector<AssetPtr>& scenarios);
    /// Works on the same thread, on the project as it is now. What `work` gives is then called on the window's.
    void inBackground(std::function<std::function<void()>(const TestBed&)> work);
    void cancel();
    bool isBusy() const { return m_thread.joinable(); }
    bool isWaiting(const Asset& scenario) const { return m_waiting.contains(scenario.path); }

    /// Null if it has not been run.
    const TestResult* resultOf(const Asset& scenario) const;
    /// Whether it, or the wiring, has changed since then.
    bool isOutdated(const Asset& scenario) const;

    /// Runs all the scenarios first, unless their results are up to date.
    void setShowsCoverage(bool shows);
    bool showsCoverage() const { return m_showsCoverage; }
    /// The links and transitions that the last runs reached. Null while that is not asked for.
    const std::set<Address>* reached() const { return m_showsCoverage && !isBusy() ? &m_reached : nullptr; }
    /// For a wire that stands for these: Good if any was reached, else Warning. Nothing if it keeps its own colour.
    std::optional<Tone> coverageTone(std::span<const Address> links) const;

    /// The step, from 0, that the inspector shows of whichever scenario is selected.
    std::size_t chosenStep() const { return m_chosenStep; }
    void chooseStep(std::size_t step);

Q_SIGNALS:
    void changed();
    void coverageChanged();
    void stepChosen();

private:
    struct Kept {
        TestResult result;
        std::size_t wiringStamp = 0;
    };

    explicit ScenarioRuns(Document& document);
    std::string keyOf(const Asset& scenario) const;
    /// From the worker. It is dropped if that has been cancelled meanwhile.
    void post(std::uint64_t job, std::function<void()> news);
    /// Differs after a change to anything but scenarios, which have no effect on each other.
    std::size_t wiringStamp() const;
    void finish();

    Document& m_document;
    std::map<std::string, Kept> m_results;
    std::set<std::string> m_waiting;
    std::set<Address> m_reached;
    mutable std::optional<std::size_t> m_wiringStamp;
    std::uint64_t m_job = 0;
    std::size_t m_chosenStep = 0;
    bool m_showsCoverage = false;
    std::atomic<bool> m_cancelled = false;
    std::thread m_thread;
};

} // namespace cuewire::editor
