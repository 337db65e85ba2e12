#pragma once

#include "editor/run/Session.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// The trace as a tree of causes. It is a flat table that indents its rows, since a tree view lays out every open row
/// again whenever one is added.
class TraceModel : public QAbstractTableModel {
public:
    enum Column { Frame, What, Remark, ColumnCount };

    TraceModel(const Session& session, QObject* parent);

    /// Keeps the trees in which some record matches the words, and some event is on the bus.
    void setFilter(const QString& words, const std::string& bus);
    bool isFiltered() const { return !m_words.isEmpty() || !m_bus.empty(); }
    void setFolded(int row, bool folded);
    bool isFolded(int row) const { return m_folded.contains(seqAt(row)); }
    Seq seqAt(int row) const { return m_rows[row]; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void rebuild();
    void takeNews();
    /// The rows for whole trees, or for the inside of one branch.
    std::vector<Seq> rowsFor(Seq first, Seq end, bool filtering) const;
    bool treeMatches(Seq root, Seq end) const;
    RowLook lookOf(Seq seq, int column) const;

    const Session& m_session;
    QStringList m_words;
    std::string m_bus;
    std::deque<Seq> m_rows;
    std::set<Seq> m_folded;
    Seq m_taken = 1;
};

} // namespace cuewire::editor
