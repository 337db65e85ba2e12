#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// One way to be rid of a problem.
struct Fix {
    /// "Call Add".
    std::string label;
    /// For the problem that it was suggested for, or any that are alike.
    std::function<void(Draft&, std::span<const Problem>)> apply;
    bool deletes = false;
    /// It mends all that are alike, whichever it is given.
    bool mendsAll = false;
    /// It changes no wiring, and only stops the warning.
    bool silences = false;
};

/// The likeliest first. Empty where only the designer can tell what to do.
std::vector<Fix> fixesFor(const Project& project, const Problem& problem);

/// The problems that have the same cause, with this one among them. Each entry comes once.
std::vector<Problem> problemsLike(const Project& project, const Problem& problem, std::span<const Problem> all);

} // namespace cuewire
