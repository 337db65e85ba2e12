#include "editor/document/Personal.h"

#include <QCryptographicHash>

namespace cuewire::editor {

QString personalKey(const Document& document, const char* what)
{
    const QByteArray folder = QByteArray::fromStdString(toUtf8(document.root()));
    return QString("project-%1/%2").arg(QCryptographicHash::hash(folder, QCryptographicHash::Sha1).toHex(), what);
}

} // namespace cuewire::editor
