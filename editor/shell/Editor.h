#pragma once

#include "cuewire/project/ProjectPlace.h"
#include "editor/document/Recovery.h"
#include "editor/shell/Welcome.h"
#include "editor/shell/Workspace.h"

namespace cuewire::editor {

/// The program as a whole: it shows the first screen or one project's window, and goes between them.
class Editor : public QObject {
public:
    /// The registry must outlive it.
    explicit Editor(const Registry& registry) : m_registry(registry) {}

    void showWelcome();
    /// A project's folder, its cuewire.json or one of its scenes. With no path, the designer is asked for one.
    void open(QString path);
    void openSample(const QString& name);
    void createProject();
    void importProject();

    /// One of these is null.
    Workspace* workspace() const { return m_workspace.get(); }
    Welcome* welcome() const { return m_welcome.get(); }

private:
    QWidget* window() const;
    void load(const ProjectPlace& place, bool isCopy);
    void show(std::unique_ptr<Document> document);

    const Registry& m_registry;
    std::unique_ptr<Welcome> m_welcome;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<Recovery> m_recovery;
};

} // namespace cuewire::editor
