#pragma once

#include <QFont>

namespace cuewire::editor {

/// Remembered, as shaping the same words again was a fifth of each repaint.
double textWidth(const QFont& font, const QString& text);
/// Ends in an ellipsis if it is wider than `width`.
QString fittedText(const QFont& font, const QString& text, double width);

} // namespace cuewire::editor
