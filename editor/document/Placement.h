#pragma once

#include "editor/document/Document.h"

// Edits that go by where objects stand on the stage.

namespace cuewire::editor {

/// The open scene as the stage shows it while editing.
Picture sketchOf(const Document& document);

/// By a distance on the stage. An object with no Transform gets one.
void moveObjects(Draft& draft, const Document& document, std::span<const Address> objects, Vector2 by);
/// As reparent, but the objects stay where they are on the stage.
void reparentInPlace(Draft& draft, const Document& document, std::span<const Address> objects, const Address& parent,
                     std::string_view before);

/// Near the middle of the stage, where a new object hides no other.
Vector2 freeSpot(const Document& document);
Entry newTransform(IdMaker& ids, Vector2 position = {});

} // namespace cuewire::editor
