#pragma once

#include "cuewire/debug/Messages.h"
#include "cuewire/report/Tally.h"
#include "cuewire/report/TraceLog.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cuewire {
class Registry;
}

namespace cuewire::editor {

class Run;
class Speaker;

/// What to play.
struct Staging {
    Assets assets;
    /// A scene, or a prefab to try alone. Null for a game, which loads its own.
    AssetPtr scene;
    /// Where pictures and sounds are.
    QString folder;
};

/// Playing, as the windows see it. The trace, the counts and the history stay after a stop, until the next start.
class Session : public QObject {
    Q_OBJECT

public:
    using Stager = std::function<Result<Staging>()>;
    /// The stager is asked at each start.
    Session(const Registry& registry, Stager stager);
    ~Session() override;

    /// Starts afresh, also if it is playing.
    void start();
    /// Shows a game's run from here on, in place of any other. Its first report must be there to take.
    void attach(std::unique_ptr<Run> game, Staging project);
    void stop();
    void setPaused(bool paused);
    /// Pauses, and runs one frame, or the rest of the one that it stands in.
    void step();
    /// Runs until the next link is about to. From a stop at a link, it goes no further than the end of that frame.
    void stepLink();
    /// These two start first if need be.
    void raise(const Id& event, const Data& value);
    void fire(FireRequest request);
    void setVariable(const Id& variable, const Data& value);
    /// The run goes on with the edited project, from its next frame.
    void rewire(const Assets& assets);
    void send(Request request);

    bool isPlaying() const { return m_playing; }
    /// What plays is the designer's own game, over the live link.
    bool isAttached() const { return m_playing && !m_staging.scene; }
    bool isPaused() const { return m_paused; }
    bool hasPlayed() const { return !m_tally.tables().empty(); }
    const Staging& staging() const { return m_staging; }
    const TraceLog& log() const { return m_log; }
    const Tally& tally() const { return m_tally; }
    /// All that the run was given. Nothing once that is too much to keep.
    const std::optional<GivenInputs>& inputs() const { return m_inputs; }
    /// The last frame that the run has reached, wherever the designer looks.
    std::uint32_t lastFrame() const { return m_present.frame; }
    std::uint64_t recordCount() const { return m_log.end() - 1 + m_unpublished.records.size(); }
    /// Those of the game that is attached, by event.
    const std::vector<CodeListenerState>& codeListeners() const { return m_codeListeners; }
    /// Spent in an event's deliveries, with all that they led to at once.
    double secondsIn(std::string_view assetId) const;
    /// 1 just after a link on or at the object was invoked, fading to 0.
    double glowOf(ObjectRef object) const;

    // What is shown: the present, or the frame that the designer has gone back to.

    std::uint32_t frame() const { return shown().frame; }
    const Picture& picture() const;
    const Snapshot& shown() const { return m_past ? *m_past : m_present; }
    /// The last payload of an event, or the value of a variable. Empty if there is none yet.
    QString lastValueOf(std::string_view assetId) const;
    QString textOf(const Value& value) const;
    const History& history() const { return m_history; }
    bool isLookingBack() const { return m_past.has_value(); }
    /// Pauses. The latest frame is the present again, as is anything that moves the run on.
    void lookAt(std::uint32_t frame);

    // Breakpoints are the designer's own, and no part of the project. They last from run to run.

    /// By a link's address, or an event's.
    bool hasBreakpoint(const Address& address) const { return m_breakpoints.contains(address); }
    void toggleBreakpoint(const Address& address);
    const Breakpoints& breakpoints() const { return m_breakpoints; }
    void setBreakpoints(Breakpoints breakpoints);
    /// The link about to run, or the event about to be heard, while the run stands in the middle of a delivery.
    std::optional<Address> stoppedAt() const { return m_halt ? std::optional(m_halt->address) : std::nullopt; }
    /// That one's record, or 0.
    Seq stoppedSeq() const { return m_halt ? m_halt->seq : 0; }

    /// The answer comes as `answered`, also after a stop. False if there has been no run to ask.
    bool askAbout(const Address& link);
    /// Ends the run, and shows a saved trace in place of its own.
    void showSavedTrace(TraceBatch batch);
    bool showsSavedTrace() const { return !m_run && m_log.end() > 1; }

Q_SIGNALS:
    /// Started, stopped, paused, resumed, or stopped at another place.
    void stateChanged();
    void pictureChanged();
    /// A new run has an empty trace.
    void traceCleared();
    /// These three at most ten times a second while it runs.
    void traceGrew();
    void countsChanged();
    void valuesChanged();
    /// The designer has gone to another frame, or back to the present.
    void lookedElsewhere();
    /// One was set or removed, or stoppedAt() differs.
    void breakpointsChanged();
    void codeListenersChanged();
    /// Only whoever attached a game can restart it.
    void gameRestartAsked();
    void whyAsked(const cuewire::Address& link);
    void answered(const cuewire::Address& link, const cuewire::LinkState& state);
    void refused(const QString& reason);

private:
    void forgetRun();
    void begin(std::unique_ptr<Run> run);
    void showCodeListeners(std::vector<CodeListenerState> listeners);
    void control(Control control, bool paused);
    void showState(bool paused, const std::optional<Halt>& halt);
    void leavePast();
    void takeReport();
    void takeSnapshots(std::vector<Snapshot>& snapshots);
    void takeInputs(GivenInputs& inputs);
    void publish();
    void lightUp(Seq first);

    const Registry& m_registry;
    Stager m_stager;
    Staging m_staging;
    /// It is kept after a stop, to be asked why.
    std::unique_ptr<Run> m_run;
    std::unique_ptr<Speaker> m_speaker;
    QTimer m_frameTimer;
    QElapsedTimer m_clock;
    qint64 m_publishedAt = 0;

    bool m_playing = false;
    bool m_paused = false;
    std::optional<Halt> m_halt;
    std::uint64_t m_controlsSent = 0;
    std::size_t m_unanswered = 0;
    Breakpoints m_breakpoints;

    Snapshot m_present;
    std::optional<Snapshot> m_past;
    bool m_hasNewValues = false;
    History m_history;
    TraceBatch m_unpublished;
    TraceLog m_log;
    Tally m_tally;
    std::optional<GivenInputs> m_inputs;
    std::vector<EventTime> m_times;
    std::vector<CodeListenerState> m_codeListeners;
    std::optional<std::vector<CodeListenerState>> m_newCodeListeners;
    std::map<ObjectRef, qint64> m_litAt;
};

} // namespace cuewire::editor
