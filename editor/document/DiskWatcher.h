#pragma once

#include "editor/document/Document.h"

#include <QDeadlineTimer>
#include <QFileSystemWatcher>
#include <QTimer>

namespace cuewire::editor {

/// Has a document reload soon after its files change, and when the designer comes back from another program.
class DiskWatcher : public QObject {
public:
    /// Reloading waits while `isBusy`: a menu, a dialog or a drag holds on to what it was opened for.
    DiskWatcher(Document& document, std::function<bool()> isBusy, QObject* parent);

private:
    void reloadSoon();
    void reload();
    /// True if it now watches something that it did not.
    bool watch();

    Document& m_document;
    std::function<bool()> m_isBusy;
    QFileSystemWatcher m_watcher;
    /// A pull writes many files, and a text editor may delete one to write it anew, so a pause is waited for.
    QTimer m_pause;
    QDeadlineTimer m_longestWait;
};

} // namespace cuewire::editor
