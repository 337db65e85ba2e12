#include "editor/canvas/Exporting.h"

#include "editor/canvas/DiagramPainter.h"
#include "editor/ui/Notices.h"

#include <QFileDialog>
#include <QSaveFile>
#include <QSvgGenerator>

namespace cuewire::editor {
namespace {

void paintWhole(QPaintDevice& device, const Artwork& artwork, const QRectF& area, double scale)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-area.topLeft());
    painter.fillRect(area, colorOf(Tone::Canvas));
    artwork.paint(painter, area);
}

} // namespace

Artwork artworkOf(Diagram diagram)
{
    for (DiagramNode& node : diagram.nodes)
        node.isSelected = false;
    for (DiagramWire& wire : diagram.wires) {
        wire.isSelected = false;
        wire.pulsedAt = -1;
    }
    const QRectF bounds = diagram.bounds();
    return {bounds, [plain = std::move(diagram)](QPainter& painter, const QRectF& area) {
                paintDiagram(painter, plain, area);
            }};
}

QString exportArtwork(const Artwork& artwork, const QString& path)
{
    constexpr double margin = 70;
    constexpr double mostPixels = 64e6;
    const QRectF area = artwork.bounds.adjusted(-margin, -margin, margin, margin);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return file.errorString();
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&file);
        drawing.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiX());
        drawing.setViewBox(QRectF(QPointF(), area.size()));
        paintWhole(drawing, artwork, area, 1);
    } else {
        const double scale = std::min({2.0, std::sqrt(mostPixels / (area.width() * area.height())),
                                       30'000 / std::max(area.width(), area.height())});
        QImage image((area.size() * scale).toSize(), QImage::Format_RGB32);
        paintWhole(image, artwork, area, scale);
        if (!image.save(&file, "PNG"))
            return QObject::tr("The picture could not be made.");
    }
    return file.commit() ? QString() : file.errorString();
}

void offerExport(QWidget& parent, const QString& title, const QString& fileName, const Artwork& artwork)
{
    QString filter;
    QString path = QFileDialog::getSaveFileName(&parent, title, QDir::home().filePath(fileName),
                                                QObject::tr("SVG drawing (*.svg);;PNG picture (*.png)"), &filter);
    if (path.isEmpty())
        return;
    if (!path.endsWith(".svg", Qt::CaseInsensitive) && !path.endsWith(".png", Qt::CaseInsensitive)) {
        path += filter.contains("*.png") ? ".png" : ".svg";
        if (QFileInfo::exists(path) &&
            ask(&parent, QObject::tr("Replace %1?").arg(QFileInfo(path).fileName()), {},
                {{QObject::tr("Cancel"), QMessageBox::RejectRole}, {QObject::tr("Replace")}}) != 1)
            return;
    }
    if (const QString failure = exportArtwork(artwork, path); !failure.isEmpty())
        warn(&parent, QObject::tr("The picture could not be exported."), failure);
}

} // namespace cuewire::editor
