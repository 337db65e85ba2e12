#pragma once

#include "editor/canvas/Diagram.h"

#include <functional>

class QPainter;
class QWidget;

namespace cuewire::editor {

/// What there is to export, in its own coordinates.
struct Artwork {
    QRectF bounds;
    /// Is given the area to cover.
    std::function<void(QPainter&, const QRectF&)> paint;
};

/// With nothing selected or pulsing.
Artwork artworkOf(Diagram diagram);
/// As SVG if the path ends in .svg, and otherwise as PNG. Gives why it failed, or nothing.
QString exportArtwork(const Artwork& artwork, const QString& path);
/// Asks where, starting from a file of that name, and says if it fails.
void offerExport(QWidget& parent, const QString& title, const QString& fileName, const Artwork& artwork);

} // namespace cuewire::editor
