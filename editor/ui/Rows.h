#pragma once

#include "editor/ui/Controls.h"

#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTreeView>

// One look for every list, tree and table.

namespace cuewire::editor {

/// What a cell shows. Models give one for LookRole.
struct RowLook {
    QString text = {};
    Glyph glyph = {};
    Tone tone = Tone::Text;
    /// At the right edge.
    QString detail = {};
    Glyph detailGlyph = {};
    Tone detailTone = Tone::Muted;
    /// Smaller, under the text.
    QString secondLine = {};
    bool bold = false;
    bool italic = false;
    bool isHeading = false;
    /// Levels of a tree that a flat view draws itself, and the chevron after them.
    int depth = 0;
    Glyph twisty = {};
    bool keepsRoomForTwisty = false;
    QString tip = {};
};

inline constexpr int LookRole = Qt::UserRole; // NOLINT(readability-identifier-naming): named like Qt's own roles.

/// Answers a model's data() from a look.
QVariant dataFor(int role, const std::function<RowLook()>& look);

class RowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
};

/// A view that says what to do next while it is empty.
template <class View>
class HintedView : public View {
public:
    HintedView()
    {
        this->setItemDelegate(new RowDelegate(this));
        this->setSelectionBehavior(QAbstractItemView::SelectRows);
        this->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        this->setTabKeyNavigation(false);
    }
    void setHint(const QString& hint)
    {
        m_hint = hint;
        this->viewport()->update();
    }
    const QString& hint() const { return m_hint; }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        View::paintEvent(event);
        if (this->model() && this->model()->rowCount() == 0) {
            QPainter painter(this->viewport());
            paintHint(painter, this->viewport()->rect(), m_hint);
        }
    }

private:
    QString m_hint;
};

class RowTree : public HintedView<QTreeView> {
    Q_OBJECT

public:
    RowTree();
    void layOutLater() { scheduleDelayedItemsLayout(); }

Q_SIGNALS:
    void dragEnded();

protected:
    void startDrag(Qt::DropActions actions) override;
    void drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const override;
    void updateGeometries() override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    /// Slides deeply nested rows to the left, so that their names stay in view.
    void followDepth();
};

/// Stays quick with millions of rows, which a tree view does not.
class RowTable : public HintedView<QTableView> {
public:
    explicit RowTable(bool withHeader = false);
    /// On a click, or Enter.
    void onChoose(std::function<void(int row)> choose) { m_choose = std::move(choose); }
    /// Shares the width among the columns. A negative share is a fixed width, in lines of text.
    void setColumnShares(std::vector<double> shares);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void shareOutWidth();
    std::vector<double> m_shares{1};
    std::function<void(int)> m_choose;
};

/// A flat model whose cells are worked out only when they are shown.
class LookModel : public QAbstractTableModel {
public:
    using Looks = std::function<RowLook(int row, int column)>;
    explicit LookModel(QObject* parent, QStringList headings = {QString()});

    /// With no fewer rows than before, the view keeps its selection and place.
    void setRows(std::size_t count, Looks looks);
    void repaintAll();

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_headings;
    int m_count = 0;
    Looks m_looks;
};

/// A panel's contents: a row of tools above a view.
void layOutPanel(QWidget& panel, const QList<QWidget*>& tools, QWidget& view);

} // namespace cuewire::editor

Q_DECLARE_METATYPE(cuewire::editor::RowLook)
