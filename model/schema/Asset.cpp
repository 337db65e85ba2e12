#include "cuewire/schema/Asset.h"

namespace cuewire {

std::string_view Asset::name() const
{
    if (kind() == Kind::Project)
        return root.text(Key::Name);
    std::string_view name = fileNameOf(path);
    name.remove_suffix(suffixOf(kind()).size());
    return name;
}

std::string_view suffixOf(Kind kind)
{
    switch (kind) {
    case Kind::Event: return ".event.json";
    case Kind::Variable: return ".variable.json";
    case Kind::Set: return ".set.json";
    case Kind::Scene: return ".scene.json";
    case Kind::Prefab: return ".prefab.json";
    case Kind::Machine: return ".machine.json";
    case Kind::Declarations: return ".components.json";
    case Kind::Script: return ".lua";
    case Kind::Scenario: return ".test.json";
    default: return {};
    }
}

std::optional<Kind> kindOfFile(std::string_view path)
{
    if (path == projectFileName)
        return Kind::Project;
    for (const Kind kind : {Kind::Event, Kind::Variable, Kind::Set, Kind::Scene, Kind::Prefab, Kind::Machine,
                            Kind::Declarations, Kind::Script, Kind::Scenario}) {
        if (path.ends_with(suffixOf(kind)))
            return kind;
    }
    return std::nullopt;
}

Id scriptId(std::string_view path)
{
    constexpr std::string_view digits = "0123456789abcdef";
    Id id;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (c != '_' && isValidId({&c, 1}))
            id += c;
        else
            id += {'_', digits[byte / 16], digits[byte % 16]};
    }
    return id;
}

std::string_view folderOf(std::string_view path)
{
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? std::string_view() : path.substr(0, slash);
}

std::string_view fileNameOf(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

std::string pathIn(std::string_view folder, std::string_view name)
{
    return folder.empty() ? std::string(name) : std::string(folder) + '/' + std::string(name);
}

bool isInFolder(std::string_view path, std::string_view folder)
{
    return folder.empty() || (path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/');
}

} // namespace cuewire
