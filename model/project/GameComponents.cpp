#include "cuewire/project/GameComponents.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Writer.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace {

/// Marks what the game wrote, so that it can be told from what a designer is still waiting for.
constexpr std::string_view inCodeKey = "inCode";
constexpr std::array memberLists{Key::DeclaredProperties, Key::DeclaredMethods, Key::DeclaredOutputs};

/// The same on every run, unlike the editor's ids.
Id steadyId(std::string_view name, const std::function<bool(const Id&)>& isTaken)
{
    Id stem = lowerAscii(name);
    std::ranges::replace_if(
        stem,
        [](char c) {
            return !isValidId({&c, 1});
        },
        '-');
    Id id = stem;
    for (int number = 2; !isValidId(id) || isTaken(id); ++number)
        id = fmt::format("{}-{}", stem, number);
    return id;
}

Data mergedMembers(const Data& written, const Data& declared, const ComponentType* type, Key list)
{
    Data::List merged;
    std::set<std::string_view> served;
    for (const Data& member : written.items()) {
        served.insert(member["name"].text());
        merged.push_back(member.with(inCodeKey, true));
        for (const Data& earlier : declared.items()) {
            if (earlier["name"] == member["name"] && member["note"].isNull() && !earlier["note"].isNull())
                merged.back() = merged.back().with("note", earlier["note"]);
        }
    }
    for (const Data& member : declared.items()) {
        const std::string_view name = member["name"].text();
        const bool isServed =
            served.contains(name) || (type && list == Key::DeclaredMethods && findMethod(type->methods, name));
        if (!isServed && member[inCodeKey] != Data(true))
            merged.push_back(member);
    }
    return Data::list(std::move(merged));
}

/// Gives false if nothing is left of a type that the code has lost.
bool updateDeclaration(Entry& entry, const ComponentType* type)
{
    const Entry written = type ? declarationOf(*type) : Entry::make(Kind::Declaration, {});
    const auto hasMembers = [&] { return std::ranges::any_of(memberLists, [&](Key list) { return entry.has(list); }); };
    const bool hadMembers = hasMembers();
    for (const Key list : memberLists) {
        if (entry.written(list).is<Data::List>() || written.has(list))
            entry.set(list, mergedMembers(written.data(list), entry.data(list), type, list));
    }
    if (!type)
        return !hadMembers || hasMembers();
    for (const Key key : {Key::Name, Key::Category, Key::Formerly, Key::Partial})
        entry.set(key, written.written(key));
    if (written.has(Key::Note))
        entry.set(Key::Note, written.written(Key::Note));
    return true;
}

void updateDeclarations(Entry& root, const Catalog& catalog, std::set<const ComponentType*>& described)
{
    for (auto entry = root.children.begin(); entry != root.children.end();) {
        const ComponentType* type = catalog.find(entry->text(Key::Name));
        if (type && type->origin != Origin::Game)
            type = nullptr;
        described.insert(type);
        entry = updateDeclaration(*entry, type) ? entry + 1 : root.children.erase(entry);
    }
}

/// Designers may have saved since the project was opened.
Assets withDeclarationsIn(const FileSource& source, const Assets& opened)
{
    Assets assets = opened;
    for (const AssetPtr& asset : opened.all()) {
        if (asset->kind() == Kind::Declarations)
            assets.take(asset->path);
    }
    for (const std::string& path : source.list().files) {
        if (kindOfFile(path) == Kind::Declarations)
            assets.put(std::make_shared<Asset>(loadAsset(source, path, Kind::Declarations)));
    }
    return assets;
}

Result<std::vector<FileChange>> changesToDescribe(const Catalog& catalog, const Assets& assets, std::string_view path)
{
    if (kindOfFile(path) != Kind::Declarations)
        return Refusal{fmt::format("{} must end in {}.", inQuotes(path), suffixOf(Kind::Declarations))};
    std::map<std::string, Entry, std::less<>> roots;
    std::set<const ComponentType*> described;
    for (const AssetPtr& asset : assets.all()) {
        if (asset->kind() != Kind::Declarations)
            continue;
        if (const auto& fault = asset->fault)
            return Refusal{fmt::format("{}:{}: {}", fault->file, fault->line, fault->message)};
        updateDeclarations(roots[asset->path] = asset->root, catalog, described);
    }

    for (const ComponentType& type : catalog.types()) {
        if (type.origin != Origin::Game || described.contains(&type))
            continue;
        if (!roots.contains(path)) {
            const std::string_view name = fileNameOf(path.substr(0, path.size() - suffixOf(Kind::Declarations).size()));
            const auto isAssetId = [&](const Id& id) { return !assets.allWithId(id).empty(); };
            roots.emplace(path, Entry::make(Kind::Declarations, steadyId(Id(name) + "-components", isAssetId)));
        }
        auto& entries = roots.find(path)->second.children;
        const auto isEntryId = [&](const Id& id) { return std::ranges::count(entries, id, &Entry::id) > 0; };
        entries.push_back(Entry::makeIn(Key::Types, steadyId(type.name, isEntryId)));
        updateDeclaration(entries.back(), &type);
    }

    std::vector<FileChange> changes;
    for (const auto& [file, root] : roots) {
        std::string text = writeAsset(root);
        if (const AssetPtr before = assets.at(file); !before || writeAsset(before->root) != text)
            changes.push_back({file, std::move(text)});
    }
    return changes;
}

} // namespace

Result<std::vector<FileChange>> describeComponents(const Project& project, std::string_view path)
{
    return changesToDescribe(project.catalog(), project.assets(), path);
}

Result<> writeComponents(const Project& project, const std::filesystem::path& root, std::string_view path)
{
    return updateFiles(root, [&] {
        return changesToDescribe(project.catalog(), withDeclarationsIn(FolderSource(root), project.assets()), path);
    });
}

} // namespace cuewire
