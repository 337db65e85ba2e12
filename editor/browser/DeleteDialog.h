#pragma once

#include "editor/document/Document.h"

class QWidget;

namespace cuewire::editor {

/// Deletes an asset. If anything uses it, first shows where, and offers to point those uses at another.
void deleteWithCare(Document& document, QWidget& parent, const AssetPtr& asset);
/// Asks first, unless the folder holds no asset.
void deleteFolderWithCare(Document& document, QWidget& parent, const std::string& folder);

} // namespace cuewire::editor
