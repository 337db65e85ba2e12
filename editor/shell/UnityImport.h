#pragma once

#include "cuewire/schema/Catalog.h"

#include <QString>

#include <optional>

class QWidget;

namespace cuewire::editor {

struct FinishedImport {
    QString folder;
    QString report;
};

/// Asks for the folders, and imports with progress. Nothing is written if the designer cancels at any point.
/// `openFolder` is offered as the destination if it holds an earlier import.
std::optional<FinishedImport> importFromUnity(QWidget* parent, const Catalog& catalog, const QString& openFolder);

/// Does not wait for it to be closed.
void showImportReport(QWidget& parent, const QString& report);

} // namespace cuewire::editor
