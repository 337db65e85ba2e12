#include "Components.h"

#include "Camera.h"
#include "Chimes.h"

#include <cuewire/components/BuiltIns.h>
#include <cuewire/components/Transform.h>
#include <cuewire/script/Lua.h>

namespace fireflies {

void Flutter::start()
{
    if (heading == 0)
        heading = host.world().random(0, 360);
}

void Flutter::update(double seconds)
{
    cuewire::World& world = host.world();
    auto* transform = world.component<cuewire::components::Transform>(host.object());
    if (!transform)
        return;
    const cuewire::Vector2 place = transform->position;
    const bool hasStrayed = std::abs(place.x) > 440 || std::abs(place.y) > 220;
    const bool headsOut = cuewire::Vector2{1, 0}.rotated(heading).dot(place) > -0.7 * place.length();
    heading += seconds * (hasStrayed && headsOut ? 360 : world.random(-700, 700));
    fright = std::max(0.0, fright - seconds);
    transform->move(cuewire::Vector2{speed * (1 + 4 * fright) * seconds, 0}.rotated(heading));
}

cuewire::Registry gameComponents()
{
    cuewire::Registry registry = cuewire::builtInComponents();
    cuewire::addLua(registry);
    registry.add<Glow>("Glow", "Fireflies", "Lights up what is around its object.")
        .property<&Glow::color>("color", {.help = "Of the light."})
        .property<&Glow::radius>("radius", {.help = "How far it reaches at full level.", .minimum = 0})
        .property<&Glow::level>("level", {.help = "From 0, which is out, to 1."})
        .property<&Glow::flicker>("flicker",
                                  {.help = "How much of its level comes and goes.", .minimum = 0, .maximum = 1})
        .draws<&Glow::draw>();
    registry.add<Flutter>("Flutter", "Fireflies", "Wanders about the stage.")
        .property<&Flutter::speed>("speed", {.help = "How far it goes in a second."})
        .property<&Flutter::heading>("heading", {.help = "In degrees. 0 picks one at random."})
        .property<&Flutter::fright>("fright", {.help = "The seconds for which it will still dart."})
        .hears<&Flutter::startledBy, &Flutter::startle>("startledBy", "startle", "Makes it dart for a second.")
        .host<&Flutter::host>()
        .onStart<&Flutter::start>()
        .onUpdate<&Flutter::update>();
    registry.add<Camera>("Camera", "Fireflies", "The game's view of the stage.")
        .method<&Camera::shake>("shake", {"strength"}, "Shakes the view by so many pixels, fading.");
    registry.add<Chimes>("Chimes", "Fireflies", "The game's sound.")
        .property<&Chimes::volume>("volume", {.help = "Of each note.", .minimum = 0, .maximum = 1})
        .method<&Chimes::ring>("ring", {"note"}, "Rings a bell. 0 is middle C, and five notes make an octave.");
    return registry;
}

} // namespace fireflies
