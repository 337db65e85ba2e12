#pragma once

#include "cuewire/edit/Clips.h"
#include "cuewire/merge/AssetsMerge.h"
#include "cuewire/project/ProjectFolder.h"
#include "cuewire/runtime/Registry.h"

#include <QObject>
#include <QUndoStack>

namespace cuewire::editor {

/// An open project: its one undo stack, its selection and the scene being edited. Every change goes through here, and
/// every view learns of it from `changed`.
class Document : public QObject {
    Q_OBJECT

public:
    /// A copy, such as a sample's, has no folder of its own until saveAs.
    Document(const Registry& registry, ProjectFolder folder, Project project, bool isCopy);

    const Project& project() const { return m_project; }
    const Assets& assets() const { return m_project.assets(); }
    const Registry& registry() const { return m_registry; }
    const std::filesystem::path& root() const { return m_folder.root(); }
    const ProjectFolder& folder() const { return m_folder; }
    QString name() const;

    // Changing

    using Command = std::function<void(Draft&)>;
    /// One step of the undo stack, unless it changes nothing. A refusal is signalled, and gives false.
    bool change(const QString& label, const Command& command);
    /// Why the command would be refused, or nothing.
    QString objectionTo(const Command& command);
    QUndoStack& undoStack() { return m_undoStack; }
    Clip clipboard;

    // Saving

    bool isCopy() const { return m_isCopy; }
    bool hasUnsavedWork() const { return !m_undoStack.isClean(); }
    Result<std::monostate, SaveRefusal> save(bool overwrite = false);
    Result<> saveAs(const std::filesystem::path& root);

    // Changes on disk

    /// Takes in what has changed there, merged with the unsaved edits. It is no step of the undo stack, whose steps go
    /// on undoing only what they did.
    void reload();
    /// Of files that have become unreadable, and that the project has as they were before.
    const std::vector<Problem>& diskProblems() const { return m_diskProblems; }

    // The scene or prefab being edited

    /// Null if there is none.
    WiringPtr scene() const { return m_project.wiring(m_sceneId); }
    const Id& sceneId() const { return m_sceneId; }
    /// A state machine is shown beside the scene instead, which stays open.
    void openScene(const Id& id);

    // The selection: one asset, or entries

    const std::vector<Address>& selection() const { return m_selection; }
    /// Links may be in several files. One of those is opened, and its entries come first.
    void select(std::vector<Address> addresses);
    /// For a file that has no id of its own to go by.
    void selectFile(const std::string& path);
    AssetPtr selectedAsset() const;
    /// The objects of the open scene that are selected, or that hold what is.
    std::vector<Address> selectedObjects() const;

Q_SIGNALS:
    void changed(const cuewire::Edits& edits);
    void sceneOpened();
    void machineOpened(const cuewire::Id& id);
    void selectionChanged();
    /// An undo or a redo has changed these, and the selection shows them.
    void revealed(const std::vector<cuewire::Address>& addresses);
    void aboutToSave();
    void saved();
    void diskProblemsChanged();
    /// A reload has left conflicts among the problems.
    void conflicted();
    void refused(const QString& reason);
    void told(const QString& notice);

private:
    class UndoStep;

    /// Brings the open scene and the selection in line with the project, and tells the views.
    void announce(const Edits& edits, const std::vector<Address>& subjects);
    Id anyScene() const;
    /// The project has changed under the undo stack, whose steps were made for these assets.
    void keepStepsFor(const Assets& assets);
    /// Works out whether there is unsaved work, where the undo stack cannot know.
    void compareWithDisk();

    const Registry& m_registry;
    ProjectFolder m_folder;
    Project m_project;
    bool m_isCopy;
    IdMaker m_ids;
    QUndoStack m_undoStack;
    Id m_sceneId;
    std::vector<Address> m_selection;
    std::string m_selectedFile;
    std::vector<Problem> m_diskProblems;
    DeletedFiles m_deletedOnDisk;
};

/// Whether any of the edits adds, removes or moves a file or folder.
bool touchesFiles(const Edits& edits);

} // namespace cuewire::editor
