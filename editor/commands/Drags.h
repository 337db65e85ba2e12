#pragma once

#include "editor/document/Document.h"

class QMimeData;

// What panels drag to each other.

namespace cuewire::editor {

inline constexpr const char* fileMimeType = "application/x-cuewire-file";
inline constexpr const char* objectsMimeType = "application/x-cuewire-objects";

/// An asset's or a folder's path.
QMimeData* dragOfFile(const std::string& path, const Assets& assets);
std::string fileIn(const QMimeData& drag);
QMimeData* dragOfObjects(std::span<const Address> objects);
std::vector<Address> objectsIn(const QMimeData& drag);

/// The dragged asset, if it is a prefab, a state machine or something that an object can hear.
AssetPtr droppableAssetIn(const QMimeData& drag, const Document& document);

} // namespace cuewire::editor
