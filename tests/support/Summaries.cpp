#include "support/Summaries.h"

#include "cuewire/format/Writer.h"

#include <QStringList>
#include <fmt/format.h>

namespace cuewire::test {

QString jsonOf(const Data& data)
{
    return shown(writeData(data)).replace('"', '\'');
}

QString problemCodes(const Project& project)
{
    QStringList codes;
    for (const Problem& problem : project.problems())
        codes += shown(problem.code.name);
    return codes.join(' ');
}

QString problemLines(const Project& project)
{
    QStringList lines;
    for (const Problem& problem : project.problems())
        lines += shown(fmt::format("{}:{}: {}", problem.file, problem.line, problem.message));
    return lines.join('\n');
}

QString standardLayoutOf(const Project& project)
{
    std::string text;
    for (const std::string& folder : project.folders())
        text += folder + "/\n";
    for (const AssetPtr& asset : project.assets().all())
        text += asset->path + '\n' + writeAsset(asset->root);
    return shown(text);
}

} // namespace cuewire::test
