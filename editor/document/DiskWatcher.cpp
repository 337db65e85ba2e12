#include "editor/document/DiskWatcher.h"

#include <QGuiApplication>

namespace cuewire::editor {

using namespace std::chrono_literals;

DiskWatcher::DiskWatcher(Document& document, std::function<bool()> isBusy, QObject* parent)
    : QObject(parent), m_document(document), m_isBusy(std::move(isBusy))
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(200ms);
    connect(&m_pause, &QTimer::timeout, this, &DiskWatcher::reload);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &DiskWatcher::reloadSoon);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &DiskWatcher::reloadSoon);
    connect(&document, &Document::saved, this, &DiskWatcher::reloadSoon);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            reloadSoon();
    });
    reloadSoon();
}

void DiskWatcher::reloadSoon()
{
    // A program that never stops writing there must not put it off for ever.
    if (!m_pause.isActive())
        m_longestWait.setRemainingTime(3s);
    if (!m_longestWait.hasExpired())
        m_pause.start();
}

void DiskWatcher::reload()
{
    if (m_isBusy())
        return reloadSoon();
    m_document.reload();
    // What changed between the reading and the watching would otherwise be missed.
    if (watch())
        reloadSoon();
}

// A folder's watch misses a file written in place, and a file's watch ends when it is replaced. So both are watched.
bool DiskWatcher::watch()
{
    if (m_document.isCopy())
        return false;
    const auto pathOf = [&](const std::string& inside) {
        return QString::fromStdString(toUtf8(m_document.root()) + (inside.empty() ? "" : '/' + inside));
    };
    QSet<QString> wanted{pathOf({})};
    for (const std::string& folder : m_document.folder().savedFolders())
        wanted << pathOf(folder);
    // Systems ration watches. The files left out are still read when the designer comes back from writing them.
    constexpr qsizetype mostWatches = 2000;
    for (const bool scriptsTurn : {true, false}) {
        for (const AssetPtr& asset : m_document.folder().savedAssets().all()) {
            if ((asset->kind() == Kind::Script) == scriptsTurn && wanted.size() < mostWatches)
                wanted << pathOf(asset->path);
        }
    }
    QStringList unwanted = m_watcher.files() + m_watcher.directories();
    unwanted.removeIf([&](const QString& path) { return wanted.remove(path); });
    if (!unwanted.isEmpty())
        m_watcher.removePaths(unwanted);
    return !wanted.isEmpty() && m_watcher.addPaths(wanted.values()).size() < wanted.size();
}

} // namespace cuewire::editor
