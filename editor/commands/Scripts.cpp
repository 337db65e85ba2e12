#include "editor/commands/Scripts.h"

#include "editor/ui/Strings.h"

#include <QDesktopServices>
#include <QUrl>

namespace cuewire::editor {

bool isOnDisk(const Document& document, const Asset& script)
{
    const auto bytes = FolderSource(document.root()).read(script.path);
    return !document.isCopy() && bytes && *bytes == script.root.text(Key::Source);
}

void openScript(Document& document, const Asset& script)
{
    if (document.isCopy()) {
        Q_EMIT document.refused(
            QObject::tr("Save this copy first (Ctrl+S), so that the script has a file of your own."));
        return;
    }
    const QString file = qs(toUtf8(document.root() / pathFromUtf8(script.path)));
    if (const auto saved = isOnDisk(document, script) ? Result<std::monostate, SaveRefusal>() : document.save(); !saved)
        Q_EMIT document.refused(qs(saved.error().reason));
    else if (!QDesktopServices::openUrl(QUrl::fromLocalFile(file)))
        Q_EMIT document.refused(
            QObject::tr("The system has no program for .lua files. Open %1 in a text editor.").arg(file));
}

} // namespace cuewire::editor
