#include "editor/canvas/Arranging.h"

#include <numeric>
#include <set>

namespace cuewire::editor {
namespace {

double columnGap()
{
    return lineHeight() * 6.6;
}

double nodeGap()
{
    return lineHeight() * 1.25;
}

/// A wire as one of its nodes sees it.
struct Tie {
    Port own;
    Port other;
};
using Ties = std::vector<std::vector<Tie>>;

Ties tiesOf(const Diagram& diagram)
{
    Ties ties(diagram.nodes.size());
    for (const DiagramWire& wire : diagram.wires) {
        if (wire.from.node == wire.to.node)
            continue;
        ties[wire.from.node].push_back({wire.from, wire.to});
        ties[wire.to.node].push_back({wire.to, wire.from});
    }
    return ties;
}

/// The nodes that wires join, group by group, largest first.
std::vector<std::vector<int>> groupsOf(const Ties& ties)
{
    std::vector<std::vector<int>> groups;
    std::vector<bool> seen(ties.size());
    for (int first = 0; first < std::ssize(ties); ++first) {
        if (seen[first])
            continue;
        auto& group = groups.emplace_back(1, first);
        seen[first] = true;
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (const Tie& tie : ties[group[next]]) {
                if (!seen[tie.other.node])
                    group.push_back(tie.other.node);
                seen[tie.other.node] = true;
            }
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &std::vector<int>::size);
    return groups;
}

/// An order in which every wire runs forwards, but for those that close a loop.
std::vector<int> flowOrder(const Ties& ties, std::vector<int> group)
{
    std::ranges::stable_partition(
        group, [&](int node) { return std::ranges::all_of(ties[node], [](const Tie& tie) { return tie.own.isOut; }); });
    std::vector<int> order;
    std::set<int> seen;
    for (const int start : group) {
        std::vector<std::pair<int, std::size_t>> path;
        if (seen.insert(start).second)
            path.emplace_back(start, 0);
        while (!path.empty()) {
            auto& [node, next] = path.back();
            if (next == ties[node].size()) {
                order.push_back(node);
                path.pop_back();
            } else if (const Tie& tie = ties[node][next++]; tie.own.isOut && seen.insert(tie.other.node).second) {
                path.emplace_back(tie.other.node, 0);
            }
        }
    }
    std::ranges::reverse(order);
    return order;
}

std::vector<std::vector<int>> columnsOf(const Ties& ties, const std::vector<int>& group)
{
    const std::vector<int> order = flowOrder(ties, group);
    std::map<int, int> columnOf;
    for (const int node : order) {
        int column = 0;
        for (const Tie& tie : ties[node]) {
            if (const auto before = columnOf.find(tie.other.node); !tie.own.isOut && before != columnOf.end())
                column = std::max(column, before->second + 1);
        }
        columnOf[node] = column;
    }
    // A node with more wires out than in moves up to its targets, which shortens more wires than it lengthens.
    for (const int node : order | std::views::reverse) {
        int nearestTarget = INT_MAX;
        int balance = 0;
        for (const Tie& tie : ties[node]) {
            balance += tie.own.isOut ? 1 : -1;
            if (tie.own.isOut && columnOf[tie.other.node] > columnOf[node])
                nearestTarget = std::min(nearestTarget, columnOf[tie.other.node]);
        }
        if (balance > 0 && nearestTarget != INT_MAX)
            columnOf[node] = nearestTarget - 1;
    }
    std::vector<std::vector<int>> columns(std::ranges::max(std::views::values(columnOf)) + 1);
    for (const int node : group)
        columns[columnOf[node]].push_back(node);
    std::erase_if(columns, [](const auto& column) { return column.empty(); });
    return columns;
}

/// The top at which the node's wires would on average be level.
double wishedTop(const Diagram& diagram, std::span<const Tie> ties, int node)
{
    double shift = 0;
    for (const Tie& tie : ties)
        shift += (diagram.placeOf(tie.other).y() - diagram.placeOf(tie.own).y()) / static_cast<double>(ties.size());
    return diagram.nodes[node].box.top() + shift;
}

/// Brings each node as near to its wish as the others allow. Neighbours that would overlap move as one block.
void settleColumn(Diagram& diagram, const Ties& ties, std::vector<int>& column)
{
    std::map<int, double> wishes;
    for (const int node : column)
        wishes[node] = wishedTop(diagram, ties[node], node);
    std::ranges::stable_sort(column, {}, [&](int node) { return wishes[node] + diagram.nodes[node].box.height() / 2; });

    struct Block {
        double top;
        double height;
        int count;
    };
    std::vector<Block> blocks;
    for (const int node : column) {
        Block block{wishes[node], diagram.nodes[node].box.height() + nodeGap(), 1};
        for (; !blocks.empty() && blocks.back().top + blocks.back().height > block.top; blocks.pop_back()) {
            const Block& above = blocks.back();
            const int count = above.count + block.count;
            block = {(above.top * above.count + (block.top - above.height) * block.count) / count,
                     above.height + block.height, count};
        }
        blocks.push_back(block);
    }
    auto node = column.begin();
    for (Block& block : blocks) {
        for (int i = 0; i < block.count; ++i, ++node) {
            diagram.nodes[*node].box.moveTop(std::round(block.top));
            block.top += diagram.nodes[*node].box.height() + nodeGap();
        }
    }
}

QRectF arrangeGroup(Diagram& diagram, const Ties& ties, const std::vector<int>& group)
{
    constexpr int sweeps = 12;
    auto columns = columnsOf(ties, group);
    double left = 0;
    for (const auto& column : columns) {
        double top = 0;
        double width = 0;
        for (const int node : column) {
            QRectF& box = diagram.nodes[node].box;
            box.moveTo(left, top);
            top += box.height() + nodeGap();
            width = std::max(width, box.width());
        }
        left += width + columnGap();
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (std::size_t i = 0; i < columns.size(); ++i)
            settleColumn(diagram, ties, columns[sweep % 2 == 0 ? i : columns.size() - 1 - i]);
    }
    return std::accumulate(group.begin(), group.end(), QRectF(),
                           [&](const QRectF& all, int node) { return all | diagram.nodes[node].box; });
}

QRectF padded(const QRectF& box)
{
    return box.adjusted(-4, -4, 4, 4);
}

} // namespace

void arrange(Diagram& diagram)
{
    const Ties ties = tiesOf(diagram);
    const auto groups = groupsOf(ties);
    std::vector<QRectF> extents;
    double area = 0;
    double shelfWidth = 0;
    for (const auto& group : groups) {
        const QRectF& extent = extents.emplace_back(arrangeGroup(diagram, ties, group));
        area += (extent.width() + columnGap()) * (extent.height() + nodeGap());
        shelfWidth = std::max(shelfWidth, extent.width());
    }
    // Groups fill shelves, so that the whole is about as wide as a window is.
    shelfWidth = std::max(shelfWidth, std::sqrt(area * 1.6));
    QPointF next;
    double bottom = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (next.x() + extents[i].width() > shelfWidth)
            next = {0, bottom + nodeGap() * 1.5};
        for (const int node : groups[i])
            diagram.nodes[node].box.translate(next - extents[i].topLeft());
        bottom = std::max(bottom, next.y() + extents[i].height());
        next.rx() += extents[i].width() + columnGap();
    }
}

