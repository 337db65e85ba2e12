#include "editor/ui/Rows.h"

#include "editor/ui/Input.h"
#include "editor/ui/Strings.h"

#include <QBoxLayout>
#include <QDrag>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace cuewire::editor {

QVariant dataFor(int role, const std::function<RowLook()>& look)
{
    switch (role) {
    case LookRole: return QVariant::fromValue(look());
    case Qt::DisplayRole:
    case Qt::EditRole: return look().text;
    case Qt::ToolTipRole: return plainTip(look().tip);
    default: return {};
    }
}

RowTree::RowTree()
{
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(lineHeight() + 2);
    setEditTriggers(NoEditTriggers);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::CopyAction);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setAutoExpandDelay(700);
    setHorizontalScrollMode(ScrollPerPixel);
    header()->setStretchLastSection(false);
}

void RowTree::followDepth()
{
    const QRect view = viewport()->rect();
    const auto indentOf = [this](QModelIndex index) {
        int indent = 0;
        for (; index.isValid(); index = index.parent())
            indent += indentation();
        return indent;
    };
    int deepest = 0;
    int shallowest = INT_MAX;
    int current = 0;
    for (QModelIndex row = indexAt({0, 0}); row.isValid() && visualRect(row).top() < view.height();
         row = indexBelow(row)) {
        const int indent = indentOf(row);
        deepest = std::max(deepest, indent);
        shallowest = std::min(shallowest, indent);
        current = row == currentIndex() ? indent : current;
    }
    // Only the current row may push another out on the left.
    const int room = view.width() * 3 / 5;
    const int slide = std::max({0, std::min(deepest - room, shallowest - indentation()), current - room});
    setColumnWidth(0, view.width() + slide);
    horizontalScrollBar()->setRange(slide, slide);
}

void RowTree::updateGeometries()
{
    QTreeView::updateGeometries();
    followDepth();
}

void RowTree::scrollContentsBy(int across, int down)
{
    QTreeView::scrollContentsBy(across, down);
    if (down != 0)
        followDepth();
}

void RowTree::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    // Sliding under a pressed button would start a drag.
    if (QGuiApplication::mouseButtons() == Qt::NoButton)
        followDepth();
}

void RowTree::mouseReleaseEvent(QMouseEvent* event)
{
    QTreeView::mouseReleaseEvent(event);
    followDepth();
}

void RowTree::startDrag(Qt::DropActions /*actions*/)
{
    const QModelIndexList dragged = selectedIndexes();
    if (dragged.isEmpty())
        return;
    // Qt's picture of the whole rows would hide what they are dropped on.
    auto look = dragged[0].data(LookRole).value<RowLook>();
    const QString text =
        dragged.size() > 1 ? tr("%1 and %2 more").arg(look.text, QString::number(dragged.size() - 1)) : look.text;
    FlatButton chip(FlatButton::Style::Framed);
    chip.set(text, look.glyph).resize(chip.sizeHint());
    auto* drag = new QDrag(this);
    drag->setMimeData(model()->mimeData(dragged));
    drag->setPixmap(chip.grab());
    drag->setHotSpot(QPoint(-14, -14));
    drag->exec(Qt::CopyAction);
    Q_EMIT dragEnded();
}

void RowTree::drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const
{
    if (selectionModel()->isSelected(index))
        painter->fillRect(rect, colorOf(Tone::Selection));
    if (model()->hasChildren(index))
        Glyph{isExpanded(index) ? "down" : "right"}.paint(
            *painter, QRect(rect.right() - indentation() + 3, rect.top(), indentation(), rect.height()));
}

RowTable::RowTable(bool withHeader)
{
    setShowGrid(false);
    setSelectionMode(SingleSelection);
    setEditTriggers(NoEditTriggers);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(controlHeight() - 2);
    horizontalHeader()->setVisible(withHeader);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    connect(this, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        if (m_choose)
            m_choose(index.row());
    });
}

void RowTable::keyPressEvent(QKeyEvent* event)
{
    if (m_choose && currentIndex().isValid() && isEnter(event))
        m_choose(currentIndex().row());
    else
        HintedView::keyPressEvent(event);
}

void RowTable::setColumnShares(std::vector<double> shares)
{
    m_shares = std::move(shares);
    shareOutWidth();
}

bool RowTable::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Resize)
        shareOutWidth();
    return HintedView::viewportEvent(event);
}

void RowTable::shareOutWidth()
{
    double spare = viewport()->width();
    double total = 0;
    for (const double share : m_shares)
        (share < 0 ? spare : total) += share < 0 ? share * lineHeight() : share;
    for (std::size_t column = 0; column < m_shares.size(); ++column) {
        const double share = m_shares[column];
        setColumnWidth(static_cast<int>(column),
                       static_cast<int>(share < 0 ? -share * lineHeight() : spare * share / total));
    }
}

LookModel::LookModel(QObject* parent, QStringList headings)
    : QAbstractTableModel(parent), m_headings(std::move(headings))
{
}

void LookModel::setRows(std::size_t count, Looks looks)
{
    const int wanted = static_cast<int>(count);
    if (wanted < m_count) {
        // The old looks may read what has already gone, so nothing is asked of them on the way out.
        m_looks = [](int, int) { return RowLook(); };
        beginResetModel();
        m_looks = std::move(looks);
        m_count = wanted;
        return endResetModel();
    }
    m_looks = std::move(looks);
    if (wanted > m_count) {
        beginInsertRows({}, m_count, wanted - 1);
        m_count = wanted;
        endInsertRows();
    }
    repaintAll();
}

void LookModel::repaintAll()
{
    if (m_count > 0)
        Q_EMIT dataChanged(index(0, 0), index(m_count - 1, columnCount() - 1));
}

QVariant LookModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataFor(role, [&] { return m_looks(index.row(), index.column()); }) : QVariant();
}

QVariant LookModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
}

void layOutPanel(QWidget& panel, const QList<QWidget*>& tools, QWidget& view)
{
    auto* column = new QVBoxLayout(&panel);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    if (!tools.isEmpty()) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins(8, 6, 6, 5);
        row->setSpacing(4);
        for (QWidget* tool : tools)
            row->addWidget(tool);
        column->addLayout(row);
    }
    column->addWidget(&view, 1);
    panel.setFocusProxy(&view);
}

} // namespace cuewire::editor
