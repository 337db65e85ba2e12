#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// What saving needs and standard C++ does not have. Each throws std::system_error.

namespace cuewire {

/// Past `mostBytes` it throws `file_too_large`.
std::string readWholeFile(const std::filesystem::path& path, std::uintmax_t mostBytes = UINTMAX_MAX);
/// Its bytes set off for the disk, so that many files can be on their way at once.
void writeNewFile(const std::filesystem::path& path, std::string_view content);
/// Waits until a file's bytes are on the disk: a rename that overtook them would leave it empty.
void syncFile(const std::filesystem::path& path);
/// Waits until a folder's list of names is on the disk, where the system can tell.
void syncFolder(const std::filesystem::path& folder);

/// Lets one program at a time save in a folder. The system lifts it when that program ends, however it ends.
class FolderLock {
public:
    /// Waits a few seconds for its turn, and then throws `device_or_resource_busy`.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    /// False while another holds it.
    bool tryLock(const std::filesystem::path& folder);

    int m_descriptor = -1;
};

} // namespace cuewire