void placeNewcomers(Diagram& diagram, std::vector<bool> isPlaced)
{
    const Ties ties = tiesOf(diagram);
    QRectF taken;
    for (int node = 0; node < std::ssize(ties); ++node)
        taken |= isPlaced[node] ? diagram.nodes[node].box : QRectF();

    for (int node = 0; node < std::ssize(ties); ++node) {
        if (isPlaced[node])
            continue;
        DiagramNode& newcomer = diagram.nodes[node];
        QRectF& box = newcomer.box;
        const auto tie = std::ranges::find_if(ties[node], [&](const Tie& each) { return isPlaced[each.other.node]; });
        if (tie != ties[node].end()) {
            const QPointF beside =
                diagram.placeOf(tie->other) + QPointF(tie->own.isOut ? -columnGap() : columnGap(), 0);
            box.translate(beside - diagram.placeOf(tie->own));
        } else {
            // With nothing to go by, it takes the column that its ports suggest: start, middle or end of a flow.
            const int column = newcomer.hasIn ? (newcomer.hasOut ? 1 : 2) : 0;
            box.moveTo(taken.left() + column * (lineHeight() * 9.5 + columnGap()), taken.top());
        }
        for (int other = 0; other < std::ssize(ties); ++other) {
            if (isPlaced[other] && padded(diagram.nodes[other].box).intersects(box)) {
                box.moveTop(diagram.nodes[other].box.bottom() + nodeGap());
                other = -1;
            }
        }
        isPlaced[node] = true;
    }
}

void makeRoomFor(Diagram& diagram, int node)
{
    for (std::vector pushing{node}; !pushing.empty();) {
        const QRectF box = diagram.nodes[pushing.back()].box;
        pushing.pop_back();
        for (int other = 0; other < std::ssize(diagram.nodes); ++other) {
            QRectF& covered = diagram.nodes[other].box;
            if (covered.top() > box.top() && covered.intersects(padded(box))) {
                covered.moveTop(box.bottom() + nodeGap() / 2);
                pushing.push_back(other);
            }
        }
    }
}

} // namespace cuewire::editor
