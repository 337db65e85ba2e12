#pragma once

#include "cuewire/runtime/Registry.h"
#include "editor/run/Mailbox.h"
#include "editor/run/Run.h"

#include <thread>

namespace cuewire::editor {

/// Plays a scene in real time on a thread of its own, from a snapshot of the project.
class LocalRun final : public Run {
public:
    /// The registry must outlive it.
    LocalRun(Assets assets, const Registry& registry, AssetPtr scene, bool paused, Breakpoints breakpoints);
    /// Drops the rest of a delivery that is under way or stopped, and waits for the step to end.
    ~LocalRun() override;

    void send(Request request) override { m_mailbox.send(std::move(request)); }
    Report takeReport() override { return m_mailbox.takeReport(); }

private:
    void play(Assets assets, const Registry& registry, const Asset& scene, bool paused, Breakpoints breakpoints);

    Mailbox m_mailbox;
    std::thread m_thread;
};

} // namespace cuewire::editor
