#include "editor/trace/TraceModel.h"

#include "editor/ui/Strings.h"

namespace cuewire::editor {

TraceModel::TraceModel(const Session& session, QObject* parent) : QAbstractTableModel(parent), m_session(session)
{
    connect(&session, &Session::traceCleared, this, [this] {
        m_folded.clear();
        rebuild();
    });
    connect(&session, &Session::traceGrew, this, &TraceModel::takeNews);
}

void TraceModel::setFilter(const QString& words, const std::string& bus)
{
    m_words = searchWords(words);
    m_bus = bus;
    rebuild();
}

void TraceModel::rebuild()
{
    beginResetModel();
    const auto rows = rowsFor(m_session.log().first(), m_session.log().end(), isFiltered());
    m_rows.assign(rows.begin(), rows.end());
    m_taken = m_session.log().end();
    endResetModel();
}

void TraceModel::takeNews()
{
    const TraceLog& log = m_session.log();
    if (const auto kept = std::ranges::lower_bound(m_rows, log.first()); kept != m_rows.begin()) {
        beginRemoveRows({}, 0, static_cast<int>(kept - m_rows.begin()) - 1);
        m_rows.erase(m_rows.begin(), kept);
        endRemoveRows();
    }
    const auto rows = rowsFor(std::max(std::exchange(m_taken, log.end()), log.first()), log.end(), isFiltered());
    if (rows.empty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(rows.size()) - 1);
    m_rows.insert(m_rows.end(), rows.begin(), rows.end());
    endInsertRows();
}

bool TraceModel::treeMatches(Seq root, Seq end) const
{
    const TraceLog& log = m_session.log();
    bool onBus = m_bus.empty();
    bool hasWords = m_words.isEmpty();
    for (Seq seq = root; seq < end && !(onBus && hasWords); ++seq) {
        const TraceLog::Entry entry = log.at(seq);
        const Record& record = entry.record();
        const bool ofChannel =
            record.instance == 0 && (record.kind == Record::Kind::Raise || record.kind == Record::Kind::Skip);
        onBus = onBus || (ofChannel && log.legend().channel(record.row).bus == m_bus);
        if (!hasWords) {
            const RecordWords words = log.legend().wordsFor(record, entry.values());
            hasWords = matchesSearch(qs(words.what + ' ' + words.remark), m_words);
        }
    }
    return onBus && hasWords;
}

std::vector<Seq> TraceModel::rowsFor(Seq first, Seq end, bool filtering) const
{
    const TraceLog& log = m_session.log();
    std::vector<Seq> rows;
    for (Seq seq = first; seq < end;) {
        const Seq endOfTree = filtering ? log.endOfBranch(seq) : end;
        if (filtering && !treeMatches(seq, endOfTree))
            seq = endOfTree;
        for (; seq < endOfTree; seq = m_folded.contains(seq) ? log.endOfBranch(seq) : seq + 1)
            rows.push_back(seq);
    }
    return rows;
}

void TraceModel::setFolded(int row, bool folded)
{
    const Seq seq = seqAt(row);
    const Seq end = m_session.log().endOfBranch(seq);
    if (end == seq + 1 || folded == isFolded(row))
        return;
    if (folded) {
        const auto after = std::ranges::lower_bound(m_rows, end);
        beginRemoveRows({}, row + 1, static_cast<int>(after - m_rows.begin()) - 1);
        m_folded.insert(seq);
        m_rows.erase(m_rows.begin() + row + 1, after);
        endRemoveRows();
    } else {
        m_folded.erase(seq);
        const auto rows = rowsFor(seq + 1, end, false);
        beginInsertRows({}, row + 1, row + static_cast<int>(rows.size()));
        m_rows.insert(m_rows.begin() + row + 1, rows.begin(), rows.end());
        endInsertRows();
    }
    Q_EMIT dataChanged(index(row, What), index(row, What));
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
    const RecordWords words = entry.tree->wordsFor(entry.index, log.legend());
    const QString tip = qs(words.what + '\n' + words.remark).trimmed();
    if (column == Remark)
        return {.text = qs(words.remark), .tone = Tone::Muted, .tip = tip};

    RowLook look{.text = qs(words.what), .depth = entry.depth(), .tip = tip};
    if (entry.hasChildren())
        look.twisty = {m_folded.contains(seq) ? "right" : "down"};
    look.keepsRoomForTwisty = true;
    switch (record.kind) {
    case Record::Kind::Raise: {
        const ChannelInfo& channel = log.legend().channel(record.row);
        look.glyph = glyphFor(channel.kind, channel.payload.type());
        look.bold = true;
        if (!entry.hasChildren())
            look.detail = tr("nobody heard it");
        break;
    }
    case Record::Kind::Signal: look.glyph = {"output", Tone::Text}; break;
    case Record::Kind::Invoke: look.glyph = {"check", Tone::Good}; break;
    case Record::Kind::Log: look.glyph = {"log"}; break;
    case Record::Kind::Skip:
        look.glyph = {"skip"};
        look.tone = Tone::Muted;
        break;
    case Record::Kind::Error: look.glyph = {"error", Tone::Bad}; look.tone = Tone::Bad;
    }
    return look;
}

QVariant TraceModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataFor(role, [&] { return lookOf(seqAt(index.row()), index.column()); }) : QVariant();
}

} // namespace cuewire::editor
