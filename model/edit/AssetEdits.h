#pragma once

#include "cuewire/edit/Draft.h"

// Files and folders. Names are as the designer types them, without a suffix.

namespace cuewire {

/// Refuses a name that some system's disks cannot hold.
Result<> checkFileName(std::string_view name);
/// The name, or the first of "Name 2", "Name 3"… that is free in the folder. Kind::Stray asks for a folder's.
std::string freeName(const Project& project, std::string_view folder, std::string_view name, Kind kind);

/// Beside the first of its kind.
std::string usualFolderFor(const Project& project, Kind kind);

/// A project with one empty scene.
Project newProject(const Catalog& catalog, IdMaker& ids, std::string_view name);

/// `root` needs no id.
Address createAsset(Draft& draft, std::string_view folder, std::string_view name, Entry root);
void moveAsset(Draft& draft, const Asset& asset, std::string_view folder, std::string_view name);
void duplicateAsset(Draft& draft, const Asset& asset);
/// With a replacement, everything that used the asset uses that instead.
void deleteAsset(Draft& draft, const Asset& asset, std::string_view replacementId = {});
/// The assets that could stand in for one wherever it is used.
std::vector<AssetPtr> replacementsFor(const Project& project, const Asset& asset);

void createFolder(Draft& draft, std::string_view parent, std::string_view name);
void moveFolder(Draft& draft, std::string_view folder, std::string_view parent, std::string_view name);
void deleteFolder(Draft& draft, std::string_view folder);

} // namespace cuewire
