#include "cuewire/script/Lua.h"
#include "editor/shell/Editor.h"
#include "editor/shell/Reopening.h"
#include "editor/ui/Startup.h"

#include <QApplication>

int main(int argc, char** argv)
{
    using namespace cuewire::editor;
    QCommandLineParser parser;
    parser.addOption({"sample", "Open a copy of a sample.", "NAME"});
    const ProgramInfo program{"cuewire-editor", CUEWIRE_VERSION,
                              "Creates events, wires them to objects and plays the result.", "[PROJECT]",
                              "A project's folder, or one of its scenes."};
    if (const auto status = parseCommandLine(parser, program, argc, argv))
        return *status;

    const QApplication application(argc, argv);
    setUpApplication(program);
    const cuewire::Registry registry = cuewire::builtInComponentsWithLua();
    Editor editor(registry);
    if (parser.isSet("sample"))
        editor.openSample(parser.value("sample"));
    else if (!parser.positionalArguments().isEmpty())
        editor.open(parser.positionalArguments().constFirst());
    else if (const QString interrupted = projectWithLeftWork(); !interrupted.isEmpty())
        editor.open(interrupted);
    if (!editor.workspace())
        editor.showWelcome();
    return QApplication::exec();
}
