#include "cuewire/core/Text.h"
#include "cuewire/schema/Catalog.h"

#include <fmt/format.h>

// The part of Catalog that knows where types come from, and takes in a project's own.

namespace cuewire {

struct Catalog::OfProject {
    struct File {
        AssetPtr asset;
        Declared declared;
        /// The declared ones, and those with other files and the code.
        std::vector<Problem> problems = {};
    };
    std::map<std::string, File, std::less<>> files;
    /// Earlier versions too, at which a view or a component may still point.
    std::vector<std::shared_ptr<ComponentType>> types;
};

namespace {

Declared readDeclaringFile(const Catalog& catalog, const Asset& file, const Declared* earlier)
{
    if (file.kind() == Kind::Declarations)
        return readDeclarations(file);
    if (!catalog.readScript)
        return {};
    Declared declared = catalog.readScript(file);
    const auto runs = [](const Declared& each) { return !each.types.empty() && each.types[0].binding; };
    if (!runs(declared) && earlier && runs(*earlier))
        declared.types = earlier->types;
    return declared;
}

} // namespace

void Catalog::addFormerName(ComponentType& type, std::string name)
{
    m_byName.emplace(name, type.index);
    type.formerly.push_back(std::move(name));
}

void Catalog::markBuiltIn()
{
    for (const auto& type : m_types)
        type->origin = Origin::BuiltIn;
}

std::shared_ptr<ComponentType> Catalog::placed(const ComponentType& type, std::size_t index) const
{
    auto copy = std::make_shared<ComponentType>(type);
    copy->index = static_cast<std::uint32_t>(index);
    if (!copy->binding && makeStandIn)
        copy->binding = makeStandIn(*copy);
    return copy;
}

void Catalog::adopt(const std::shared_ptr<ComponentType>& type)
{
    m_types.push_back(type);
    m_byName[type->name] = type->index;
    for (const std::string& name : type->formerly)
        m_byName.emplace(name, type->index);
}

bool Catalog::hasRoomFor(const ComponentType& type, const Asset& file, std::vector<Problem>& problems) const
{
    const auto report = [&](Code code, std::string message) {
        problems.push_back({code, std::move(message), file.path, std::max(type.line, 1U), file.address()});
    };
    const ComponentType* inUse = find(type.name);
    if (!inUse || (inUse->name != type.name && inUse->isOfProject()))
        return true;
    const std::string_view whose = inUse->origin == Origin::BuiltIn ? "Cuewire's own" : "The game's";
    if (inUse->isOfProject() && kindOfFile(inUse->file) == file.kind()) {
        report(code::invalidValue, fmt::format("{} is declared both here and in {}, line {}. Rename or remove one.",
                                               inQuotes(type.name), inUse->file, std::max(inUse->line, 1U)));
    } else if (file.kind() == Kind::Script) {
        report(code::declarationDiffers,
               fmt::format("{} {} is used in place of this script. Give the script's component another name.", whose,
                           inQuotes(inUse->name)));
    } else if (const auto found = differences(type, *inUse); !found.empty() && !inUse->partial) {
        report(code::declarationDiffers,
               fmt::format("{} {} is used in place of this declaration, and differs. {}",
                           inUse->isOfProject() ? "The script's" : whose, inQuotes(inUse->name), joined(found, " ")));
    }
    return false;
}

Catalog Catalog::with(const Assets& assets) const
{
    Catalog result = *this;
    std::erase_if(result.m_byName, [&](const auto& named) { return m_types[named.second]->isOfProject(); });
    std::erase_if(result.m_types, [](const auto& type) { return type->isOfProject(); });
    const auto project = std::make_shared<OfProject>();
    if (m_project)
        project->types = m_project->types;
    std::vector<AssetPtr> files = assets.ofKind({Kind::Script, Kind::Declarations});
    std::ranges::stable_partition(files, [](const AssetPtr& file) { return file->kind() == Kind::Script; });
    for (const AssetPtr& asset : files) {
        const OfProject::File* earlier =
            m_project && m_project->files.contains(asset->path) ? &m_project->files.at(asset->path) : nullptr;
        OfProject::File& file = project->files[asset->path];
        file.asset = asset;
        const bool isUnchanged = earlier && earlier->asset == asset;
        file.declared =
            isUnchanged ? earlier->declared : readDeclaringFile(*this, *asset, earlier ? &earlier->declared : nullptr);
        file.problems = file.declared.problems;
        for (const ComponentType& type : file.declared.types) {
            if (!result.hasRoomFor(type, *asset, file.problems))
                continue;
            const std::size_t index = result.m_types.size();
            const bool isKnown = isUnchanged && index < m_types.size() && m_types[index]->name == type.name &&
                                 m_types[index]->file == type.file;
            result.adopt(isKnown ? m_types[index] : project->types.emplace_back(placed(type, index)));
        }
    }
    result.m_project = project;
    return result;
}

bool Catalog::isFor(const Assets& assets) const
{
    const auto files = assets.ofKind({Kind::Script, Kind::Declarations});
    if (!m_project)
        return files.empty();
    return std::ranges::equal(files, std::views::values(m_project->files), {}, {}, &OfProject::File::asset);
}

std::span<const Problem> Catalog::problemsIn(std::string_view path) const
{
    if (!m_project || !m_project->files.contains(path))
        return {};
    return m_project->files.find(path)->second.problems;
}

} // namespace cuewire
