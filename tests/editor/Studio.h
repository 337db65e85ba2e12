#pragma once

#include "Hands.h"
#include "editor/shell/Editor.h"
#include "support/MemoryProject.h"
#include "support/TestRunner.h"

#include <QTemporaryDir>

namespace cuewire::test {

/// The editor, open on a project in a folder of its own, with a model tester on each of its models.
class Studio : public Hands {
public:
    /// The tester walks a model by recursion, at each change.
    enum class Models : std::uint8_t { Tested, Untested };

    /// On the first screen.
    Studio();
    /// On these files, as MemoryProject takes them.
    explicit Studio(const Files& files, Models models = Models::Tested);
    ~Studio();

    editor::Editor& editor() { return m_editor; }
    editor::Workspace& window() const { return *m_editor.workspace(); }
    editor::Document& document() const { return window().document(); }
    editor::Session& session() const { return window().session(); }
    QString folder() const { return m_folder.path(); }
    /// After a project has been opened by hand.
    void awaitWorkspace();
    /// Clicks a button of the next message, and keeps its text.
    void answerNext(const QString& button);
    QString lastMessage;

    /// Each link of the project as "Object, on Event → Response", with " if …" where it has a condition.
    QStringList links() const;
    QStringList problems() const;
    /// Every asset in its standard layout, by path.
    std::map<std::string, std::string> snapshot() const;
    /// True if one undo gives this snapshot, and a redo gives back what there was.
    bool undoesInOneGoTo(const std::map<std::string, std::string>& before);
    const Entry& entry(const Id& id) const;
    /// Brings the stage forward if need be, which counts as no step.
    QPoint onStage(Vector2 point);
    QByteArray fileOnDisk(const QString& path) const;
    void writeFile(const QString& path, const QByteArray& content) const;

private:
    Models m_models = Models::Tested;
    QTemporaryDir m_folder;
    editor::Editor m_editor;
};

/// Two events, a variable and a few objects with little wiring, which most tests start from.
Files smallGame();

} // namespace cuewire::test
