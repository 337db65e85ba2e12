#pragma once

#include "editor/run/Session.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// A tree of the trace is shown if each part that is set matches some record in it.
struct TraceFilter {
    QStringList words;
    Id event;
    std::optional<Address> object;
    std::string bus;
    bool foldsRepeats = true;

    bool narrows() const { return !words.isEmpty() || !event.empty() || object || !bus.empty(); }
};

/// The trace as a tree of causes. It is a flat table that indents its rows, since a tree view lays out every open row
/// again whenever one is added.
class TraceModel : public QAbstractTableModel {
public:
    enum Column { Frame, What, Remark, ColumnCount };

    TraceModel(const Session& session, QObject* parent);

    void setFilter(TraceFilter filter);
    /// Without that column, a skipped link gives its reason beside its name.
    void setShowsRemarks(bool shows) { m_showsRemarks = shows; }
    /// A row that stands for repeats unfolds for good.
    void setFolded(int row, bool folded);
    bool isFolded(int row) const { return m_folded.contains(seqAt(row)) || standsForRepeats(row); }
    bool standsForRepeats(int row) const { return m_repeats.contains(seqAt(row)); }
    Seq seqAt(int row) const { return m_rows[row]; }
    /// The last row that is not after the record; -1 if there is none.
    int rowUpTo(Seq seq) const { return static_cast<int>(std::ranges::upper_bound(m_rows, seq) - m_rows.begin()) - 1; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    /// Neighbouring trees that one row stands for, by the first one's number.
    struct Repeats {
        std::size_t count = 0;
        Seq last = 0;
        Seq end = 0;
    };
    /// How often trees of one shape have come, each soon after the one before.
    struct Streak {
        std::size_t count = 0;
        std::uint32_t lastFrame = 0;
    };

    void rebuild();
    void takeNews();
    void dropForgotten();
    std::vector<Seq> rowsForTrees(Seq first, Seq end, bool folding);
    void addBranches(std::vector<Seq>& rows, Seq first, Seq end) const;
    bool isRepeat(std::span<const Record> tree);
    bool matches(const TraceBatch& batch, std::span<const Record> tree) const;
    void insertAfter(int row, const std::vector<Seq>& rows);
    RowLook lookOf(Seq seq, int column) const;
    RowLook lookOfRepeats(Seq seq, int column) const;

    const Session& m_session;
    TraceFilter m_filter;
    bool m_showsRemarks = true;
    std::deque<Seq> m_rows;
    std::set<Seq> m_folded;
    std::map<Seq, Repeats> m_repeats;
    /// The one that the next repeat joins, or 0.
    Seq m_openRepeats = 0;
    std::unordered_map<std::size_t, Streak> m_streaks;
    Seq m_taken = 1;
};

Glyph glyphFor(const Record& record, const Legend& legend);

} // namespace cuewire::editor
