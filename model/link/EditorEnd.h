#pragma once

#include "cuewire/link/Peer.h"
#include "cuewire/link/ReportCheck.h"

namespace cuewire::live {

/// The editor's end of a link to one game. Nothing here blocks or throws.
class EditorEnd {
public:
    enum class Status : std::uint8_t {
        Joining,
        Attached,
        /// It has said nothing for two seconds. It is kept, as a programmer may be stepping through it.
        Stalled,
        /// It said farewell.
        Quit,
        /// It went without a word.
        Lost,
        /// See `failure`.
        Failed,
        /// By this end, or by something that never greeted.
        Closed,
    };

    static constexpr std::size_t mostWaitingRequests = 1000;

    EditorEnd(Socket socket, Welcome welcome);

    /// Sends and receives what it can. The game lets go of an editor that leaves this out for ten seconds.
    void poll();
    void send(Request request);
    Report takeReport();
    void close();

    Status status() const;
    bool isOpen() const { return m_peer.has_value(); }
    /// The first report has come.
    bool hasJoined() const { return m_hasJoined; }
    const std::string& failure() const { return m_failure; }
    /// How many of the project's files the game did not have as they are here, and was sent.
    std::size_t filesSent() const { return m_filesSent; }

private:
    void take(Message message);
    void welcome(const Manifest& ofGame);
    void endFor(const std::string& reason);

    std::optional<Peer> m_peer;
    /// Until it has been sent.
    std::optional<Welcome> m_welcome;
    Manifest m_manifest;
    std::deque<Request> m_waiting;
    ReportCheck m_check;
    Report m_report;
    bool m_hasJoined = false;
    bool m_hasRefused = false;
    Status m_ending = Status::Closed;
    std::string m_failure;
    std::size_t m_filesSent = 0;
};

} // namespace cuewire::live
