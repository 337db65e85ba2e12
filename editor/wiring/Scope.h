#pragma once

#include "cuewire/project/Usages.h"

#include <QStringList>

namespace cuewire::editor {

/// How much of the project the graph shows.
struct Scope {
    enum class Range : std::uint8_t { Project, Scene, Around };
    Range range = Range::Project;
    /// The scene, or what it is around.
    Address subject = {};
    std::string bus = {};
    QStringList words = {};

    /// Each range has positions of its own.
    QString key() const;
    bool isFiltered() const { return !bus.empty() || !words.isEmpty(); }
};

struct ScopeContents {
    /// Links, transitions that hear an event, and components that raise an event field.
    std::vector<Usage> links;
    /// Shown even if nothing is wired to them.
    std::vector<AssetPtr> assets;
    /// There were more links than can usefully be shown.
    bool isCut = false;
};

/// Too many links to take in at once, so the graph opens on the selection's neighbourhood.
bool isLarge(const Project& project);

/// Around something, the work goes by its neighbours and not by the project's size.
ScopeContents contentsOf(const Project& project, const Scope& scope, const Id& openScene);

} // namespace cuewire::editor
