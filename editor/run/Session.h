#pragma once

#include "cuewire/report/Tally.h"
#include "cuewire/schema/Assets.h"
#include "editor/run/Messages.h"
#include "editor/run/TraceLog.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cuewire {
class Registry;
}

namespace cuewire::editor {

class LocalRun;
class Speaker;

/// What to play.
struct Staging {
    Assets assets;
    /// A scene, or a prefab to try alone.
    AssetPtr scene;
    /// Where pictures and sounds are.
    QString folder;
};

/// Playing, as the windows see it. The trace and the counts stay after a stop, until the next start.
class Session : public QObject {
    Q_OBJECT

public:
    using Stager = std::function<Result<Staging>()>;
    /// The stager is asked at each start.
    Session(const Registry& registry, Stager stager);
    ~Session() override;

    /// Starts afresh, also if it is playing.
    void start();
    void stop();
    void setPaused(bool paused);
    /// Pauses, and runs one frame.
    void step();
    /// Starts first if need be.
    void raise(const Id& event, const Data& value);
    void send(Request request);

    bool isPlaying() const { return m_run != nullptr; }
    bool isPaused() const { return m_paused; }
    bool hasPlayed() const { return !m_tally.tables().empty(); }
    std::uint32_t frame() const { return m_frame; }
    const Staging& staging() const { return m_staging; }
    const Picture& picture() const { return m_picture; }
    const TraceLog& log() const { return m_log; }
    const Tally& tally() const { return m_tally; }
    /// The last payload of an event, or the value of a variable that has changed. Empty if there is none yet.
    QString lastValueOf(std::string_view assetId) const;
    /// 1 just after a link on or at the object was invoked, fading to 0.
    double glowOf(ObjectRef object) const;

    /// By a link's address, or an event's.
    bool hasBreakpoint(const Address& address) const { return m_breakpoints.contains(address); }
    void toggleBreakpoint(const Address& address);
    /// The link about to run, or the event about to be heard, while the run stands in the middle of a delivery.
    std::optional<Address> stoppedAt() const { return m_stoppedAt; }

Q_SIGNALS:
    /// Started, stopped, paused or resumed.
    void stateChanged();
    void pictureChanged();
    /// A new run has an empty trace.
    void traceCleared();
    /// Both at most ten times a second.
    void traceGrew();
    void countsChanged();
    void breakpointsChanged();
    void whyAsked(const cuewire::Address& link);
    void refused(const QString& reason);

private:
    void takeReport();
    void publishTrace();
    void noteActivity(const TraceBatch& batch);

    const Registry& m_registry;
    Stager m_stager;
    Staging m_staging;
    std::unique_ptr<LocalRun> m_run;
    std::unique_ptr<Speaker> m_speaker;
    QTimer m_frameTimer;
    QElapsedTimer m_clock;
    qint64 m_publishedAt = 0;

    bool m_paused = false;
    std::uint32_t m_frame = 0;
    Picture m_picture;
    TraceBatch m_unpublished;
    TraceLog m_log;
    Tally m_tally;
    std::map<Id, Value, std::less<>> m_lastValues;
    std::map<ObjectRef, qint64> m_litAt;
    std::set<Address> m_breakpoints;
    std::optional<Address> m_stoppedAt;
};

} // namespace cuewire::editor
