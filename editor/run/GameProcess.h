#pragma once

#include <QProcess>

namespace cuewire::editor {

struct LaunchCommand {
    /// A program and its arguments, with double quotes around any that has spaces. No shell reads it.
    QString line;
    /// Where it runs, and where a program with a relative path is looked for.
    QString folder;
    /// The file that gets what it prints.
    QString output;
};

/// A game that the editor has started. It has no pipe to the editor, so it outlives a crash of that unharmed.
class GameProcess {
public:
    /// `ended` gets the rest of a sentence, such as "crashed".
    using Ended = std::function<void(const QString& how, bool isFailure)>;
    GameProcess(const LaunchCommand& command, const QString& linkName, Ended ended);
    GameProcess(const GameProcess&) = delete;
    GameProcess& operator=(const GameProcess&) = delete;
    /// Asks it to end, and kills it if it has not after two seconds. Does not wait for that.
    ~GameProcess();

    bool isRunning() const { return m_process->state() != QProcess::NotRunning; }
    qint64 id() const { return m_process->processId(); }

private:
    QProcess* m_process;
};

} // namespace cuewire::editor
