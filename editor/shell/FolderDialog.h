#pragma once

#include <QString>

#include <optional>

class QLineEdit;
class QWidget;

namespace cuewire::editor {

class Box;

/// A row with a field for a folder, and a button to browse for it.
QLineEdit& addFolderField(Box& box, const QString& key, const QString& caption);
/// With ~ spelled out.
QString typedFolder(const QLineEdit& field);
/// Where this user last made a project.
QString projectsFolder();
bool holdsFiles(const QString& folder);

/// Asks for a project's name and where to keep it. Gives the path of a folder that is new or empty.
std::optional<QString> askForNewFolder(QWidget* parent, const QString& title, const QString& action,
                                       const QString& suggestedName);

} // namespace cuewire::editor
