#pragma once

#include "editor/run/Session.h"

#include <QWidget>

namespace cuewire::editor {

/// Plays one scene, with its events, its trace and its links around it. It starts at once, and writes to no project.
class PlayerWindow : public QWidget {
public:
    PlayerWindow(const Registry& registry, const Staging& staging);
    ~PlayerWindow() override;
    Session& session() { return m_session; }

private:
    Session m_session;
};

} // namespace cuewire::editor
