#include <cuewire/components/BuiltIns.h>
#include <cuewire/link/LiveLink.h>
#include <cuewire/project/Project.h>
#include <cuewire/runtime/World.h>

#include <thread>

// Plays the project that it is given, for a minute at most.
int main(int /*argc*/, char** argv)
{
    using namespace cuewire;
    const Registry registry = builtInComponents();
    const Project project(registry.catalog(), FolderSource(argv[1]));
    World world(project.assets(), registry);
    LiveLink link(world);
    world.event<std::int64_t>("Hit").registerListener([] {}, {.name = "Sparks"});
    world.loadScene();
    for (int turn = 0; turn < 3600; ++turn) {
        link.advance(world.stepSeconds());
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
}
