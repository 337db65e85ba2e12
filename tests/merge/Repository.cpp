#include "Repository.h"

#include <QProcess>

namespace cuewire::test {

Repository::Repository(const Files& files, const std::string& projectFolder) : TempFolder(files)
{
    for (const char* inherited : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_EXTERNAL_DIFF"})
        qunsetenv(inherited);
    qputenv("GIT_CONFIG_NOSYSTEM", "1");
    qputenv("GIT_CONFIG_GLOBAL", QProcess::nullDevice().toUtf8());
    git({"init", "--initial-branch=main"});
    if (const Outcome setUp = runCuewire("git-setup", path(projectFolder)); setUp.status != 0)
        throw std::runtime_error(setUp.err.toStdString());
    git({"add", "--all"});
    git({"commit", "--message=Start"});
    git({"branch", "theirs"});
}

Outcome Repository::git(const QStringList& arguments) const
{
    const QString folder = QString::fromStdString(toUtf8(path()));
    return runProgram(
        "git", QStringList{"-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"} + arguments);
}

void Repository::commitOn(const QString& branch, const Files& files) const
{
    git({"switch", branch});
    for (const auto& [file, text] : files)
        write(file, asJson(text));
    git({"add", "--all"});
    git({"commit", "--message=Change"});
}

} // namespace cuewire::test
