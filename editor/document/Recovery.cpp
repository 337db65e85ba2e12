#include "editor/document/Recovery.h"

#include "cuewire/format/Writer.h"
#include "cuewire/project/ProjectPlace.h"
#include "editor/document/Personal.h"

#include <QDir>
#include <QUuid>

namespace cuewire::editor {
namespace {

constexpr std::chrono::milliseconds keepingDelay{500};

/// As opening it will find it: a new project's folder is still spelled as it was typed.
std::filesystem::path realRootOf(const Document& document)
{
    const auto place = findProject(document.root());
    return place ? place->root : document.root();
}

QDir recoveryFolder()
{
    return {personalFolder("unsaved")};
}

QFileInfoList recoveryFiles(const std::filesystem::path& root, const char* suffix)
{
    return recoveryFolder().entryInfoList({(root.empty() ? QString() : projectKey(root)) + '*' + suffix}, QDir::Files,
                                          QDir::Time);
}

std::unique_ptr<QLockFile> lockNamed(const QString& file)
{
    auto lock = std::make_unique<QLockFile>(file);
    // An editor may stay open for days, so only its end makes a lock stale.
    lock->setStaleLockTime(0);
    lock->tryLock(0);
    return lock;
}

QStringList foldersOnlyIn(const std::set<std::string, std::less<>>& these,
                          const std::set<std::string, std::less<>>& others)
{
    QStringList only;
    for (const std::string& folder : these) {
        if (!others.contains(folder))
            only << QString::fromStdString(folder);
    }
    return only;
}

} // namespace

Recovery::Recovery(Document& document) : m_document(document)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::startKeeping);
    connect(&document, &Document::changed, this, &Recovery::schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Recovery::schedule);
    connect(&document, &Document::aboutToSave, this, [this] { return m_timer.isActive() && keepNow(); });
    connect(&document, &Document::saved, this, &Recovery::takePlace);
    takePlace();
}

Recovery::~Recovery()
{
    if (m_writing.valid())
        m_writing.wait();
    QFile::remove(m_file);
}

/// Anew after each save, which may have been to another folder.
void Recovery::takePlace()
{
    collect();
    m_timer.stop();
    if (m_lock)
        QFile::remove(m_file);
    m_file = recoveryFolder().filePath(projectKey(realRootOf(m_document)) + '-' +
                                       QUuid::createUuid().toString(QUuid::Id128) + ".work");
    m_lock = lockNamed(m_file + ".lock");
}

void Recovery::schedule()
{
    // Not restarted, so that edits with no pause between them are kept too.
    if (!m_timer.isActive())
        m_timer.start(keepingDelay);
}

bool Recovery::keepNow()
{
    m_timer.stop();
    collect();
    startKeeping();
    collect();
    return !m_failed;
}

void Recovery::startKeeping()
{
    if (m_writing.valid() && m_writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return schedule();
    collect();
    if (!m_document.hasUnsavedWork()) {
        QFile::remove(m_file);
        return;
    }
    UnsavedWork work{.root = QString::fromStdString(toUtf8(realRootOf(m_document))),
                     .time = QDateTime::currentDateTime(),
                     .addedFolders = foldersOnlyIn(m_document.project().folders(), m_document.folder().savedFolders()),
                     .removedFolders =
                         foldersOnlyIn(m_document.folder().savedFolders(), m_document.project().folders())};
    auto keep = [this, work, file = m_file, folder = m_document.folder(), assets = m_document.assets()]() mutable {
        // While they are held, each edit has to copy its asset.
        for (const FileChange& change : folder.changesFor(std::exchange(assets, {}))) {
            UnsavedWork::File& kept = work.files.emplace_back();
            kept.path = QString::fromStdString(change.path);
            if (const AssetPtr saved = folder.savedAssets().at(change.path))
                kept.saved = QByteArray::fromStdString(writeAsset(saved->root));
            if (change.content)
                kept.edited = QByteArray::fromStdString(*change.content);
        }
        QString failure = work.write(file);
        if (!failure.isEmpty())
            QMetaObject::invokeMethod(this, &Recovery::collect, Qt::QueuedConnection);
        return failure;
    };
    m_writing = std::async(std::launch::async, std::move(keep));
}

void Recovery::collect()
{
    if (!m_writing.valid())
        return;
    const QString failure = m_writing.get();
    if (!std::exchange(m_failed, !failure.isEmpty()) && m_failed)
        Q_EMIT m_document.refused(
            Document::tr("Your edits cannot be kept safe from a crash: %1. Save soon.").arg(failure));
}

std::vector<LeftWork> leftWork(const std::filesystem::path& root)
{
    std::vector<LeftWork> all;
    for (const QFileInfo& file : recoveryFiles(root, ".work")) {
        auto lock = lockNamed(file.filePath() + ".lock");
        if (auto work = lock->isLocked() ? UnsavedWork::read(file.filePath()) : std::nullopt)
            all.push_back({std::move(*work), file.filePath(), std::move(lock)});
    }
    return all;
}

bool isOpenInAnEditor(const std::filesystem::path& root)
{
    return std::ranges::any_of(recoveryFiles(root, ".lock"), [](const QFileInfo& file) {
        return lockNamed(file.filePath())->error() == QLockFile::LockFailedError;
    });
}

} // namespace cuewire::editor
