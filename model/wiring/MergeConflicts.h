#pragma once

#include "cuewire/schema/Conflicts.h"
#include "cuewire/wiring/Wiring.h"

namespace cuewire {

class Compilation;

struct ToldConflict {
    /// In the wiring's asset.
    const Entry* entry = nullptr;
    /// Among the entry's conflicts.
    std::size_t index = 0;
    Conflict conflict;
    Problem problem;
    /// What choosing each side comes to: "“Crate”", "delete it".
    std::string ours = {};
    std::string theirs = {};
};

/// Those written in the wiring's own file.
std::vector<ToldConflict> conflictsIn(const Wiring& wiring);

/// The compiler's last step, as its words need all the others.
void reportConflicts(Compilation& compilation);

} // namespace cuewire
