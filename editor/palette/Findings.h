#pragma once

#include "editor/document/Document.h"
#include "editor/ui/Glyph.h"

class QMenuBar;

namespace cuewire::editor {

/// Something that the palette can go to or do.
struct Finding {
    QString name;
    /// Where it is or what it is, which is searched too.
    QString context;
    Glyph glyph;
    std::function<void()> go;
    QString shortcut = {};
};

/// The assets, the open scene's objects, the commands that can be given now, and then all other objects.
std::vector<Finding> everythingIn(Document& document, const QMenuBar& menus);

/// The places of those that answer a search, best first. Equals keep their order.
std::vector<std::size_t> rankFindings(std::span<const Finding> findings, const QString& search);

} // namespace cuewire::editor
