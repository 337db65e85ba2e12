#pragma once

#include "editor/run/Session.h"

#include <QWidget>

namespace cuewire::editor {

/// The buttons that run a session, with their actions for a menu.
class PlayControls : public QWidget {
public:
    /// A player is always playing, so it has no Play and Stop.
    PlayControls(Session& session, bool canStop);
    const QList<QAction*>& menuActions() const { return m_actions; }

private:
    QAction& addCommand(const char* name, const QString& text, const QKeySequence& shortcut,
                        const std::function<void()>& work);

    QList<QAction*> m_actions;
};

} // namespace cuewire::editor
