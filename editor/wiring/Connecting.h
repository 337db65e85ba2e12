#pragma once

#include "cuewire/edit/Choices.h"
#include "editor/document/Document.h"

class QWidget;

// Turns a wire between two things into an edit. Each end goes by address, so that it outlasts the diagram while a
// picker is open.

namespace cuewire::editor {

/// Holds the links between events and variables, which need some object to live on.
inline constexpr std::string_view rulesObjectName = "Rules";

struct WireStart {
    /// An event, a variable or a set; a component, with its output; or an object whose output is yet to be chosen.
    Address address;
    std::string output = {};
};

struct WireEnd {
    /// An asset or an object.
    Address address;
    /// A link whose response the new one should repeat.
    Address like = {};
};

struct Hookup {
    WireStart start;
    WireEnd end;
    /// The link whose end is being moved, if it is no new one.
    Address link = {};
    bool movesStart = false;
};

/// Why it cannot be made, or nothing.
QString objectionTo(const Project& project, const Hookup& hookup);

/// Asks what is still open, in pickers at a point on the screen, and makes the edit.
void hookUp(Document& document, QWidget& owner, QPoint at, const Hookup& hookup);

} // namespace cuewire::editor
