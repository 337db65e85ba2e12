#pragma once

#include "editor/commands/EditActions.h"
#include "editor/run/Session.h"

#include <QMainWindow>

namespace cuewire::editor {

class BrowserPanel;
class EditStage;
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
    /// Asks about unsaved work. False if the designer would rather stay.
    bool mayLeave();
    /// Remembers the layout and the open scene, for this user alone.
    void rememberView() const;

Q_SIGNALS:
    void newRequested();
    /// With no path, the designer is asked for one.
    void openRequested(const QString& path);
    void closeRequested();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    Result<Staging> stageOpenScene() const;
    QWidget* makeCentre();
    void addPanels();
    QDockWidget* addPanel(const char* name, const QString& title, QWidget* panel);
    void resetLayout();
    void restoreView();
    void makeTopBar();
    void fillFileMenu(QMenu& menu);
    void fillEditMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void showTitle();
    void reveal(const Address& address);
    QString viewSettingsKey() const;

    std::unique_ptr<Document> m_document;
    Session m_session;
    EditActions m_actions;
    Toast* m_toast = nullptr;
    EditStage* m_stage = nullptr;
    BrowserPanel* m_browser = nullptr;
    InspectorPanel* m_inspector = nullptr;
    QMap<QString, QDockWidget*> m_docks;
};

} // namespace cuewire::editor
