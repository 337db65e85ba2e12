#pragma once

#include "editor/document/Document.h"

namespace cuewire::editor {

/// Stands for a project in the names of what this user keeps about it.
QString projectKey(const std::filesystem::path& root);
/// A folder of this user's, outside every project. It is made if need be.
QString personalFolder(const QString& name);

/// The settings key under which this user keeps something about this project, outside its files.
QString personalKey(const Document& document, const char* what);
/// Storing a setting waits for the disk, so this does it only if the value is new.
void keepSetting(const QString& key, const QVariant& value);

} // namespace cuewire::editor
