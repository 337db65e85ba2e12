#include "editor/views/FigurePainter.h"

#include "editor/run/Speaker.h"
#include "editor/ui/Strings.h"
#include "editor/ui/Theme.h"

namespace cuewire::editor {
namespace {

QRectF boxOf(const Mark& mark)
{
    return QRectF(mark.center.x - mark.size.x / 2, mark.center.y - mark.size.y / 2, mark.size.x, mark.size.y)
        .normalized();
}

void paintText(QPainter& painter, const QRectF& box, const Mark& mark)
{
    static constexpr std::array alignments{Qt::AlignHCenter, Qt::AlignLeft, Qt::AlignRight};
    QFont font = scaledFont(1, QFont::Medium);
    font.setPixelSize(static_cast<int>(std::clamp(mark.textSize * 0.92, 1.0, 2000.0)));
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    painter.setPen(toQColor(mark.color));
    painter.drawText(box,
                     static_cast<int>(alignments.at(static_cast<std::size_t>(mark.align)) | Qt::AlignVCenter) |
                         Qt::TextWordWrap | Qt::TextDontClip,
                     qs(mark.text));
}

} // namespace

QTransform transformOf(const Pose& pose)
{
    return QTransform().translate(pose.position.x, pose.position.y).rotate(pose.rotation).scale(pose.scale, pose.scale);
}

QPolygonF outlineOf(const Figure& figure)
{
    QRectF all;
    for (const Mark& mark : figure.marks)
        all |= boxOf(mark);
    return all.isNull() ? QPolygonF() : transformOf(figure.pose).map(QPolygonF(all));
}

void FigurePainter::setFolder(const QString& projectFolder)
{
    m_folder.setPath(projectFolder);
    m_images.clear();
}

void FigurePainter::paint(QPainter& painter, const Figure& figure)
{
    const QTransform onStage = painter.transform();
    painter.setTransform(transformOf(figure.pose), true);
    for (const Mark& mark : figure.marks) {
        const QRectF box = boxOf(mark);
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(mark.color));
        const double radius = std::min({mark.cornerRadius, box.width() / 2, box.height() / 2});
        switch (mark.form) {
        case Mark::Form::Rectangle: painter.drawRoundedRect(box, radius, radius); break;
        case Mark::Form::Ellipse: painter.drawEllipse(box); break;
        case Mark::Form::Triangle:
            painter.drawPolygon(QPolygonF({box.bottomLeft(), QPointF(box.center().x(), box.top()), box.bottomRight()}));
            break;
        case Mark::Form::Text: paintText(painter, box, mark); break;
        case Mark::Form::Image: paintImage(painter, box, mark); break;
        }
    }
    painter.setTransform(onStage);
}

void FigurePainter::paintImage(QPainter& painter, const QRectF& box, const Mark& mark)
{
    const auto [place, isNew] = m_images.try_emplace(mark.text);
    Image& image = place->second;
    if (const QString file = isNew ? fileInProject(m_folder, mark.text) : QString();
        file.endsWith(".svg", Qt::CaseInsensitive))
        image.drawing = std::make_unique<QSvgRenderer>(file);
    else if (!file.isEmpty())
        image.pixels.load(file);

    painter.save();
    painter.setOpacity(painter.opacity() * mark.color.alpha);
    if (image.drawing && image.drawing->isValid()) {
        image.drawing->render(&painter, box);
    } else if (!image.pixels.isNull()) {
        painter.drawImage(box, image.pixels);
    } else {
        painter.setPen(QPen(Qt::gray, 0, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box);
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.topRight(), box.bottomLeft());
    }
    painter.restore();
}

} // namespace cuewire::editor
