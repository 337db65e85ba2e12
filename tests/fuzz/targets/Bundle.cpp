#include "fuzz/targets/Bundle.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

namespace cuewire::test {
namespace {

constexpr std::string_view fileMark = "\n#file ";

} // namespace

std::string bundled(const Files& files)
{
    std::string input;
    for (const auto& [path, bytes] : files)
        input.append(path.empty() ? "" : std::string(fileMark) + path + '\n').append(bytes);
    return input;
}

Files unbundled(std::string_view input)
{
    Files files;
    for (std::string path;;) {
        const std::size_t end = input.find(fileMark);
        if (end != 0 || !path.empty())
            files[path] = input.substr(0, end);
        const std::size_t lineEnd = end == std::string_view::npos ? end : input.find('\n', end + 1);
        if (lineEnd == std::string_view::npos)
            return files;
        path = input.substr(end + fileMark.size(), lineEnd - end - fileMark.size());
        input.remove_prefix(lineEnd + 1);
    }
}

Files assetsIn(const std::filesystem::path& folder)
{
    const FolderSource source(folder);
    Files files;
    for (const std::string& path : source.list().files) {
        if (!kindOfFile(path))
            continue;
        const auto bytes = source.read(path);
        const auto data = readData(*bytes);
        files[path] = data ? writeData(*data) : *bytes;
    }
    return files;
}

std::vector<Files> projectsInRepository()
{
    std::vector<Files> projects;
    for (const char* top : {"assets", "tests"}) {
        for (const auto& item : std::filesystem::recursive_directory_iterator(pathFromUtf8(CUEWIRE_SOURCE_DIR) / top)) {
            if (item.path().filename() == projectFileName)
                projects.push_back(assetsIn(item.path().parent_path()));
        }
    }
    // The frozen project once more, without the scenes that it does not play.
    Files& played = projects.emplace_back(assetsIn(pathFromUtf8(CUEWIRE_SOURCE_DIR "/tests/formats/1")));
    played.erase("Scenes/Components.scene.json");
    played.erase("Scenes/Damaged.scene.json");
    return projects;
}

std::vector<std::string> formatWords()
{
    std::vector<std::string_view> names;
    for (std::size_t key = 0; key < keyCount; ++key)
        names.push_back(infoOf(static_cast<Key>(key)).name);
    for (const ComponentType& type : builtIns().catalog().types()) {
        names.push_back(type.name);
        for (const auto& members : {namesOf(type.properties), namesOf(type.methods), namesOf(type.outputs)})
            names.insert(names.end(), members.begin(), members.end());
    }
    return {names.begin(), names.end()};
}

} // namespace cuewire::test
