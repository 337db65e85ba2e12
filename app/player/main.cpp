#include "cuewire/core/Text.h"
#include "cuewire/project/ProjectPlace.h"
#include "cuewire/script/Lua.h"
#include "editor/player/PlayerWindow.h"
#include "editor/playing/Loading.h"
#include "editor/ui/Startup.h"
#include "editor/ui/Strings.h"

#include <QApplication>

namespace {

int fail(const std::string& reason, int status)
{
    std::fputs(("cuewire-player: " + cuewire::printable(reason) + '\n').c_str(), stderr);
    return status;
}

} // namespace

int main(int argc, char** argv)
{
    using namespace cuewire;
    using namespace cuewire::editor;
    QCommandLineParser parser;
    const ProgramInfo program{"cuewire-player", CUEWIRE_VERSION, "Plays a scene, and shows which links are invoked.",
                              "PROJECT|SCENE", "A project's folder, to play its start scene; or a scene file."};
    if (const auto status = parseCommandLine(parser, program, argc, argv))
        return *status;
    if (parser.positionalArguments().isEmpty())
        return fail("Give a project's folder or a scene file.", 2);
    const auto place = findProject(pathFromUtf8(parser.positionalArguments().constFirst().toStdString()));
    if (!place)
        return fail(place.error().reason, 2);

    const QApplication application(argc, argv);
    setUpApplication(program);
    const Registry registry = builtInComponentsWithLua();
    const auto loaded = loadWithProgress(nullptr, registry.catalog(), place->root);
    if (!loaded)
        return 0;
    const Assets& assets = loaded->project.assets();
    const auto scene = place->scene.empty() ? assets.startScene() : assets.lookUp(place->scene, {Kind::Scene});
    if (!scene)
        return fail(scene.error().reason + " `cuewire check` lists the project's problems.", 1);

    PlayerWindow window(registry, {assets, *scene, qs(toUtf8(place->root))});
    window.show();
    return QApplication::exec();
}
