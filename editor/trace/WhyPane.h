#pragma once

#include "cuewire/project/Project.h"
#include "cuewire/report/Causes.h"
#include "cuewire/report/Silence.h"
#include "editor/run/Session.h"
#include "editor/ui/Box.h"

namespace cuewire::editor {

/// Beside the trace: why something happened, as a chain of causes, or why it did not, in a sentence.
class WhyPane : public QWidget {
public:
    /// Without a project, it knows what has been played. `reveal` is given what is clicked, with its record if it has
    /// one.
    WhyPane(Session& session, const Project* project, std::function<void(const std::optional<Address>&, Seq)> reveal);

    void explainRecord(Seq seq);
    /// The answer follows the run, and the edits that reach it.
    void explainLink(const Address& link);

private:
    WiringPtr wiringOf(const Id& asset) const;
    std::vector<WiringPtr> mentioning(const Id& asset) const;
    void askAgain();
    void answer(const Address& link, const std::optional<LinkState>& state);
    void declareAnswer(Box& box);
    void refresh();

    Session& m_session;
    const Project* m_project;
    std::function<void(const std::optional<Address>&, Seq)> m_reveal;
    Box* m_box;
    TextLabel* m_heading;
    QTimer m_askTimer;

    std::optional<Address> m_link;
    QString m_subject;
    Silence m_silence;
    CauseChain m_chain;
    bool m_fired = false;
};

} // namespace cuewire::editor
