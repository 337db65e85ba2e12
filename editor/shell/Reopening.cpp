#include "editor/shell/Reopening.h"

#include "cuewire/project/ProjectPlace.h"
#include "editor/document/Trash.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"

#include <QLocale>

namespace cuewire::editor {
namespace {

QString firstFewOf(const QStringList& names)
{
    constexpr qsizetype most = 6;
    return names.size() <= most
               ? names.join('\n')
               : names.first(most - 1).join('\n') + '\n' + QObject::tr("and %L1 more").arg(names.size() - most + 1);
}

QString describeLeftWork(const UnsavedWork& work)
{
    return QObject::tr("They were last kept on %1, and change:\n%2")
        .arg(QLocale().toString(work.time, QLocale::ShortFormat), firstFewOf(work.names()));
}

} // namespace

bool mayOpenBesideOthers(const std::filesystem::path& root, QWidget* parent)
{
    return !isOpenInAnEditor(root) ||
           ask(parent, QObject::tr("%1 is already open in another Cuewire window.").arg(qs(toUtf8(root.filename()))),
               QObject::tr("You can work in both. What one saves is merged into the other."),
               {{QObject::tr("Cancel"), QMessageBox::RejectRole}, {QObject::tr("Open Anyway")}}) == 1;
}

void mendBeforeOpening(const std::filesystem::path& root)
{
    // If this fails, the project reads the same, and its next save says what is in the way.
    static_cast<void>(finishSaving(root, moveToTrash));
}

void offerLeftWork(Document& document, Recovery& recovery, QWidget& parent)
{
    for (LeftWork& left : leftWork(document.root())) {
        left.work.dropWhatIsIn(document.project());
        if (left.work.isEmpty()) {
            QFile::remove(left.file);
            continue;
        }
        const int answer =
            ask(&parent, QObject::tr("Cuewire ended before your edits to %1 were saved.").arg(document.name()),
                describeLeftWork(left.work),
                {{QObject::tr("Restore")},
                 {QObject::tr("Discard"), QMessageBox::DestructiveRole},
                 {QObject::tr("Ask Me Next Time"), QMessageBox::RejectRole}});
        if (answer == 1)
            QFile::remove(left.file);
        if (answer != 0)
            continue;
        const bool restored =
            document.change(QObject::tr("Restore Unsaved Edits"), [&](Draft& draft) { left.work.redo(draft); });
        if (restored && recovery.keepNow())
            QFile::remove(left.file);
    }
}

QString projectWithLeftWork()
{
    for (const LeftWork& left : leftWork()) {
        if (findProject(pathFromUtf8(left.work.root.toStdString())))
            return left.work.root;
    }
    return {};
}

} // namespace cuewire::editor
