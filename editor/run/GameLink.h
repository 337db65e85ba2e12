#pragma once

#include "cuewire/link/EditorEnd.h"
#include "editor/run/GameProcess.h"
#include "editor/run/Session.h"

namespace cuewire::editor {

/// Starts the designer's own game, or waits for it, and has the session show it.
class GameLink : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Off, Starting, Waiting, Attached, Stalled, Gone };

    /// `project` is asked whenever a game attaches. It need name no scene.
    GameLink(Session& session, std::function<Staging()> project, QObject* parent);

    /// In place of a game that it has started before.
    void start(const LaunchCommand& command);
    /// For a game that is running or is yet to start, and for the next after that one has gone.
    void wait();
    /// Ends a game that it has started, and lets any other play on.
    void stop();

    State state() const { return m_state; }
    bool isWaiting() const { return m_doorway.has_value(); }
    /// How the last game went.
    const QString& lastEnding() const { return m_lastEnding; }
    /// 0 unless a game that it has started is running.
    qint64 processId() const { return m_process ? m_process->id() : 0; }

Q_SIGNALS:
    void changed();
    void told(const QString& notice, bool isTrouble);

private:
    bool openDoorway();
    void poll();
    void showGame();
    void loseGame();
    void processEnded(const QString& how, bool isFailure);
    void restart();
    void setState(State state);
    void setGone(const QString& ending, bool isTrouble);

    Session& m_session;
    std::function<Staging()> m_project;
    State m_state = State::Off;
    QString m_lastEnding;
    QTimer m_timer;

    /// Nothing while it waits for a game that it has not started.
    std::optional<LaunchCommand> m_command;
    std::string m_name;
    std::optional<live::Doorway> m_doorway;
    std::shared_ptr<live::EditorEnd> m_game;
    bool m_isShown = false;
    std::unique_ptr<GameProcess> m_process;
};

} // namespace cuewire::editor
