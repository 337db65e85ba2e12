#include "editor/playing/Loading.h"

#include <QCoreApplication>
#include <QProgressDialog>

#include <future>

namespace cuewire::editor {

std::optional<LoadedProject> loadWithProgress(QWidget* parent, const Catalog& catalog,
                                              const std::filesystem::path& root)
{
    using namespace std::chrono_literals;
    constexpr int whole = 1000;
    std::atomic<int> done = 0;
    std::atomic<bool> cancelled = false;
    auto loading = std::async(std::launch::async, [&] {
        ProjectFolder folder(root);
        // Reading is about half of the work, and checking the rest.
        Project project = folder.load(catalog, [&](double share) {
            done = static_cast<int>(share * whole / 2);
            return !cancelled;
        });
        const auto count = static_cast<double>(std::ranges::size(project.assets().all()));
        int checked = 0;
        for (const AssetPtr& asset :
             project.assets().all() | std::views::take_while([&](const auto&) { return !cancelled; })) {
            project.wiring(asset);
            done = static_cast<int>((1 + checked++ / count) * whole / 2);
        }
        return LoadedProject{std::move(folder), std::move(project)};
    });

    if (loading.wait_for(400ms) != std::future_status::ready) {
        QProgressDialog dialog(QObject::tr("Opening the project…"), QObject::tr("Cancel"), 0, whole, parent);
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.show();
        while (loading.wait_for(15ms) != std::future_status::ready) {
            dialog.setValue(done);
            QCoreApplication::processEvents();
            cancelled = cancelled || dialog.wasCanceled();
        }
    }
    return cancelled ? std::nullopt : std::optional(loading.get());
}

} // namespace cuewire::editor
