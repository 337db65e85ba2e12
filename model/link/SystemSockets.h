#pragma once

#include "cuewire/core/Result.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <winsock2.h>
// It needs the one above.
#include <afunix.h>
#else
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#endif

// Where Windows and the other systems differ in their local sockets. Only Socket.cpp includes this.

namespace cuewire::live::native {

#ifdef _WIN32

using Handle = SOCKET;
using Length = int;
inline constexpr int withoutSignal = 0;

inline std::error_code lastError()
{
    return {WSAGetLastError(), std::system_category()};
}
inline bool wouldHaveWaited()
{
    return WSAGetLastError() == WSAEWOULDBLOCK;
}
inline void startUp()
{
    static WSADATA data;
    [[maybe_unused]] static const int started = WSAStartup(MAKEWORD(2, 2), &data);
}
/// It then never blocks, and no child process gets it.
inline void prepare(Handle handle)
{
    u_long yes = 1;
    ioctlsocket(handle, static_cast<long>(FIONBIO), &yes);
    SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
}
inline void release(Handle handle)
{
    closesocket(handle);
}
inline void await(pollfd wanted, int milliseconds)
{
    WSAPoll(&wanted, 1, milliseconds);
}
/// What lies under the user's local data is theirs alone from the start.
inline Result<std::string> privateFolder()
{
    const char* own = std::getenv("LOCALAPPDATA");
    const std::string folder = std::string(own ? own : "") + "\\cuewire-link";
    if (std::error_code error; !own || (std::filesystem::create_directories(folder, error), error))
        return Refusal{"The live link cannot make its folder under LOCALAPPDATA."};
    return folder;
}

#else

using Handle = int;
using Length = std::size_t;
inline constexpr int withoutSignal = MSG_NOSIGNAL;

inline std::error_code lastError()
{
    return {errno, std::generic_category()};
}
inline bool wouldHaveWaited()
{
    return errno == EAGAIN || errno == EINTR;
}
inline void startUp() {}
/// It then never blocks, and no child process gets it.
inline void prepare(Handle handle)
{
    fcntl(handle, F_SETFL, O_NONBLOCK);
    fcntl(handle, F_SETFD, FD_CLOEXEC);
}
inline void release(Handle handle)
{
    close(handle);
}
inline void await(pollfd wanted, int milliseconds)
{
    poll(&wanted, 1, milliseconds);
}
/// The folder's permissions are what keeps other users out, so both ends check them.
inline Result<std::string> privateFolder()
{
    const char* runtime = std::getenv("XDG_RUNTIME_DIR");
    const std::string folder =
        std::string(runtime && *runtime == '/' ? runtime : "/tmp") + "/cuewire-" + std::to_string(geteuid());
    struct stat status {};
    if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) || lstat(folder.c_str(), &status) != 0) {
        const std::string cause = lastError().message();
        return Refusal{"The live link cannot use " + folder + ": " + cause + "."};
    }
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
        return Refusal{"The live link does not use " + folder +
                       ", as it is not a folder that only you can open. Remove it."};
    return folder;
}

#endif

} // namespace cuewire::live::native
