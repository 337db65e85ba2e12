#pragma once

#include <QDockWidget>

class QMainWindow;

namespace cuewire::editor {

/// A panel's frame. Its title looks like a tab, and gives way to the real tab when it shares its place.
class Dock : public QDockWidget {
public:
    /// If the panel has a window title, that is followed.
    Dock(QMainWindow& window, const char* name, const QString& title, QWidget& panel);

private:
    void fitTitle();
    QMainWindow& m_window;
};

} // namespace cuewire::editor
