#include "cuewire/components/TriggerZone.h"

#include "cuewire/components/Physics.h"

namespace cuewire::components {

void TriggerZone::receive(std::span<const Visit> visits)
{
    const std::vector<ObjectRef> before = std::exchange(m_inside, {});
    for (const Visit& visit : visits) {
        if (visit.stayed)
            m_inside.push_back(visit.object);
    }
    std::ranges::sort(m_inside);

    std::vector<ObjectRef> leaving;
    std::ranges::set_difference(before, m_inside, std::back_inserter(leaving));
    for (const Visit& visit : visits) {
        // An earlier response may have removed the visitor, or the zone.
        if (std::ranges::binary_search(before, visit.object) || !host.isRunning())
            continue;
        if (!host.world().isActive(visit.object)) {
            std::erase(m_inside, visit.object);
            continue;
        }
        entered(visit.object);
        if (!visit.stayed)
            leaving.push_back(visit.object);
    }
    for (const ObjectRef object : leaving) {
        if (host.isRunning())
            exited(object);
    }
}

void TriggerZone::enlist()
{
    m_inside.clear();
    host.world().service<Physics>().add(*this);
}

void TriggerZone::keep(Keeper& keeper)
{
    keeper("inside", m_inside);
    std::ranges::sort(m_inside);
    host.world().service<Physics>().keepTurn(keeper, turn);
}

void TriggerZone::draw(Figure& figure) const
{
    // In a run it is enlisted, so only the editor shows it.
    if (enlisted)
        return;
    const bool isCircle = shape == "circle";
    figure.marks.push_back({.form = isCircle ? Mark::Form::Ellipse : Mark::Form::Rectangle,
                            .size = {size.x, isCircle ? size.x : size.y},
                            .color = {0.4, 0.9, 0.6, 0.1}});
}

void TriggerZone::describe(Registry& registry)
{
    using Z = TriggerZone;
    registry.add<Z>("TriggerZone", "Physics", "An unseen area that notices objects with a Body coming and going.")
        .property<&Z::shape>("shape", {.help = "A box stays upright on the stage.", .choices = {"box", "circle"}})
        .property<&Z::size>("size", {.help = "Width and height. A circle uses the width."})
        .property<&Z::tags>("tags", {.help = "The tags that it notices, with commas between. Empty for every body."})
        .output<&Z::entered>("entered", "A body came in. The payload is its object.")
        .output<&Z::exited>("exited", "A body went out, or was switched off or destroyed. The payload is its object.")
        .host<&Z::host>()
        .onEnable<&Z::enlist>()
        .saves<&Z::keep>()
        .onUpdate<&Z::update>()
        .draws<&Z::draw>();
}

} // namespace cuewire::components
