#include "editor/trace/TraceModel.h"

#include "editor/playing/RecordGlyph.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {

namespace {

QString stopRemark(const Record& record, const RecordWords& words)
{
    switch (record.kind) {
    case Record::Kind::Raise: return QObject::tr("stopped before anyone hears it");
    case Record::Kind::Enter: return QObject::tr("stopped on entering, in %1").arg(qs(words.remark));
    case Record::Kind::Transition: return QObject::tr("stopped before it is taken");
    default: return QObject::tr("stopped before it runs");
    }
}

/// An error ends a link, so it is the last thing under it.
bool isFailedLink(const TraceLog& log, Seq seq)
{
    const Record& last = log.at(log.endOfBranch(seq) - 1).record();
    return log.at(seq).record().kind == Record::Kind::Invoke && last.kind == Record::Kind::Error && last.cause == seq;
}

} // namespace

TraceModel::TraceModel(const Session& session, QObject* parent) : QAbstractTableModel(parent), m_session(session)
{
    connect(&session, &Session::traceCleared, this, [this] {
        m_folded.clear();
        rebuild();
    });
    connect(&session, &Session::traceGrew, this, &TraceModel::takeNews);
}

void TraceModel::setFilter(TraceFilter filter)
{
    m_filter = std::move(filter);
    rebuild();
}

void TraceModel::rebuild()
{
    beginResetModel();
    m_repeats.clear();
    m_streaks.clear();
    m_openRepeats = 0;
    m_taken = m_session.log().end();
    const auto rows = rowsForTrees(m_session.log().first(), m_taken, m_filter.foldsRepeats);
    m_rows.assign(rows.begin(), rows.end());
    endResetModel();
}

void TraceModel::dropForgotten()
{
    const Seq first = m_session.log().first();
    // Repeats that reach into what is kept start there now.
    std::optional<Repeats> straddling;
    for (; !m_repeats.empty() && m_repeats.begin()->first < first; m_repeats.erase(m_repeats.begin())) {
        const auto& [seq, repeats] = *m_repeats.begin();
        if (repeats.last >= first)
            straddling = repeats;
        if (m_openRepeats == seq)
            m_openRepeats = straddling ? first : 0;
    }
    auto gone = static_cast<int>(std::ranges::lower_bound(m_rows, first) - m_rows.begin());
    if (straddling) {
        m_repeats[first] = *straddling;
        m_rows[--gone] = first;
    }
    m_folded.erase(m_folded.begin(), m_folded.lower_bound(first));
    if (gone > 0) {
        beginRemoveRows({}, 0, gone - 1);
        m_rows.erase(m_rows.begin(), m_rows.begin() + gone);
        endRemoveRows();
    }
}

