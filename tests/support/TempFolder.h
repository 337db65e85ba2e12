#pragma once

#include "support/MemoryProject.h"

#include <QTemporaryDir>

namespace cuewire::test {

/// A folder on disk that goes when this does.
class TempFolder {
public:
    /// In their text, ' stands for ".
    explicit TempFolder(const Files& files = {});
    explicit TempFolder(std::initializer_list<Files::value_type> files) : TempFolder(Files(files)) {}
    ~TempFolder();

    std::filesystem::path path(std::string_view inside = {}) const;
    /// The bytes as they are.
    void write(std::string_view file, std::string_view bytes) const;
    std::string read(std::string_view file) const;
    /// Every file's bytes, the hidden ones' too.
    Files contents() const;

private:
    QTemporaryDir m_folder;
};

/// Puts " for each '.
std::string asJson(std::string text);

} // namespace cuewire::test
