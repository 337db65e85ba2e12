#include "cuewire/link/Peer.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <array>

// A frame starts with its size in four bytes, lowest first, and the same again with every bit flipped. The first frame
// is the greeting, in plain text. No version may change either.

namespace cuewire::live {
namespace {

constexpr std::size_t headerSize = 8;
constexpr std::size_t mostBytesAtOnce = std::size_t{4} << 20U;
constexpr std::chrono::milliseconds heartbeatInterval{100};
constexpr std::string_view greetingStart = "Cuewire ";

std::string ownGreeting()
{
    return fmt::format("{}{} (link {})", greetingStart, CUEWIRE_VERSION, protocolVersion);
}

/// Moving the rest only once half is done with keeps a long message from costing its square.
void dropDone(std::string& buffer, std::size_t& done)
{
    if (done * 2 >= buffer.size())
        buffer.erase(0, std::exchange(done, 0));
    if (buffer.empty() && buffer.capacity() > mostBytesAtOnce)
        buffer.shrink_to_fit();
}

} // namespace

Peer::Peer(Socket socket, Role role) : m_socket(std::move(socket)), m_role(role)
{
    received.takesWirings = role == Role::Game;
    sendFrame([this] { m_out += ownGreeting(); });
}

void Peer::sendFrame(const std::function<void()>& append)
{
    const std::size_t start = m_out.size();
    m_out.append(headerSize, '\0');
    append();
    const std::size_t size = m_out.size() - start - headerSize;
    if (size > largestMessage) {
        m_out.resize(start);
        throw Broken(fmt::format("A message of {} MB is too large for the live link, which carries {} MB at most.",
                                 size >> 20U, largestMessage >> 20U));
    }
    for (std::size_t i = 0; i < headerSize; ++i)
        m_out[start + i] = static_cast<char>((i < 4 ? size : ~size) >> (i % 4 * 8));
    m_spokeAt = Clock::now();
    writeSome();
}

void Peer::send(const Message& message)
{
    if (unsent() > mostUnsent)
        throw Broken(fmt::format("The {} has fallen more than {} MB behind.", m_role == Role::Game ? "game" : "editor",
                                 mostUnsent >> 20U));
    sendFrame([&] { encodeMessage(message, sent, m_out); });
}

void Peer::leave(std::string reason)
{
    sendFrame([&] { encodeMessage(Farewell{std::move(reason)}, sent, m_out); });
}

void Peer::writeSome()
{
    // An end that has gone is noticed on reading, after its last words.
    m_written += m_socket.write(std::string_view(m_out).substr(m_written, mostBytesAtOnce)).value_or(unsent());
    dropDone(m_out, m_written);
}

void Peer::exchange()
{
    if (unsent() == 0 && Clock::now() - m_spokeAt >= heartbeatInterval)
        send(Heartbeat());
    writeSome();

    dropDone(m_in, m_taken);
    std::array<char, 32'768> chunk;
    for (std::size_t total = 0; total < mostBytesAtOnce && m_in.size() - m_taken < largestMessage + headerSize;) {
        const auto count = m_socket.read(chunk.data(), chunk.size());
        m_hasClosed = !count;
        if (count.value_or(0) == 0)
            break;
        m_in.append(chunk.data(), *count);
        total += *count;
        m_heardAt = Clock::now();
    }
}

std::optional<std::string_view> Peer::nextFrame()
{
    const std::string_view rest = std::string_view(m_in).substr(m_taken);
    if (rest.size() < headerSize)
        return std::nullopt;
    std::size_t size = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        demand(rest[i] == static_cast<char>(~rest[i + 4]), "bytes that are no message");
        size |= std::size_t{static_cast<unsigned char>(rest[i])} << (i * 8);
    }
    demand(size <= largestMessage, "a message of more than 128 MB");
    if (rest.size() < headerSize + size)
        return std::nullopt;
    m_taken += headerSize + size;
    return rest.substr(headerSize, size);
}

void Peer::checkGreeting(std::string_view greeting)
{
    constexpr std::size_t longestGreeting = 80;
    demand(greeting.starts_with(greetingStart) && greeting.size() <= longestGreeting, "no greeting");
    const std::string own = ownGreeting();
    const std::string other = printable(greeting);
    if (other != own)
        throw Broken(fmt::format("The game has {}, but the editor has {}. The live link needs the same in both.",
                                 m_role == Role::Game ? other : own, m_role == Role::Game ? own : other));
    m_hasGreeted = true;
}

std::optional<Message> Peer::receive()
{
    while (const auto frame = nextFrame()) {
        if (!m_hasGreeted) {
            checkGreeting(*frame);
            continue;
        }
        Message message = decodeMessage(*frame, received);
        if (const auto* farewell = std::get_if<Farewell>(&message)) {
            constexpr std::size_t longestReason = 500;
            m_hasSaidFarewell = true;
            throw Broken(printable(farewell->reason.substr(0, longestReason)));
        }
        if (!std::holds_alternative<Heartbeat>(message))
            return message;
    }
    if (m_hasClosed)
        throw Broken("");
    return std::nullopt;
}

} // namespace cuewire::live
