#include "cuewire/components/Body.h"

#include "cuewire/components/Physics.h"

namespace cuewire::components {

void Body::launchAt(Vector2 place, double speed)
{
    const Vector2 way = place - host.world().poseOnStage(host.object()).position;
    velocity = way == Vector2() ? way : way * (speed / way.length());
}

void Body::enlist()
{
    host.world().service<Physics>().add(*this);
}

void Body::keep(Keeper& keeper)
{
    keeper("touching", touching);
    host.world().service<Physics>().keepTurn(keeper, turn);
}

void Body::accelerate(double seconds)
{
    velocity = (velocity + gravity * seconds) * (1 / (1 + drag * seconds));
    if (maxSpeed > 0 && velocity.length() > maxSpeed)
        velocity = velocity * (maxSpeed / velocity.length());
}

void Body::describe(Registry& registry)
{
    registry
        .add<Body>("Body", "Physics",
                   "Moves its object's Transform, and is stopped by solid bodies. Nothing moves a body at rest.")
        .property<&Body::shape>("shape", {.help = "A box stays upright on the stage.", .choices = {"box", "circle"}})
        .property<&Body::size>("size", {.help = "Width and height. A circle uses the width."})
        .property<&Body::velocity>("velocity", {.help = "How far it goes across the stage in a second."})
        .property<&Body::solid>("solid", {.help = "Stands in the way of other bodies."})
        .property<&Body::ghost>("ghost", {.help = "Nothing stands in its way. Trigger zones still notice it."})
        .property<&Body::blockedBy>(
            "blockedBy", {.help = "The tags of the solid bodies that stop it, with commas between. Empty for all."})
        .property<&Body::bounce>(
            "bounce",
            {.help = "0 slides along what it hits, and 1 rebounds at full speed.", .minimum = 0, .maximum = 1})
        .property<&Body::curve>("curve", {.help = "Makes it a bat: what bounces off leaves straight from the middle, "
                                                  "and at this many degrees from the ends.",
                                          .minimum = 0,
                                          .maximum = 85})
        .property<&Body::gravity>("gravity", {.help = "Added to its velocity each second."})
        .property<&Body::drag>(
            "drag", {.help = "Slows it down. At 1 it loses about two thirds of its speed in a second.", .minimum = 0})
        .property<&Body::maxSpeed>("maxSpeed", {.help = "0 for no limit.", .minimum = 0})
        .method<&Body::launch>("launch", {"degrees", "speed"}, "Sends it off at an angle: 0 is right, and 90 is down.")
        .method<&Body::launchAt>("launchAt", {"place", "speed"}, "Sends it off towards a place on the stage.")
        .method<&Body::push>("push", {"by"}, "Adds to its velocity.")
        .method<&Body::multiplySpeed>("multiplySpeed", {"factor"}, "Makes it faster or slower, in the same direction.")
        .method<&Body::stop>("stop", {}, "Takes away its velocity.")
        .output<&Body::hit>("hit", "It ran into a body, or one ran into it. The payload is the other object.")
        .host<&Body::host>()
        .onEnable<&Body::enlist>()
        .saves<&Body::keep>()
        .onUpdate<&Body::update>();
}

} // namespace cuewire::components
