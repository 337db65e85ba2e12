#include "editor/run/GameLink.h"

#include "editor/run/Run.h"

#include <QRandomGenerator>

namespace cuewire::editor {
namespace {

using GameStatus = live::EditorEnd::Status;

constexpr std::chrono::milliseconds whileWaiting{50};
constexpr std::chrono::milliseconds whileAttached{8};

class GameRun final : public Run {
public:
    explicit GameRun(std::shared_ptr<live::EditorEnd> game) : m_game(std::move(game)) {}
    ~GameRun() override { m_game->close(); }

    void send(Request request) override
    {
        if (const auto* control = std::get_if<Control>(&request); control && *control == Control::End)
            return m_game->close();
        m_game->send(std::move(request));
        m_game->poll();
    }
    Report takeReport() override { return m_game->takeReport(); }
    bool canAnswer() const override { return m_game->isOpen(); }

private:
    std::shared_ptr<live::EditorEnd> m_game;
};

} // namespace

GameLink::GameLink(Session& session, std::function<Staging()> project, QObject* parent)
    : QObject(parent), m_session(session), m_project(std::move(project))
{
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &GameLink::poll);
    connect(&session, &Session::gameRestartAsked, this, &GameLink::restart);
}

void GameLink::start(const LaunchCommand& command)
{
    stop();
    m_session.stop();
    m_command = command;
    m_name = "game-" + std::to_string(QRandomGenerator::global()->generate64());
    if (!openDoorway())
        return;
    setState(State::Starting);
    m_process =
        std::make_unique<GameProcess>(command, QString::fromStdString(m_name),
                                      [this](const QString& how, bool isFailure) { processEnded(how, isFailure); });
}

void GameLink::restart()
{
    if (m_command)
        start(LaunchCommand(*m_command));
    else
        Q_EMIT told(tr("The editor did not start this game. Restart it yourself, and it attaches again."), false);
}

void GameLink::wait()
{
    if (m_game)
        return;
    m_command.reset();
    m_doorway.reset();
    m_name = live::linkNameFor(m_project().assets);
    if (openDoorway())
        setState(State::Waiting);
}

void GameLink::stop()
{
    if (std::exchange(m_isShown, false) && m_game->isOpen())
        m_session.stop();
    m_game.reset();
    m_doorway.reset();
    m_process.reset();
    m_timer.stop();
    setState(State::Off);
}

bool GameLink::openDoorway()
{
    auto doorway = live::Doorway::open(m_name);
    if (!doorway) {
        setState(State::Off);
        Q_EMIT told(QString::fromStdString(doorway.error().reason), true);
        return false;
    }
    m_doorway.emplace(std::move(*doorway));
    m_timer.start(whileWaiting);
    return true;
}

void GameLink::poll()
{
    if (auto socket = m_doorway && !m_game ? m_doorway->accept() : std::nullopt) {
        m_game = std::make_shared<live::EditorEnd>(std::move(*socket),
                                                   live::Welcome{m_project().assets, m_session.breakpoints()});
        m_timer.start(whileAttached);
    }
    if (!m_game) {
        m_doorway ? m_timer.start(whileWaiting) : m_timer.stop();
        return;
    }
    m_game->poll();
    if (m_game->hasJoined() && !m_isShown)
        showGame();
    if (!m_game->isOpen())
        loseGame();
    else if (const bool isStalled = m_game->status() == GameStatus::Stalled; isStalled || m_isShown)
        setState(isStalled ? State::Stalled : State::Attached);
}

void GameLink::showGame()
{
    // A second game then finds nobody, and plays without delay.
    m_doorway.reset();
    m_isShown = true;
    m_session.attach(std::make_unique<GameRun>(m_game), m_project());
    if (const std::size_t count = m_game->filesSent(); count > 0)
        Q_EMIT told(count == 1 ? tr("One file was different in the game. It now runs the editor's.")
                               : tr("%1 files were different in the game. It now runs the editor's.").arg(count),
                    false);
}

void GameLink::loseGame()
{
    const auto game = std::exchange(m_game, {});
    const bool wasShown = std::exchange(m_isShown, false);
    const GameStatus status = game->status();
    if (status == GameStatus::Closed && wasShown)
        return stop();
    if (wasShown && m_session.isAttached())
        m_session.stop();
    if (status == GameStatus::Failed) {
        // Waiting on would only let it fail again and again.
        m_doorway.reset();
        return setGone(QString::fromStdString(game->failure()), true);
    }
    if (!wasShown)
        return setState(m_command ? State::Starting : State::Waiting);
    // A game may link its next world. Of one that the editor started, the end of its process will say more.
    if (!m_command || processId() != 0)
        openDoorway();
    setGone(status == GameStatus::Quit ? tr("The game has ended.") : tr("The game has gone without a word."),
            status == GameStatus::Lost && !m_command);
}

void GameLink::processEnded(const QString& how, bool isFailure)
{
    const bool hasAttached = m_state != State::Starting || m_isShown;
    // Its last reports may be why it ended.
    for (int tries = 0; m_game && m_game->isOpen() && tries < 4; ++tries)
        poll();
    if (!m_command)
        return;
    m_doorway.reset();
    if (isFailure || hasAttached)
        setGone(tr("The game %1").arg(how), isFailure);
    else
        setGone(tr("The game ended without attaching. It has to make a cuewire::LiveLink for its world."), true);
}

void GameLink::setState(State state)
{
    if (std::exchange(m_state, state) != state)
        Q_EMIT changed();
}

void GameLink::setGone(const QString& ending, bool isTrouble)
{
    m_state = State::Gone;
    const bool isNews = std::exchange(m_lastEnding, ending) != ending;
    Q_EMIT changed();
    if (isNews || isTrouble)
        Q_EMIT told(ending, isTrouble);
}

} // namespace cuewire::editor
