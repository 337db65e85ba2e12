#include "support/TempFolder.h"

#include <fstream>

namespace cuewire::test {

namespace fs = std::filesystem;

TempFolder::TempFolder(const Files& files)
{
    for (const auto& [file, text] : files)
        write(file, asJson(text));
}

// QTemporaryDir cannot remove a file whose name is not UTF-8.
TempFolder::~TempFolder()
{
    std::error_code ignored;
    fs::remove_all(path(), ignored);
}

fs::path TempFolder::path(std::string_view inside) const
{
    const fs::path root = pathFromUtf8(m_folder.path().toStdString());
    return inside.empty() ? root : root / pathFromUtf8(inside);
}

void TempFolder::write(std::string_view file, std::string_view bytes) const
{
    fs::create_directories(path(file).parent_path());
    std::ofstream(path(file), std::ios::binary) << bytes;
}

std::string TempFolder::read(std::string_view file) const
{
    std::ifstream stream(path(file), std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

Files TempFolder::contents() const
{
    Files files;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(path())) {
        const std::string file = toUtf8(item.path().lexically_relative(path()));
        if (item.is_regular_file())
            files[file] = read(file);
    }
    return files;
}

std::string asJson(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace cuewire::test
