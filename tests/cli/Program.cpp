#include "Program.h"

#include "cuewire/format/Reader.h"

#include <QProcess>

namespace cuewire::test {
namespace {

Data parsed(const QString& text)
{
    const auto data = readData(text.toStdString());
    return data ? *data : Data();
}

} // namespace

Data Outcome::json() const
{
    return parsed(out);
}

std::vector<Data> Outcome::jsonLines() const
{
    std::vector<Data> records;
    for (const QString& line : out.split('\n', Qt::SkipEmptyParts))
        records.push_back(parsed(line));
    return records;
}

Outcome runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    const bool ended = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome runCuewire(const QStringList& arguments)
{
    return runProgram(CUEWIRE_BIN_DIR "/cuewire", arguments);
}

Outcome runCuewire(const QString& command, const std::filesystem::path& project, const QStringList& options)
{
    return runCuewire(QStringList{command, QString::fromStdU16String(project.u16string())} + options);
}

} // namespace cuewire::test
