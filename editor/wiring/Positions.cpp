#include "editor/wiring/Positions.h"

#include "editor/canvas/Arranging.h"
#include "editor/document/Personal.h"
#include "editor/wiring/Graph.h"

#include <QDataStream>
#include <QSettings>

namespace cuewire::editor {

void Positions::setProject(const QString& settingsKey)
{
    m_settingsKey = settingsKey;
    if (!m_boxes.isEmpty())
        return;
    QDataStream stream(QSettings().value(m_settingsKey).toByteArray());
    stream >> m_boxes;
    m_held = m_lasting = {m_boxes.keyBegin(), m_boxes.keyEnd()};
}

void Positions::save() const
{
    auto lasting = m_boxes;
    lasting.removeIf([this](const auto& scope) { return !m_lasting.contains(scope.key()); });
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << lasting;
    keepSetting(m_settingsKey, bytes);
}

bool Positions::place(Diagram& diagram, const QString& scope, std::optional<QPointF> wish)
{
    const QHash<QString, QRectF> known = m_boxes.value(scope);
    const bool isWished = wish.has_value();
    QSet<QString> present;
    for (const DiagramNode& node : diagram.nodes)
        present << node.key;

    std::vector<bool> isPlaced(diagram.nodes.size());
    std::vector<int> needRoom;
    for (int index = 0; index < std::ssize(diagram.nodes); ++index) {
        DiagramNode& node = diagram.nodes[index];
        // An object whose first link moves it to the other side stays where it was.
        const QString twin = twinKeyOf(node.key);
        const QRectF before = known.value(node.key, present.contains(twin) ? QRectF() : known.value(twin));
        if (!before.isNull())
            node.box.moveTopLeft(before.topLeft());
        else if (wish)
            node.box.moveCenter(*std::exchange(wish, std::nullopt));
        else
            continue;
        isPlaced[index] = true;
        if (node.box.height() > before.height())
            needRoom.push_back(index);
    }

    // In a larger picture, finding things again would cost more than the tidiness is worth.
    constexpr std::size_t mostRearranged = 24;
    const bool isArranged = std::ranges::count(isPlaced, true) == 0 ||
                            (!isWished && !m_held.contains(scope) && diagram.nodes.size() <= mostRearranged);
    if (isArranged) {
        arrange(diagram);
    } else {
        placeNewcomers(diagram, isPlaced);
        for (const int node : needRoom)
            makeRoomFor(diagram, node);
    }
    remember(diagram, scope);
    return isArranged && (diagram.nodes.empty() || std::ranges::any_of(diagram.nodes, [&](const DiagramNode& node) {
                              return known.value(node.key) != node.box;
                          }));
}

void Positions::remember(const Diagram& diagram, const QString& scope)
{
    auto& boxes = m_boxes[scope];
    for (const DiagramNode& node : diagram.nodes)
        boxes[node.key] = node.box;
}

void Positions::hold(const Diagram& diagram, const QString& scope, bool lasting)
{
    remember(diagram, scope);
    m_held << scope;
    if (lasting)
        m_lasting << scope;
}

void Positions::arrangeAfresh(Diagram& diagram, const QString& scope)
{
    arrange(diagram);
    remember(diagram, scope);
    m_held.remove(scope);
    m_lasting.remove(scope);
}

} // namespace cuewire::editor
