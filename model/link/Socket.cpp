#include "cuewire/link/Socket.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace cuewire::live {
namespace {

constexpr int socketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

Refusal systemRefusal(std::string_view place)
{
    const std::string cause = std::generic_category().message(errno);
    return {fmt::format("The live link cannot use {}: {}.", place, cause)};
}

/// The folder's permissions are what keeps other users out, so both ends check them.
Result<sockaddr_un> privateAddress(std::string_view name)
{
    const char* runtime = std::getenv("XDG_RUNTIME_DIR");
    const std::string folder = fmt::format("{}/cuewire-{}", runtime && *runtime == '/' ? runtime : "/tmp", geteuid());
    struct stat status {};
    if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) || lstat(folder.c_str(), &status) != 0)
        return systemRefusal(folder);
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
        return Refusal{fmt::format("The live link does not use {}, as it is not a folder that only you can open. "
                                   "Remove it.",
                                   folder)};
    if (name.empty() || name.starts_with('.') || name.find('/') != std::string_view::npos)
        return Refusal{"The live link's name must be a plain word, and no path."};

    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    const std::string path = fmt::format("{}/{}", folder, name);
    if (path.size() >= sizeof address.sun_path)
        return Refusal{fmt::format("The live link cannot use {}: that is too long for a socket.", path)};
    std::ranges::copy(path, address.sun_path);
    return address;
}

const sockaddr* asGeneric(const sockaddr_un& address)
{
    return reinterpret_cast<const sockaddr*>(&address);
}

std::optional<std::size_t> bytesMoved(ssize_t result)
{
    if (result > 0)
        return static_cast<std::size_t>(result);
    return result < 0 && (errno == EAGAIN || errno == EINTR) ? std::optional<std::size_t>(0) : std::nullopt;
}

} // namespace

Result<std::optional<Socket>> Socket::connect(std::string_view name)
{
    const auto address = privateAddress(name);
    if (!address)
        return address.error();
    Socket made(socket(AF_UNIX, SOCK_STREAM | socketFlags, 0));
    if (made.m_handle < 0)
        return systemRefusal("a socket");
    if (::connect(made.m_handle, asGeneric(*address), sizeof *address) != 0)
        return std::optional<Socket>();
    return std::optional(std::move(made));
}

Socket::~Socket()
{
    if (m_handle >= 0)
        close(m_handle);
}

std::optional<std::size_t> Socket::write(std::string_view bytes) const
{
    return bytes.empty() ? 0 : bytesMoved(send(m_handle, bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

std::optional<std::size_t> Socket::read(char* into, std::size_t most) const
{
    return bytesMoved(recv(m_handle, into, most, 0));
}

void Socket::wait(std::chrono::milliseconds longest, bool forRoom) const
{
    pollfd wanted{m_handle, static_cast<short>(forRoom ? POLLIN | POLLOUT : POLLIN), 0};
    poll(&wanted, 1, static_cast<int>(longest.count()));
}

Result<Doorway> Doorway::open(std::string_view name)
{
    const auto address = privateAddress(name);
    if (!address)
        return address.error();
    const char* path = address->sun_path;
    const Socket probe(socket(AF_UNIX, SOCK_STREAM | socketFlags, 0));
    if (connect(probe.m_handle, asGeneric(*address), sizeof *address) == 0 || errno == EAGAIN)
        return Refusal{"Another editor is already waiting for this game."};
    unlink(path);

    constexpr int mostWaiting = 4;
    Socket made(socket(AF_UNIX, SOCK_STREAM | socketFlags, 0));
    if (bind(made.m_handle, asGeneric(*address), sizeof *address) != 0 || chmod(path, S_IRUSR | S_IWUSR) != 0 ||
        listen(made.m_handle, mostWaiting) != 0)
        return systemRefusal(path);
    return Doorway(std::move(made), path);
}

Doorway::~Doorway()
{
    if (!m_path.empty())
        unlink(m_path.c_str());
}

std::optional<Socket> Doorway::accept() const
{
    const int handle = accept4(m_socket.m_handle, nullptr, nullptr, socketFlags);
    return handle < 0 ? std::nullopt : std::optional(Socket(handle));
}

} // namespace cuewire::live
