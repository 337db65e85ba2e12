#include "support/Snippets.h"

#include <QDir>
#include <QRegularExpression>

namespace cuewire::test {

QStringList snippetsMissing(const QString& page, const QStringList& folders)
{
    const QDir repository(CUEWIRE_SOURCE_DIR);
    const auto contentOf = [](const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    };
    const QRegularExpression space("\\s");
    QString code;
    for (const QString& folder : folders) {
        for (const QFileInfo& file : QDir(repository.filePath(folder)).entryInfoList(QDir::Files))
            code += contentOf(file.filePath()).remove(space);
    }

    const QStringList parts = contentOf(repository.filePath(page)).split(QRegularExpression("```(cpp|cmake)"));
    QStringList missing = parts.size() > 1 ? QStringList() : QStringList(page);
    for (const QString& part : parts.mid(1)) {
        const QString snippet = part.section("```", 0, 0);
        if (!code.contains(QString(snippet).remove(space)))
            missing << snippet;
    }
    return missing;
}

} // namespace cuewire::test
