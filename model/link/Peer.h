#pragma once

#include "cuewire/link/Protocol.h"
#include "cuewire/link/Socket.h"

namespace cuewire::live {

/// The other end of a link, reached by whole messages. Only `wait` blocks. Once anything has thrown Broken, it is of no
/// more use.
class Peer {
public:
    using Clock = std::chrono::steady_clock;
    enum class Role : std::uint8_t { Editor, Game };

    static constexpr std::size_t mostUnsent = std::size_t{64} << 20U;

    /// `role` is the other end's.
    Peer(Socket socket, Role role);

    SenderMemory sent;
    ReceiverMemory received;

    void send(const Message& message);
    /// Moves what bytes it can, a few megabytes at most, and says now and then that this end is alive.
    void exchange();
    /// The next that has come whole, other than a heartbeat. A farewell throws Broken with its reason.
    std::optional<Message> receive();
    void wait(std::chrono::milliseconds longest) const { m_socket.wait(longest, unsent() > 0); }
    /// Says farewell if there is room for it.
    void leave(std::string reason);

    bool hasGreeted() const { return m_hasGreeted; }
    bool hasSaidFarewell() const { return m_hasSaidFarewell; }
    std::size_t unsent() const { return m_out.size() - m_written; }
    Clock::duration silence() const { return Clock::now() - m_heardAt; }

private:
    void sendFrame(const std::function<void()>& append);
    void writeSome();
    std::optional<std::string_view> nextFrame();
    void checkGreeting(std::string_view greeting);

    Socket m_socket;
    Role m_role;
    std::string m_out;
    std::size_t m_written = 0;
    std::string m_in;
    std::size_t m_taken = 0;
    bool m_hasGreeted = false;
    bool m_hasSaidFarewell = false;
    bool m_hasClosed = false;
    Clock::time_point m_heardAt = Clock::now();
    Clock::time_point m_spokeAt = Clock::now();
};

} // namespace cuewire::live
