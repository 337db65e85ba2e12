#pragma once

#include "editor/document/Document.h"
#include "editor/document/UnsavedWork.h"

#include <QLockFile>
#include <QTimer>

#include <future>

namespace cuewire::editor {

/// Keeps a document's unsaved work in this user's own folder, under a lock that shows the editor to be alive. It takes
/// both away when it goes, so whatever is found without a lock is from an editor that crashed or was killed.
class Recovery : public QObject {
public:
    /// The document must outlive it.
    explicit Recovery(Document& document);
    ~Recovery() override;

    /// Without the usual short wait. False if the work could not be written.
    bool keepNow();

private:
    void takePlace();
    void schedule();
    void startKeeping();
    /// Waits for the other thread, and tells of its failure.
    void collect();

    Document& m_document;
    QString m_file;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_timer;
    /// The cause of a failure, or nothing.
    std::future<QString> m_writing;
    bool m_failed = false;
};

/// What an editor that is no longer running has left. No other editor can take it while this exists.
struct LeftWork {
    UnsavedWork work;
    QString file;
    std::unique_ptr<QLockFile> lock;
};

/// Newest first. With no root, for every project.
std::vector<LeftWork> leftWork(const std::filesystem::path& root = {});
bool isOpenInAnEditor(const std::filesystem::path& root);

} // namespace cuewire::editor
