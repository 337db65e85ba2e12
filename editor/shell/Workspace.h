#pragma once

#include "editor/commands/EditActions.h"
#include "editor/run/Session.h"

#include <QMainWindow>

class QBoxLayout;

namespace cuewire::editor {

class BrowserPanel;
class Centre;
class InspectorPanel;
class Toast;

/// The window of one open project. It puts the panels together, and they know nothing of each other.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    explicit Workspace(std::unique_ptr<Document> document);
    ~Workspace() override;

    Document& document() const { return *m_document; }
    Session& session() { return m_session; }
    EditActions& editActions() { return m_actions; }
    /// Selects it and brings it into view, or says that it has gone.
    void reveal(const Address& address);
    Toast& toast() const { return *m_toast; }

    // For the tools that are added as the window is made.
    /// A tab in the bottom dock, with its place in the View menu.
    void addBottomPanel(const char* name, const QString& title, QWidget* panel);
    void showPanel(const char* name);
    /// "file", "edit", "view" or "play".
    QMenu& menu(const char* name) const { return *m_menus[name]; }
    /// At the right end of the top bar.
    void addToTopBar(QWidget* widget);

    /// Asks about unsaved work. False if the designer would rather stay.
    bool mayLeave();
    /// Remembers the layout, for this user alone.
    void rememberView() const;

Q_SIGNALS:
    void newRequested();
    void importRequested();
    /// With no path, the designer is asked for one.
    void openRequested(const QString& path);
    void closeRequested();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    Result<Staging> stageOpenScene() const;
    void addPanels();
    void addPanel(const char* name, const QString& title, QWidget* panel);
    void makeRoomForStage();
    void resetLayout();
    void restoreView();
    void makeTopBar();
    void fillFileMenu(QMenu& menu);
    void fillEditMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void showTitle();

    std::unique_ptr<Document> m_document;
    Session m_session;
    EditActions m_actions;
    Toast* m_toast = nullptr;
    QBoxLayout* m_topRight = nullptr;
    Centre* m_centre = nullptr;
    BrowserPanel* m_browser = nullptr;
    InspectorPanel* m_inspector = nullptr;
    QMap<QString, QDockWidget*> m_docks;
    QStringList m_bottomPanels;
    QMap<QString, QMenu*> m_menus;
};

/// The trace, and all else that looks into a run.
void addDebuggingTools(Workspace& workspace);
/// The links, the problems, and all else that looks through the whole project.
void addFindingTools(Workspace& workspace);

} // namespace cuewire::editor
