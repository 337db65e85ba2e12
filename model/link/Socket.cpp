#include "cuewire/link/Socket.h"

#include "cuewire/link/SystemSockets.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace cuewire::live {
namespace {

Refusal systemRefusal(std::string_view place)
{
    const std::string cause = native::lastError().message();
    return {fmt::format("The live link cannot use {}: {}.", place, cause)};
}

Result<sockaddr_un> privateAddress(std::string_view name)
{
    const auto folder = native::privateFolder();
    if (!folder)
        return folder.error();
    if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string_view::npos)
        return Refusal{"The live link's name must be a plain word, and no path."};

    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    const std::string path = fmt::format("{}/{}", *folder, name);
    if (path.size() >= sizeof address.sun_path)
        return Refusal{fmt::format("The live link cannot use {}: that is too long for a socket.", path)};
    std::ranges::copy(path, address.sun_path);
    return address;
}

const sockaddr* asGeneric(const sockaddr_un& address)
{
    return reinterpret_cast<const sockaddr*>(&address);
}

std::optional<std::size_t> bytesMoved(std::ptrdiff_t result)
{
    if (result > 0)
        return static_cast<std::size_t>(result);
    return result < 0 && native::wouldHaveWaited() ? std::optional<std::size_t>(0) : std::nullopt;
}

native::Handle asNative(std::intptr_t handle)
{
    return static_cast<native::Handle>(handle);
}

native::Length lengthOf(std::size_t bytes)
{
    return static_cast<native::Length>(std::min<std::size_t>(bytes, INT_MAX));
}

/// Negative if there is none.
std::intptr_t prepared(native::Handle handle)
{
    if (static_cast<std::intptr_t>(handle) >= 0)
        native::prepare(handle);
    return static_cast<std::intptr_t>(handle);
}

std::intptr_t newHandle()
{
    native::startUp();
    return prepared(socket(AF_UNIX, SOCK_STREAM, 0));
}

} // namespace

Result<std::optional<Socket>> Socket::connect(std::string_view name)
{
    const auto address = privateAddress(name);
    if (!address)
        return address.error();
    Socket made(newHandle());
    if (made.m_handle < 0)
        return systemRefusal("a socket");
    if (::connect(asNative(made.m_handle), asGeneric(*address), sizeof *address) != 0)
        return std::optional<Socket>();
    return std::optional(std::move(made));
}

Socket::~Socket()
{
    if (m_handle >= 0)
        native::release(asNative(m_handle));
}

std::optional<std::size_t> Socket::write(std::string_view bytes) const
{
    return bytes.empty()
               ? 0
               : bytesMoved(send(asNative(m_handle), bytes.data(), lengthOf(bytes.size()), native::withoutSignal));
}

std::optional<std::size_t> Socket::read(char* into, std::size_t most) const
{
    return bytesMoved(recv(asNative(m_handle), into, lengthOf(most), 0));
}

void Socket::wait(std::chrono::milliseconds longest, bool forRoom) const
{
    native::await({asNative(m_handle), static_cast<short>(forRoom ? POLLIN | POLLOUT : POLLIN), 0},
                  static_cast<int>(longest.count()));
}

Result<Doorway> Doorway::open(std::string_view name)
{
    namespace fs = std::filesystem;
    const auto address = privateAddress(name);
    if (!address)
        return address.error();
    const char* path = address->sun_path;
    const Socket probe(newHandle());
    if (connect(asNative(probe.m_handle), asGeneric(*address), sizeof *address) == 0 || native::wouldHaveWaited())
        return Refusal{"Another editor is already waiting for this game."};
    std::error_code error;
    fs::remove(path, error);

    constexpr int mostWaiting = 4;
    Socket made(newHandle());
    if (bind(asNative(made.m_handle), asGeneric(*address), sizeof *address) != 0)
        return systemRefusal(path);
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, error);
    if (listen(asNative(made.m_handle), mostWaiting) != 0)
        return systemRefusal(path);
    return Doorway(std::move(made), path);
}

Doorway::~Doorway()
{
    if (std::error_code error; !m_path.empty())
        std::filesystem::remove(m_path, error);
}

std::optional<Socket> Doorway::accept() const
{
    const std::intptr_t handle = prepared(::accept(asNative(m_socket.m_handle), nullptr, nullptr));
    return handle < 0 ? std::nullopt : std::optional(Socket(handle));
}

} // namespace cuewire::live
