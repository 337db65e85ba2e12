#include "cuewire/project/Disk.h"

#include <cstdio>
#include <fcntl.h>
#include <fstream>
#include <memory>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace cuewire {

namespace fs = std::filesystem;

std::string readWholeFile(const fs::path& path)
{
    std::string bytes(fs::file_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw std::system_error(errno, std::generic_category());
    return bytes;
}

void writeDurably(const fs::path& path, std::string_view content)
{
    const auto close = [](std::FILE* file) { std::fclose(file); };
#ifdef _WIN32
    const std::unique_ptr<std::FILE, decltype(close)> file(_wfopen(path.c_str(), L"wbx"), close);
    const auto reachDisk = [&] { return _commit(_fileno(file.get())) == 0; };
#else
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "wbx"), close);
    const auto reachDisk = [&] { return fsync(fileno(file.get())) == 0; };
#endif
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fflush(file.get()) != 0 || !reachDisk())
        throw std::system_error(errno, std::generic_category());
}

void syncFolder([[maybe_unused]] const fs::path& folder)
{
#ifndef _WIN32
    if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
#endif
}

FolderLock::FolderLock(const fs::path& folder)
{
    using namespace std::chrono_literals;
    for (auto waited = 0ms; !tryLock(folder); waited += 20ms) {
        if (waited > 5s)
            throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
        std::this_thread::sleep_for(20ms);
    }
}

// Where there can be no lock at all, as on some network disks, saving goes ahead without one.
#ifdef _WIN32

bool FolderLock::tryLock(const fs::path& folder)
{
    const fs::path file = folder / ".cuewire-lock";
    return _wsopen_s(&m_descriptor, file.c_str(), _O_CREAT | _O_RDWR | _O_TEMPORARY | _O_NOINHERIT, _SH_DENYRW,
                     _S_IREAD | _S_IWRITE) == 0 ||
           !fs::exists(file);
}

FolderLock::~FolderLock()
{
    if (m_descriptor >= 0)
        _close(m_descriptor);
}

#else

bool FolderLock::tryLock(const fs::path& folder)
{
    m_descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (m_descriptor < 0 || flock(m_descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    close(m_descriptor);
    return false;
}

FolderLock::~FolderLock()
{
    if (m_descriptor >= 0)
        close(m_descriptor);
}

#endif

} // namespace cuewire
