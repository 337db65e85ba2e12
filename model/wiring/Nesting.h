#pragma once

#include "cuewire/wiring/Compilation.h"

namespace cuewire {

/// Objects or states, which a file lists flat with their parents' ids, in hierarchy order.
struct Nesting {
    std::vector<ObjectRow> rows;
    /// By the entry that was put at the top to open the loop.
    std::map<const Entry*, std::vector<const Entry*>> loops;
};

Nesting nest(const Entry& root, Key list, const Wiring& wiring);
/// For the compilation's node, which stands at the top.
void reportIfOrphan(Compilation& compilation, const Nesting& nesting);

} // namespace cuewire
