#include "editor/canvas/Diagram.h"

#include "editor/ui/TextWidths.h"

#include <QLineF>

namespace cuewire::editor {
namespace {

double diagramRowHeight()
{
    return lineHeight() + 7;
}

} // namespace

double headerHeightOf(const DiagramNode& node)
{
    return lineHeight() + 14 + (node.subtitle.isEmpty() ? 0 : lineHeight() - 3);
}

QSizeF sizeFor(const DiagramNode& node)
{
    const QFont plain = scaledFont(1);
    const QFont bold = scaledFont(1, QFont::DemiBold);
    const double margins = lineHeight() * 2 + 4;
    double width = std::max(textWidth(bold, node.title) + (node.aside.isEmpty() ? 0 : textWidth(plain, node.aside) + 6),
                            textWidth(plain, node.subtitle) * 0.88) +
                   lineHeight() + 6;
    for (const DiagramRow& row : node.rows)
        width = std::max(width, textWidth(plain, row.note.isEmpty() ? row.text : row.text + "  " + row.note));
    const double rows = node.rows.empty() ? 0 : static_cast<double>(node.rows.size()) * diagramRowHeight() + 4;
    return {std::ceil(std::clamp(width + margins, lineHeight() * 9.5, lineHeight() * 22.0)),
            headerHeightOf(node) + rows};
}

QPainterPath curveBetween(QPointF from, QPointF to)
{
    const double ahead = to.x() - from.x();
    // A wire that runs backwards swings out far enough to be seen leaving and arriving.
    const double reach = ahead > 0 ? std::max(ahead / 2, 30.0) : std::min(90 - ahead / 4, 260.0);
    const double lift = ahead > 0 || std::abs(to.y() - from.y()) > 60 ? 0 : 90;
    QPainterPath path(from);
    path.cubicTo(from + QPointF(reach, -lift), to + QPointF(-reach, -lift), to);
    return path;
}

QRectF Diagram::rowBox(int node, int row) const
{
    const DiagramNode& holder = nodes[node];
    const double header = headerHeightOf(holder);
    if (row == Port::header)
        return {holder.box.topLeft(), QSizeF(holder.box.width(), header)};
    return {holder.box.left(), holder.box.top() + header + row * diagramRowHeight() - 1, holder.box.width(),
            diagramRowHeight()};
}

QPointF Diagram::placeOf(Port port) const
{
    const QRectF row = rowBox(port.node, port.row);
    return {port.isOut ? row.right() : row.left(), row.center().y()};
}

QPainterPath Diagram::pathOf(const DiagramWire& wire) const
{
    QPainterPath path(placeOf(wire.from));
    for (const QLineF& detour : wire.detours) {
        path.connectPath(curveBetween(path.currentPosition(), detour.p1()));
        path.lineTo(detour.p2());
    }
    path.connectPath(curveBetween(path.currentPosition(), placeOf(wire.to)));
    return path;
}

QRectF Diagram::bounds() const
{
    QRectF all;
    for (const DiagramNode& node : nodes)
        all |= node.box;
    return all;
}

std::vector<Port> Diagram::portsOf(int node) const
{
    const DiagramNode& holder = nodes[node];
    std::vector<Port> ports;
    if (holder.hasIn)
        ports.push_back({node, Port::header, false});
    if (holder.hasOut)
        ports.push_back({node, Port::header, true});
    for (int row = 0; row < std::ssize(holder.rows); ++row)
        ports.push_back({node, row, holder.rows[row].isOut});
    return ports;
}

int Diagram::nodeAt(QPointF point) const
{
    int node = static_cast<int>(nodes.size()) - 1;
    while (node >= 0 && !nodes[node].box.contains(point))
        --node;
    return node;
}

int Diagram::rowAt(int node, QPointF point) const
{
    const double below = point.y() - rowBox(node, 0).top();
    return below < 0
               ? Port::header
               : std::min(static_cast<int>(below / diagramRowHeight()), static_cast<int>(nodes[node].rows.size()) - 1);
}

Port Diagram::portAt(QPointF point, double reach) const
{
    Port nearest;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (!nodes[node].box.adjusted(-reach, -reach, reach, reach).contains(point))
            continue;
        for (const Port port : portsOf(node)) {
            if (const double distance = QLineF(point, placeOf(port)).length(); distance <= reach) {
                reach = distance;
                nearest = port;
            }
        }
    }
    return nearest;
}

int Diagram::wireAt(QPointF point, double reach) const
{
    int nearest = -1;
    for (int wire = 0; wire < std::ssize(wires); ++wire) {
        const QPainterPath path = pathOf(wires[wire]);
        if (!path.controlPointRect().adjusted(-reach, -reach, reach, reach).contains(point))
            continue;
        const QPolygonF line = path.toSubpathPolygons().value(0);
        for (qsizetype i = 1; i < line.size(); ++i) {
            const QPointF along = line[i] - line[i - 1];
            const double share =
                QPointF::dotProduct(point - line[i - 1], along) / std::max(QPointF::dotProduct(along, along), 1e-9);
            if (const double distance = QLineF(point, line[i - 1] + along * std::clamp(share, 0.0, 1.0)).length();
                distance <= reach) {
                reach = distance;
                nearest = wire;
            }
        }
    }
    return nearest;
}

} // namespace cuewire::editor
