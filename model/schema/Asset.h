#pragma once

#include "cuewire/core/Problem.h"
#include "cuewire/schema/Entry.h"

#include <memory>
#include <optional>

namespace cuewire {

inline constexpr std::string_view projectFileName = "cuewire.json";
/// The project file has no id of its own. This one, which no asset can have, gives it an address.
inline constexpr std::string_view projectId = "@project";

/// One file of a project.
struct Asset {
    /// Relative to the project, with forward slashes.
    std::string path;
    Entry root;
    /// Why the file could not be read. Such an asset is empty, and is never edited or written.
    std::optional<Problem> fault = {};
    /// Differs whenever the content may differ, so a move keeps it. A project gives one to an asset that has 0.
    std::uint64_t revision = 0;

    Kind kind() const { return root.kind; }
    const Id& id() const { return root.id; }
    Address address() const { return {root.id}; }
    /// The file name up to its suffix.
    std::string_view name() const;
    bool hasObjects() const { return kind() == Kind::Scene || kind() == Kind::Prefab; }
};

using AssetPtr = std::shared_ptr<const Asset>;

std::string_view suffixOf(Kind kind);
/// Nothing for a file that is no asset.
std::optional<Kind> kindOfFile(std::string_view path);
/// A script holds no id, as no file refers to one: components name the type that it declares. So its path gives it one.
Id scriptId(std::string_view path);
/// Empty at the top of the project.
std::string_view folderOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);
std::string pathIn(std::string_view folder, std::string_view name);
bool isInFolder(std::string_view path, std::string_view folder);

} // namespace cuewire
