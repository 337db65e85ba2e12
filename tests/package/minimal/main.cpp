#include "Handles.h"
#include <cuewire/components/BuiltIns.h>
#include <cuewire/project/GameComponents.h>
#include <iostream>

struct Door {
    void open(int width) { std::cout << "The door opens by " << width << ".\n"; }
};

int main()
{
    cuewire::Registry registry = cuewire::builtInComponents();
    registry.add<Door>("Door").method<&Door::open>("open", {"width"});
    const cuewire::Project project(registry.catalog(), cuewire::FolderSource("wiring"));
    if (const auto written = cuewire::writeComponents(project, "wiring"); !written)
        std::cerr << written.error().reason << '\n';

    cuewire::World world(project.assets(), registry);
    world.loadScene();
    game::events::leverPulled(world).raise(3);
    for (int frame = 0; frame < 60; ++frame)
        world.advance(1.0 / 60);
}
