#pragma once

#include "Commands.h"

// The commands for keeping a project in git.

namespace cuewire::cli {

struct DiffRequest {
    /// Two files or two projects; or one or none, to compare with a revision; or what git gives a diff driver.
    std::vector<std::string> paths;
    std::string revision;
    bool isForGit = false;
};

ExitStatus diff(const Catalog& catalog, const DiffRequest& request);

struct MergeRequest {
    std::string base;
    std::string ours;
    std::string theirs;
    /// The file's real path, which gives its kind and its project.
    std::string path;
};

ExitStatus merge(const Catalog& catalog, const MergeRequest& request);

/// `program` is how this one was started.
ExitStatus setUpGit(const std::string& project, const std::string& program);

} // namespace cuewire::cli
