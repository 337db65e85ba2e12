#pragma once

#include "cuewire/project/Project.h"
#include "cuewire/unity/CodeBase.h"
#include "cuewire/unity/Report.h"
#include "cuewire/unity/Yaml.h"

namespace cuewire::unity {

struct UnityFile {
    std::string path;
    /// Made from the path if the .meta file gives none.
    std::string guid = {};
    /// Of a script.
    const ClassOutline* attachedClass = nullptr;
    std::vector<Document> documents = {};
    bool isRead = false;

    bool isScene() const { return path.ends_with(".unity"); }
    bool isPrefab() const { return path.ends_with(".prefab"); }
    /// Animator controllers and timelines hold ScriptableObjects too.
    bool isAsset() const
    {
        return path.ends_with(".asset") || path.ends_with(".controller") || path.ends_with(".playable");
    }
    bool isScript() const { return path.ends_with(".cs"); }
    /// In Assets or an embedded package. Other files only lend their scripts.
    bool isOwn() const { return isOwnPath(path); }
    static bool isOwnPath(std::string_view path)
    {
        return path.starts_with("Assets/") || path.starts_with("Packages/");
    }
};

/// All that is read from a Unity project.
struct Inventory {
    /// In the same order on every machine.
    std::deque<UnityFile> files;
    std::unordered_map<std::string_view, UnityFile*> byGuid;
    CodeBase code;
    std::string productName;
    std::string firstSceneGuid;
    /// A guid that is not found may then still be in the project.
    bool lacksMetas = false;

    UnityFile* find(std::string_view guid) const;
};

/// False if `progress` said to stop.
bool takeInventory(const FileSource& source, Inventory& inventory, Report& report, const Project::Progress& progress);

} // namespace cuewire::unity
