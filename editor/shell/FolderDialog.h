#pragma once

#include <QString>

#include <optional>

class QWidget;

namespace cuewire::editor {

/// Asks for a project's name and where to keep it. Gives the path of a folder that is new or empty.
std::optional<QString> askForNewFolder(QWidget* parent, const QString& title, const QString& action,
                                       const QString& suggestedName);

} // namespace cuewire::editor
