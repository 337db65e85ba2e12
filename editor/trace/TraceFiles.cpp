#include "editor/trace/TraceFiles.h"

#include "cuewire/report/SavedTrace.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"

#include <QFileDialog>
#include <QSaveFile>

namespace cuewire::editor {
namespace {

Result<TraceBatch> readTraceFile(const QString& path, const Assets& assets)
{
    constexpr qint64 mostBytes = qint64{128} << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Refusal{file.errorString().toStdString()};
    // Only the end of a long one would be kept anyway.
    if (file.size() > mostBytes && file.seek(file.size() - mostBytes))
        file.readLine();
    const QByteArray lines = file.read(std::min(file.size(), mostBytes));
    return readTrace({lines.data(), static_cast<std::size_t>(lines.size())}, assets, TraceLog::mostRecords);
}

} // namespace

void saveTraceAs(QWidget& parent, const Session& session)
{
    if (session.showsSavedTrace())
        return;
    const QString path = QFileDialog::getSaveFileName(
        &parent, QObject::tr("Save Trace"), QDir::home().filePath("trace.jsonl"), QObject::tr("Traces (*.jsonl)"));
    if (path.isEmpty())
        return;
    const TraceLog& log = session.log();
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(log.asJsonLines())) < 0 ||
        !file.commit())
        warn(&parent, QObject::tr("The trace could not be saved."), file.errorString());
    else if (log.first() > 1)
        warn(&parent, QObject::tr("The file holds the latest %L1 records.").arg(log.end() - log.first()),
             QObject::tr("The window keeps no older ones."));
}

void openTrace(QWidget& parent, Session& session, const Assets& assets)
{
    const QString path = QFileDialog::getOpenFileName(&parent, QObject::tr("Open Trace"), QDir::homePath(),
                                                      QObject::tr("Traces (*.jsonl);;All files (*)"));
    if (path.isEmpty())
        return;
    if (auto batch = readTraceFile(path, assets))
        session.showSavedTrace(std::move(*batch));
    else
        warn(&parent, QObject::tr("The trace could not be opened."), qs(batch.error().reason));
}

} // namespace cuewire::editor
