#include "editor/shell/Saving.h"

#include "cuewire/edit/AssetEdits.h"
#include "editor/shell/FolderDialog.h"
#include "editor/shell/Recent.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {

bool saveProject(Document& document, QWidget& parent)
{
    commitTyping();
    if (document.isCopy())
        return saveProjectAs(document, parent);
    for (bool overwrite = false;;) {
        const auto saved = document.save(overwrite);
        if (saved)
            return true;
        const SaveRefusal& refusal = saved.error();
        const int answer = ask(&parent, QObject::tr("Nothing was saved. Your work is still here."), qs(refusal.reason),
                               {{QObject::tr("Cancel"), QMessageBox::RejectRole},
                                {refusal.canOverwrite ? QObject::tr("Overwrite with Mine") : QObject::tr("Try Again")},
                                {QObject::tr("Save Elsewhere…")}});
        if (answer != 1)
            return answer == 2 && saveProjectAs(document, parent);
        overwrite = refusal.canOverwrite;
    }
}

bool saveProjectAs(Document& document, QWidget& parent)
{
    commitTyping();
    const QString name = checkFileName(document.name().toStdString()) ? document.name() : QObject::tr("My Game");
    while (const auto folder = askForNewFolder(&parent, QObject::tr("Save Project As"), QObject::tr("Save"), name)) {
        const auto saved = document.saveAs(pathFromUtf8(folder->toStdString()));
        if (saved) {
            noteRecentProject(*folder);
            return true;
        }
        warn(&parent, QObject::tr("Nothing was saved. Your work is still here."), qs(saved.error().reason));
    }
    return false;
}

bool settleUnsavedWork(Document& document, QWidget& parent)
{
    commitTyping();
    if (!document.hasUnsavedWork())
        return true;
    const int answer = ask(&parent, QObject::tr("Save your changes to %1?").arg(document.name()),
                           QObject::tr("Otherwise they will be lost."),
                           {{QObject::tr("Save")},
                            {QObject::tr("Discard"), QMessageBox::DestructiveRole},
                            {QObject::tr("Cancel"), QMessageBox::RejectRole}});
    return answer == 1 || (answer == 0 && saveProject(document, parent));
}

} // namespace cuewire::editor
