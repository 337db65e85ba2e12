#include "editor/playing/Loading.h"

#include <QCoreApplication>
#include <QProgressDialog>

#include <future>

namespace cuewire::editor {

bool runWithProgress(QWidget* parent, const QString& label, const std::function<void(const Project::Progress&)>& work)
{
    using namespace std::chrono_literals;
    constexpr int whole = 1000;
    std::atomic<int> done = 0;
    std::atomic<bool> cancelled = false;
    auto working = std::async(std::launch::async, work, [&](double share) {
        done = std::min(static_cast<int>(share * whole), whole - 1);
        return !cancelled;
    });

    if (working.wait_for(400ms) != std::future_status::ready) {
        QProgressDialog dialog(label, QObject::tr("Cancel"), 0, whole, parent);
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.show();
        while (working.wait_for(15ms) != std::future_status::ready) {
            dialog.setValue(done);
            QCoreApplication::processEvents();
            cancelled = cancelled || dialog.wasCanceled();
        }
    }
    working.get();
    return !cancelled;
}

std::optional<LoadedProject> loadWithProgress(QWidget* parent, const Catalog& catalog,
                                              const std::filesystem::path& root)
{
    std::optional<LoadedProject> loaded;
    const auto load = [&](const Project::Progress& progress) {
        ProjectFolder folder(root);
        // Reading is about half of the work, and checking the rest.
        Project project = folder.load(catalog, [&](double share) { return progress(share / 2); });
        const auto count = static_cast<double>(std::ranges::size(project.assets().all()));
        int checked = 0;
        for (const AssetPtr& asset : project.assets().all()) {
            if (!progress((1 + checked++ / count) / 2))
                return;
            project.wiring(asset);
        }
        loaded.emplace(LoadedProject{std::move(folder), std::move(project)});
    };
    if (!runWithProgress(parent, QObject::tr("Opening the project…"), load))
        loaded.reset();
    return loaded;
}

} // namespace cuewire::editor
