#pragma once

#include "cuewire/project/Project.h"

namespace cuewire {

/// What has changed from one version of an asset to another, a sentence for each change: "Gate no longer listens to
/// BossDefeated." Each is named in the words of its own wiring.
std::vector<std::string> describeChanges(const Wiring& before, const Wiring& after);

struct FileDifference {
    /// The later one, if it has moved.
    std::string path;
    std::vector<std::string> sentences;
    bool isUnreadable = false;
};

/// Either asset may be null, for a file that was added or deleted. Each must be in its project, which gains a stand-in
/// for any asset that it mentions and lacks, so that there is a name to go by.
FileDifference compareFiles(Project& earlier, const AssetPtr& before, Project& later, const AssetPtr& after);
/// The files that differ, by path. They are paired by id, so a move is told as one.
std::vector<FileDifference> compareProjects(Project earlier, Project later);

} // namespace cuewire
