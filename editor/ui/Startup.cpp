#include "editor/ui/Startup.h"

#include "editor/ui/Theme.h"

#include <QApplication>
#include <QIcon>
#include <QTextStream>

namespace cuewire::editor {

std::optional<int> parseCommandLine(QCommandLineParser& parser, const ProgramInfo& program, int argc, char** argv)
{
    const QCoreApplication withoutDisplay(argc, argv);
    parser.setApplicationDescription(program.description);
    parser.addOption({{"h", "help"}, "Show this help."});
    parser.addOption({"version", "Show the version."});
    parser.addPositionalArgument(program.argument, program.argumentHelp);

    const bool understood = parser.parse(QCoreApplication::arguments());
    if (understood && (parser.isSet("help") || parser.isSet("version"))) {
        QTextStream(stdout) << (parser.isSet("help") ? parser.helpText()
                                                     : QString("%1 %2\n").arg(program.name, program.version));
        return 0;
    }
    QString complaint;
    if (!understood)
        complaint = parser.errorText();
    else if (parser.positionalArguments().size() > 1)
        complaint = "Give one path, not several.";
#ifdef Q_OS_LINUX
    // Qt would abort with a message about plugins.
    else if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
             qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        complaint = "There is no display. `cuewire play` runs a project without one.";
#endif
    if (complaint.isEmpty())
        return std::nullopt;
    QTextStream(stderr) << program.name << ": " << complaint << '\n';
    return 2;
}

void setUpApplication(const ProgramInfo& program)
{
    QApplication::setApplicationVersion(program.version);
    QApplication::setOrganizationName("Cuewire");
    QApplication::setApplicationName("Cuewire");
    QApplication::setWindowIcon(QIcon(":/icons/cuewire.svg"));
    applyTheme(preferredTheme());
}

} // namespace cuewire::editor
