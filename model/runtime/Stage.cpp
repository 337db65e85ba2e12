#include "cuewire/runtime/Stage.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {

template <class Visit>
void Stage::forEachRunning(std::vector<ComponentState*> Instance::*list, const Visit& visit)
{
    const auto& instances = m_engine.population.instances();
    const std::size_t count = instances.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (ComponentState* component : (*instances[i]).*list) {
            if (component->running)
                visit(*component);
        }
    }
}

void Stage::update()
{
    const Queue& queue = m_engine.queue;
    forEachRunning(&Instance::updated, [&](ComponentState& component) {
        const double seconds = queue.stepSeconds() * (component.unscaled ? 1 : queue.timeScale);
        if (seconds > 0 && component.machine)
            component.machine->update();
        else if (seconds > 0)
            m_engine.population.callHook(component, &Binding::onUpdate, seconds);
    });
    for (std::size_t i = 0; i < services.size(); ++i) { // NOLINT(modernize-loop-convert): one may ask for another.
        try {
            if (services[i].update)
                services[i].update(services[i].object.get());
        } catch (...) {
            m_engine.recorder.caught("A service of the components");
        }
    }
}

void Stage::key(const KeyInput& input)
{
    // A held key repeats, and a release can come without its press; neither is news.
    if (input.pressed ? !m_keysDown.insert(input.key).second : m_keysDown.erase(input.key) == 0)
        return;
    std::vector<ComponentState*> takers;
    forEachRunning(&Instance::takingInput, [&](ComponentState& component) { takers.push_back(&component); });
    // The press that opens a menu must not also be the one that closes it.
    for (ComponentState* component : takers) {
        if (component->running)
            m_engine.population.callHook(*component, &Binding::onKey, input);
    }
}

void Stage::pointer(const PointerInput& input)
{
    std::vector<ComponentState*> takers;
    const ObjectState* topmost = nullptr;
    std::int64_t topLayer = INT64_MIN;
    forEachRunning(&Instance::takingInput, [&](ComponentState& component) {
        if (!component.binding->onPointer)
            return;
        takers.push_back(&component);
        const ObjectState& object = component.object();
        Figure figure = figureOf(object, object.parent() ? object.parent()->poseOnStage() : Pose());
        if (!figure.contains(input.position))
            return;
        for (const ObjectState* outer = object.parent(); outer; outer = outer->parent())
            figure.layer += figureOf(*outer, {}).layer;
        if (figure.layer >= topLayer) {
            topmost = &object;
            topLayer = figure.layer;
        }
    });
    for (ComponentState* component : takers) {
        if (component->running)
            m_engine.population.callHook(*component, &Binding::onPointer, input, &component->object() == topmost);
    }
}

Figure Stage::figureOf(const ObjectState& object, const Pose& parentPose)
{
    Figure figure{{object.instance->serial, object.row},
                  {},
                  {},
                  object.pose ? parentPose.then(*object.pose) : parentPose,
                  parentPose,
                  object.active};
    for (ComponentState& component : object.info().components.of(object.instance->components)) {
        if (component.enabled)
            m_engine.population.callHook(component, &Binding::draw, std::ref(figure));
    }
    return figure;
}

Picture Stage::picture(bool everything)
{
    Picture picture;
    struct Place {
        Pose pose;
        std::int64_t layer = 0;
        double opacity = 1;
    };
    std::vector<Place> places;
    for (const auto& instance : m_engine.population.instances()) {
        places.resize(instance->objects.size());
        for (const ObjectState& object : instance->objects) {
            if (everything ? object.destroyed : !object.active)
                continue;
            const Place parent = object.parent() ? places[object.info().parent] : Place();
            Figure figure = figureOf(object, parent.pose);
            figure.layer += parent.layer;
            figure.opacity *= parent.opacity;
            for (Mark& mark : figure.marks)
                mark.color.alpha *= figure.opacity;
            places[object.row] = {figure.pose, figure.layer, figure.opacity};
            if (figure.marks.empty() && !(everything && object.pose))
                continue;
            figure.id = object.info().entry->id;
            figure.name = objectName(*object.info().entry);
            picture.push_back(std::move(figure));
        }
    }
    if (!std::ranges::is_sorted(picture, {}, &Figure::layer))
        std::ranges::stable_sort(picture, {}, &Figure::layer);
    return picture;
}

} // namespace cuewire
