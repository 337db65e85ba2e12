#include "Git.h"

#include "cuewire/schema/Asset.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <sstream>

namespace cuewire::cli {
namespace {

#ifdef _WIN32
std::string quotedForShell(std::string_view word)
{
    return fmt::format("\"{}\"", word);
}
std::FILE* startReading(const std::string& command)
{
    return _wpopen(pathFromUtf8(command).c_str(), L"rb");
}
constexpr auto finishReading = _pclose;
#else
constexpr auto quotedForShell = quotedForGit;
std::FILE* startReading(const std::string& command)
{
    return popen(command.c_str(), "r");
}
constexpr auto finishReading = pclose;
#endif

struct Blob {
    std::string path;
    std::string name;
    std::size_t size = 0;
};

/// From `git ls-tree -l -z`, whose records are "MODE TYPE NAME SIZE\tPATH".
std::vector<Blob> assetsInTree(const std::string& tree)
{
    std::vector<Blob> blobs;
    std::istringstream records(tree);
    for (std::string record; std::getline(records, record, '\0');) {
        Blob blob{record.substr(record.find('\t') + 1), {}};
        std::string mode;
        std::string type;
        std::istringstream(record) >> mode >> type >> blob.name >> blob.size;
        if (mode.starts_with("100") && kindOfFile(blob.path) && ('/' + blob.path).find("/.") == std::string::npos)
            blobs.push_back(std::move(blob));
    }
    return blobs;
}

} // namespace

std::string quotedForGit(std::string_view word)
{
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

Result<std::string> runGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments)
{
    std::string command = "git -C " + quotedForShell(toUtf8(folder));
    for (const std::string& argument : arguments)
        command += ' ' + quotedForShell(argument);
    std::FILE* pipe = startReading(command);
    std::string output;
    std::array<char, 65536> buffer{};
    while (const std::size_t count = pipe ? std::fread(buffer.data(), 1, buffer.size(), pipe) : 0)
        output.append(buffer.data(), count);
    if (!pipe || finishReading(pipe) != 0)
        return Refusal{fmt::format("`git {}` failed in {}.", arguments[0], toUtf8(folder))};
    return output;
}

Result<RevisionSource> RevisionSource::of(const std::filesystem::path& root, const std::string& revision)
{
    const auto tree = runGit(root, {"ls-tree", "-r", "-l", "-z", "--end-of-options", revision});
    if (!tree)
        return tree.error();
    const auto blobs = assetsInTree(*tree);
    RevisionSource source;
    // As many as fit on any system's command line.
    constexpr std::size_t mostAtOnce = 100;
    for (std::size_t first = 0; first < blobs.size(); first += mostAtOnce) {
        const auto batch = std::span(blobs).subspan(first, std::min(mostAtOnce, blobs.size() - first));
        std::vector<std::string> arguments{"show"};
        for (const Blob& blob : batch)
            arguments.push_back(blob.name);
        const auto contents = runGit(root, arguments);
        if (!contents)
            return contents.error();
        std::size_t at = 0;
        for (const Blob& blob : batch)
            source.m_files[blob.path] = contents->substr(std::exchange(at, at + blob.size), blob.size);
    }
    return source;
}

Listing RevisionSource::list() const
{
    const auto paths = std::views::keys(m_files);
    return {{paths.begin(), paths.end()}, {}};
}

} // namespace cuewire::cli
