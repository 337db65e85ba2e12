#pragma once

#include "support/SceneText.h"

namespace cuewire::test {

/// The objects o0, o1 and so on, each inside the one before. The last logs "bottom" when it hears Ping.
inline Files deepScene(int depth)
{
    std::string objects = "{'id': 'o0', 'name': 'o0'},";
    for (int level = 1; level + 1 < depth; ++level)
        objects += fmt::format("{{'id': 'o{0}', 'name': 'o{0}', 'parent': 'o{1}'}},", level, level - 1);
    objects += object("last", hears("ping", says("deepest", "'bottom'")),
                      fmt::format("'name': 'Last', 'parent': 'o{}'", depth - 2),
                      component("at", "Transform") + component("shape", "Shape"));
    return filesWith(objects);
}

} // namespace cuewire::test
