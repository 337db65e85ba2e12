#include "editor/canvas/Exporting.h"

#include "editor/canvas/DiagramPainter.h"

#include <QRegularExpression>
#include <QSaveFile>
#include <QSvgGenerator>

namespace cuewire::editor {
namespace {

void paintWhole(QPaintDevice& device, const Diagram& diagram, const QRectF& area, double scale)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-area.topLeft());
    painter.fillRect(area, colorOf(Tone::Canvas));
    paintDiagram(painter, diagram, area);
}

/// XML cannot hold control characters, U+FFFE or U+FFFF, even escaped.
void makePlain(Diagram& diagram)
{
    static const QRegularExpression controls(R"([\x00-\x1f\x{fffe}\x{ffff}])");
    for (DiagramNode& node : diagram.nodes) {
        node.isSelected = false;
        for (QString* text : {&node.title, &node.subtitle, &node.aside})
            text->replace(controls, " ");
        for (DiagramRow& row : node.rows) {
            row.text.replace(controls, " ");
            row.note.replace(controls, " ");
        }
    }
    for (DiagramWire& wire : diagram.wires) {
        wire.isSelected = false;
        wire.pulsedAt = -1;
        wire.caption.replace(controls, " ");
    }
}

} // namespace

QString exportDiagram(Diagram diagram, const QString& path)
{
    constexpr double margin = 70;
    constexpr double mostPixels = 64e6;
    makePlain(diagram);
    const QRectF area = diagram.bounds().adjusted(-margin, -margin, margin, margin);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return file.errorString();
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&file);
        drawing.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiX());
        drawing.setViewBox(QRectF(QPointF(), area.size()));
        paintWhole(drawing, diagram, area, 1);
    } else {
        const double scale = std::min({2.0, std::sqrt(mostPixels / (area.width() * area.height())),
                                       30'000 / std::max(area.width(), area.height())});
        QImage image((area.size() * scale).toSize(), QImage::Format_RGB32);
        paintWhole(image, diagram, area, scale);
        if (!image.save(&file, "PNG"))
            return QObject::tr("The picture could not be made.");
    }
    return file.commit() ? QString() : file.errorString();
}

} // namespace cuewire::editor
