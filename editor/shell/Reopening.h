#pragma once

#include "editor/document/Recovery.h"

class QWidget;

// What other editors, running or crashed, mean for a project that is being opened.

namespace cuewire::editor {

/// Asks if another editor has it open. False if the designer would rather leave it to that one.
bool mayOpenBesideOthers(const std::filesystem::path& root, QWidget* parent);
/// Finishes a save that was cut off.
void mendBeforeOpening(const std::filesystem::path& root);
/// Offers back the edits that an editor had not saved when it ended.
void offerLeftWork(Document& document, Recovery& recovery, QWidget& parent);
/// The project last left with unsaved edits, or nothing.
QString projectWithLeftWork();

} // namespace cuewire::editor
