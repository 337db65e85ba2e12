#pragma once

#include "cuewire/runtime/Picture.h"

#include <QDir>
#include <QPainter>
#include <QSvgRenderer>

#include <map>

namespace cuewire::editor {

/// Paints figures in stage coordinates, and keeps the pictures that they use.
class FigurePainter {
public:
    /// Forgets the pictures, so that changed files are read again.
    void setFolder(const QString& projectFolder);
    void paint(QPainter& painter, const Figure& figure);

private:
    struct Image {
        std::unique_ptr<QSvgRenderer> drawing;
        QImage pixels;
    };
    void paintImage(QPainter& painter, const QRectF& box, const Mark& mark);

    QDir m_folder;
    std::map<std::string, Image> m_images;
};

QTransform transformOf(const Pose& pose);
/// Around all its marks, on the stage. Empty if it has none.
QPolygonF outlineOf(const Figure& figure);

} // namespace cuewire::editor
