#include "cuewire/link/EditorEnd.h"

namespace cuewire::live {

EditorEnd::EditorEnd(Socket socket, Welcome welcome)
    : m_peer(std::in_place, std::move(socket), Peer::Role::Game), m_welcome(std::move(welcome)),
      m_manifest(manifestOf(m_welcome->assets))
{
    m_peer->send(m_manifest);
}

void EditorEnd::poll()
{
    if (!m_peer)
        return;
    try {
        m_peer->exchange();
        while (auto message = m_peer->receive())
            take(std::move(*message));
        // They wait as requests and not as bytes, so that a stalled game gets only the last of many edits.
        for (; m_hasJoined && !m_waiting.empty() && m_peer->unsent() == 0; m_waiting.pop_front())
            m_peer->send(std::move(m_waiting.front()));
    } catch (const std::exception& error) {
        endFor(error.what());
    }
}

void EditorEnd::take(Message message)
{
    if (const auto* manifest = std::get_if<Manifest>(&message); manifest && m_welcome)
        return welcome(*manifest);
    auto* report = std::get_if<Report>(&message);
    demand(report && !m_welcome, "a message out of turn");
    m_check.pass(*report);
    // The game plays its own.
    report->sounds.clear();
    appendReport(m_report, std::move(*report));
    m_hasJoined = true;
}

void EditorEnd::welcome(const Manifest& ofGame)
{
    const Assets& own = m_welcome->assets;
    const auto isShared = [&](const FileMark& file) { return file.id != projectId && own.find(file.id); };
    if (ofGame.files.size() > 1 && std::ranges::none_of(std::views::values(ofGame.files), isShared))
        throw Broken("The game runs another project: it has no asset in common with the one in the editor.");
    const Assets common = commonAssets(own, m_manifest, ofGame);
    m_peer->sent.assets = m_peer->received.assets = common;
    m_filesSent = m_manifest.files.size() - std::ranges::size(common.all());
    m_peer->send(*std::exchange(m_welcome, {}));
}

void EditorEnd::send(Request request)
{
    if (!m_peer)
        return;
    // The session counts on every control, and the latest wiring and breakpoints must hold once the game goes on.
    const bool mayBeDropped = !std::holds_alternative<Control>(request) &&
                              !std::holds_alternative<RewireRequest>(request) &&
                              !std::holds_alternative<Breakpoints>(request);
    if (m_waiting.size() < mostWaitingRequests || !mayBeDropped) {
        queueRequest(m_waiting, std::move(request));
        m_hasRefused = false;
    } else if (!std::exchange(m_hasRefused, true)) {
        m_report.refusals.emplace_back("The game is not answering, so that was not sent.");
    }
}

Report EditorEnd::takeReport()
{
    Report taken = std::exchange(m_report, {});
    m_report.state = taken.state;
    return taken;
}

void EditorEnd::endFor(const std::string& reason)
{
    m_failure = reason;
    if (!reason.empty())
        m_ending = Status::Failed;
    else if (m_peer->hasGreeted())
        m_ending = m_peer->hasSaidFarewell() ? Status::Quit : Status::Lost;
    close();
}

void EditorEnd::close()
{
    if (m_peer)
        m_peer->leave(m_failure);
    m_peer.reset();
    m_waiting.clear();
}

EditorEnd::Status EditorEnd::status() const
{
    if (!m_peer)
        return m_ending;
    if (m_peer->silence() > std::chrono::seconds(2))
        return Status::Stalled;
    return m_hasJoined ? Status::Attached : Status::Joining;
}

} // namespace cuewire::live
