#include "editor/run/GameProcess.h"

#include "cuewire/link/Protocol.h"

#include <QCoreApplication>
#include <QDir>
#include <QTimer>

namespace cuewire::editor {
namespace {

QString lastLineIn(const QString& path)
{
    constexpr qint64 longest = 200;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(std::max<qint64>(file.size() - longest, 0)))
        return {};
    return QString::fromUtf8(file.read(longest)).trimmed().section('\n', -1);
}

} // namespace

GameProcess::GameProcess(const LaunchCommand& command, const QString& linkName, Ended ended)
    : m_process(new QProcess(QCoreApplication::instance()))
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(live::nameVariable, linkName);
    m_process->setProcessEnvironment(environment);
    m_process->setWorkingDirectory(command.folder);
    m_process->setStandardInputFile(QProcess::nullDevice());
    m_process->setProcessChannelMode(QProcess::MergedChannels);
    m_process->setStandardOutputFile(command.output);

    QObject::connect(m_process, &QProcess::errorOccurred, [process = m_process, ended](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            ended(QObject::tr("could not be started from %1 (%2).").arg(process->program(), process->errorString()),
                  true);
    });
    QObject::connect(m_process, &QProcess::finished,
                     [ended = std::move(ended), output = command.output](int status, QProcess::ExitStatus exit) {
                         if (exit == QProcess::NormalExit && status == 0)
                             return ended(QObject::tr("has ended."), false);
                         const QString how = exit == QProcess::CrashExit
                                                 ? QObject::tr("crashed, or was killed.")
                                                 : QObject::tr("ended with status %1.").arg(status);
                         const QString last = lastLineIn(output);
                         ended(last.isEmpty() ? how : QObject::tr("%1 It last said: %2").arg(how, last), true);
                     });

    QStringList arguments = QProcess::splitCommand(command.line);
    const QString program = arguments.isEmpty() ? QString() : arguments.takeFirst();
    m_process->start(program.contains('/') ? QDir(command.folder).absoluteFilePath(program) : program, arguments);
}

GameProcess::~GameProcess()
{
    QObject::disconnect(m_process, &QProcess::errorOccurred, nullptr, nullptr);
    QObject::disconnect(m_process, &QProcess::finished, nullptr, nullptr);
    if (!isRunning()) {
        m_process->deleteLater();
        return;
    }
    QObject::connect(m_process, &QProcess::finished, m_process, &QObject::deleteLater);
    m_process->terminate();
    QTimer::singleShot(std::chrono::seconds(2), m_process, &QProcess::kill);
}

} // namespace cuewire::editor
