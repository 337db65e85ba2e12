#pragma once

#include "cuewire/edit/Draft.h"

#include <QDateTime>
#include <QStringList>

namespace cuewire::editor {

/// How a project in an editor differs from its folder, in a form that outlasts the editor.
struct UnsavedWork {
    struct File {
        QString path;
        /// As it was last read or saved. Nothing where there was no such file.
        std::optional<QByteArray> saved;
        /// Nothing where it was deleted or moved away.
        std::optional<QByteArray> edited;
    };

    QString root;
    QDateTime time;
    QList<File> files = {};
    QStringList addedFolders = {};
    QStringList removedFolders = {};

    /// Nothing if it is not whole.
    static std::optional<UnsavedWork> read(const QString& file);
    /// Replaces the file in one step. Gives the cause of a failure, or nothing.
    QString write(const QString& file) const;

    /// Drops what the project has already, as it does after a kill late in a save.
    void dropWhatIsIn(const Project& project);
    bool isEmpty() const { return files.isEmpty() && addedFolders.isEmpty() && removedFolders.isEmpty(); }
    /// Of the assets and folders.
    QStringList names() const;
    /// Makes the edits again, in a project fresh from its folder, merged with what has changed there since.
    void redo(Draft& draft) const;
};

} // namespace cuewire::editor
