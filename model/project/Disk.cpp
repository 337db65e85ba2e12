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

namespace {

void throwUnless(bool succeeded)
{
    if (!succeeded)
        throw std::system_error(errno, std::generic_category());
}

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

OpenFile openFile(const fs::path& path, const fs::path& mode)
{
#ifdef _WIN32
    OpenFile file(_wfopen(path.c_str(), mode.c_str()));
#else
    OpenFile file(std::fopen(path.c_str(), mode.c_str()));
#endif
    throwUnless(file != nullptr);
    return file;
}

} // namespace

std::string readWholeFile(const fs::path& path, std::uintmax_t mostBytes)
{
    const std::uintmax_t size = fs::file_size(path);
    if (size > mostBytes)
        throw std::system_error(std::make_error_code(std::errc::file_too_large));
    std::string bytes(size, '\0');
    throwUnless(!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)).fail());
    return bytes;
}

void writeNewFile(const fs::path& path, std::string_view content)
{
    const OpenFile file = openFile(path, "wbx");
    throwUnless(std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
                std::fflush(file.get()) == 0);
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(fileno(file.get()), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void syncFile(const fs::path& path)
{
    const OpenFile file = openFile(path, "r+b");
#ifdef _WIN32
    throwUnless(_commit(_fileno(file.get())) == 0);
#else
    throwUnless(fsync(fileno(file.get())) == 0);
#endif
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
