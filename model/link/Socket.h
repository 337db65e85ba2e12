#pragma once

#include "cuewire/core/Result.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

// All that the link needs of the operating system. Only `wait` blocks, and nothing raises a signal.

namespace cuewire::live {

/// One end of a byte stream between two processes of this user.
class Socket {
public:
    /// Nothing while nobody listens under that name. Refuses if the place is not this user's alone.
    static Result<std::optional<Socket>> connect(std::string_view name);

    explicit Socket(std::intptr_t handle) : m_handle(handle) {}
    Socket(Socket&& other) noexcept : m_handle(std::exchange(other.m_handle, -1)) {}
    Socket& operator=(Socket&& other) noexcept
    {
        std::swap(m_handle, other.m_handle);
        return *this;
    }
    ~Socket();

    /// Each gives how many bytes it could move just now, or nothing once the other end has gone.
    std::optional<std::size_t> write(std::string_view bytes) const;
    std::optional<std::size_t> read(char* into, std::size_t most) const;
    /// Until there is something to read, or room to write if that is asked for.
    void wait(std::chrono::milliseconds longest, bool forRoom) const;

private:
    friend class Doorway;

    std::intptr_t m_handle;
};

/// Listens under a name, in a folder that only this user can enter.
class Doorway {
public:
    /// Takes the name over from a process that has died, but not from a living one.
    static Result<Doorway> open(std::string_view name);

    Doorway(Doorway&& other) noexcept : m_socket(std::move(other.m_socket)), m_path(std::exchange(other.m_path, {})) {}
    ~Doorway();

    std::optional<Socket> accept() const;
    const std::filesystem::path& path() const { return m_path; }

private:
    Doorway(Socket socket, std::filesystem::path path) : m_socket(std::move(socket)), m_path(std::move(path)) {}

    Socket m_socket;
    std::filesystem::path m_path;
};

} // namespace cuewire::live