void TraceModel::takeNews()
{
    const TraceLog& log = m_session.log();
    dropForgotten();
    Seq first = std::max(std::exchange(m_taken, log.end()), log.first());
    if (first < log.end() && log.at(first).depth() > 0) {
        // A delivery that was stopped has gone on, so its tree is judged again as a whole.
        while (log.at(first).depth() > 0)
            --first;
        if (const int kept = rowUpTo(first - 1) + 1; kept < rowCount()) {
            beginRemoveRows({}, kept, rowCount() - 1);
            m_rows.resize(kept);
            m_repeats.erase(m_repeats.lower_bound(first), m_repeats.end());
            endRemoveRows();
        }
        m_openRepeats = 0;
    }
    // Someone who steps wants to see each step.
    insertAfter(rowCount() - 1, rowsForTrees(first, log.end(), m_filter.foldsRepeats && !m_session.isPaused()));
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

void TraceModel::insertAfter(int row, const std::vector<Seq>& rows)
{
    if (rows.empty())
        return;
    beginInsertRows({}, row + 1, row + static_cast<int>(rows.size()));
    m_rows.insert(m_rows.begin() + row + 1, rows.begin(), rows.end());
    endInsertRows();
}

bool TraceModel::matches(const TraceBatch& batch, std::span<const Record> tree) const
{
    const Legend& legend = m_session.log().legend();
    const auto hasChannel = [&](std::string ChannelInfo::*part, const std::string& wanted) {
        return wanted.empty() || std::ranges::any_of(tree, [&](const Record& record) {
                   const ChannelInfo* channel = legend.channelOf(record);
                   return channel && channel->*part == wanted;
               });
    };
    const auto hasObject = [&](const Record& record) {
        return legend.involves(record, batch.valuesOf(record), *m_filter.object);
    };
    const auto hasWords = [&](const Record& record) {
        const RecordWords words = legend.wordsFor(record, batch.valuesOf(record));
        return matchesSearch(qs(words.what + ' ' + words.remark), m_filter.words);
    };
    return hasChannel(&ChannelInfo::id, m_filter.event) && hasChannel(&ChannelInfo::bus, m_filter.bus) &&
           (!m_filter.object || std::ranges::any_of(tree, hasObject)) &&
           (m_filter.words.isEmpty() || std::ranges::any_of(tree, hasWords));
}

bool TraceModel::isRepeat(std::span<const Record> tree)
{
    constexpr std::size_t shownOfEach = 3;
    constexpr std::uint32_t longestGap = 20;
    constexpr std::size_t mostStreaks = 10'000;
    // Values and instances are left out, so that a ticking timer and a stream of bullets both repeat.
    std::size_t shape = 0;
    for (const Record& record : tree)
        shape = (shape * 1'000'003 + record.row) * 31 + static_cast<std::size_t>(record.kind) + 1;
    if (m_streaks.size() > mostStreaks)
        m_streaks.clear();
    Streak& streak = m_streaks[shape];
    streak = {tree[0].frame - streak.lastFrame <= longestGap ? streak.count + 1 : 1, tree[0].frame};
    return streak.count > shownOfEach;
}

std::vector<Seq> TraceModel::rowsForTrees(Seq first, Seq end, bool folding)
{
    const TraceLog& log = m_session.log();
    std::vector<Seq> rows;
    for (Seq root = first, after = 0; root < end; root = after) {
        after = log.endOfBranch(root);
        const TraceLog::Entry entry = log.at(root);
        const std::span tree(&entry.record(), after - root);
        const bool isStoppedIn = m_session.stoppedSeq() >= root && m_session.stoppedSeq() < after;
        if (!isStoppedIn && m_filter.narrows() && !matches(entry.tree->batch(), tree))
            continue;
        if (!folding || isStoppedIn || !isRepeat(tree)) {
            m_openRepeats = 0;
            addBranches(rows, root, after);
            continue;
        }
        if (m_openRepeats == 0)
            rows.push_back(m_openRepeats = root);
        Repeats& repeats = m_repeats[m_openRepeats];
        repeats = {repeats.count + 1, root, after};
    }
    return rows;
}

void TraceModel::addBranches(std::vector<Seq>& rows, Seq first, Seq end) const
{
    for (Seq seq = first; seq < end; seq = m_folded.contains(seq) ? m_session.log().endOfBranch(seq) : seq + 1)
        rows.push_back(seq);
}

void TraceModel::setFolded(int row, bool folded)
{
    const Seq seq = seqAt(row);
    if (folded == isFolded(row))
        return;
    const Seq end = m_session.log().endOfBranch(seq);
    std::vector<Seq> rows;
    if (standsForRepeats(row)) {
        const Seq open = m_openRepeats == seq ? 0 : m_openRepeats;
        rows = rowsForTrees(seq, m_repeats.extract(seq).mapped().end, false);
        std::erase(rows, seq);
        m_openRepeats = open;
    } else if (!folded) {
        m_folded.erase(seq);
        addBranches(rows, seq + 1, end);
    } else if (const int last = rowUpTo(end - 1); last > row) {
        beginRemoveRows({}, row + 1, last);
        m_folded.insert(seq);
        m_rows.erase(m_rows.begin() + row + 1, m_rows.begin() + last + 1);
        endRemoveRows();
    }
    insertAfter(row, rows);
    Q_EMIT dataChanged(index(row, Frame), index(row, Remark));
}

Glyph glyphFor(const Record& record, const Legend& legend)
{
    if (record.kind != Record::Kind::Raise)
        return glyphFor(record.kind);
    return glyphFor(legend.channel(record.row).kind, legend.channel(record.row).payload.type());
}

RowLook TraceModel::lookOfRepeats(Seq seq, int column) const
{
    const Repeats& repeats = m_repeats.at(seq);
    const TraceLog::Entry last = m_session.log().at(repeats.last);
    if (column == Remark)
        return {.text = tr("last in frame %1: %2")
                            .arg(last.record().frame)
                            .arg(qs(m_session.log().legend().wordsFor(last.record(), last.values()).what)),
                .tone = Tone::Muted};
    return {.text =
                repeats.count == 1 ? tr("1 more like those above") : tr("%L1 more like those above").arg(repeats.count),
            .glyph = {"repeat"},
            .tone = Tone::Muted,
            .italic = true,
            .twisty = {"right"},
            .tip = tr("Click to show them")};
}

RowLook TraceModel::lookOf(Seq seq, int column) const
{
    const TraceLog& log = m_session.log();
    if (seq < log.first() || seq >= log.end())
        return {};
    const TraceLog::Entry entry = log.at(seq);
    const Record& record = entry.record();
    if (column == Frame)
        return {.text = entry.depth() == 0 ? QString::number(record.frame) : QString(),
                .tone = Tone::Muted,
                .tip = tr("Frame %1").arg(record.frame)};
    if (m_repeats.contains(seq))
        return lookOfRepeats(seq, column);
    const RecordWords words = entry.tree->wordsFor(entry.index, log.legend());
    const QString tip = qs(words.what + '\n' + words.remark).trimmed();
    const bool isRaise = record.kind == Record::Kind::Raise;
    const bool isStop = seq == m_session.stoppedSeq();
    if (column == Remark && isStop)
        return {.text = stopRemark(record, words), .tone = Tone::Warning, .tip = tip};
    if (column == Remark)
        return {.text = qs(words.remark), .tone = Tone::Muted, .tip = tip};

    RowLook look{.text = qs(words.what),
                 .glyph = glyphFor(record, log.legend()),
                 .bold = isRaise,
                 .depth = entry.depth(),
                 .keepsRoomForTwisty = true,
                 .tip = tip};
    if (entry.hasChildren())
        look.twisty = {m_folded.contains(seq) ? "right" : "down"};
    else if (isRaise && !isStop)
        look.detail = tr("nobody heard it");
    else if (record.kind == Record::Kind::Skip && !m_showsRemarks)
        look.detail = qs(words.remark);
    if (isStop) {
        look.glyph = {"pause", Tone::Warning};
        look.tone = Tone::Warning;
    } else if (record.kind == Record::Kind::Error) {
        look.tone = Tone::Bad;
    } else if (isFailedLink(log, seq)) {
        look.glyph = {"error", Tone::Bad};
        look.detail = tr("failed");
        look.detailTone = Tone::Bad;
    } else if (record.kind == Record::Kind::Skip || (m_session.isLookingBack() && record.frame > m_session.frame())) {
        look.tone = Tone::Muted;
    }
    return look;
}

QVariant TraceModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataFor(role, [&] { return lookOf(seqAt(index.row()), index.column()); }) : QVariant();
}

} // namespace cuewire::editor
