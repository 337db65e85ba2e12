#include "editor/document/Personal.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace cuewire::editor {

QString projectKey(const std::filesystem::path& root)
{
    return QCryptographicHash::hash(QByteArray::fromStdString(toUtf8(root)), QCryptographicHash::Sha1).toHex();
}

QString personalFolder(const QString& name)
{
    QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + '/' + name;
    QDir().mkpath(folder);
    return folder;
}

QString personalKey(const Document& document, const char* what)
{
    return QString("project-%1/%2").arg(projectKey(document.root()), what);
}

void keepSetting(const QString& key, const QVariant& value)
{
    QSettings settings;
    // What has been read from the file has lost its type.
    if (QVariant kept = settings.value(key); !kept.convert(value.metaType()) || kept != value)
        settings.setValue(key, value);
}

} // namespace cuewire::editor
