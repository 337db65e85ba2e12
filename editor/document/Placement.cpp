#include "editor/document/Placement.h"

#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/TransformNames.h"
#include "cuewire/runtime/World.h"
#include "cuewire/schema/Literals.h"

namespace cuewire::editor {
namespace {

/// Hundredths hide the noise of turning and scaling, and keep files tidy.
double tidied(double number)
{
    return std::round(number * 100) / 100 + 0.0;
}

/// By object row, for those that have a place on the stage.
std::map<std::uint32_t, Figure> figuresByRow(const Document& document)
{
    std::map<std::uint32_t, Figure> figures;
    for (Figure& figure : sketchOf(document))
        figures.emplace(figure.object.index, std::move(figure));
    return figures;
}

void setPosition(Draft& draft, const Wiring& wiring, std::uint32_t object, Vector2 onStage, const Pose& parent)
{
    const Vector2 exact = parent.toLocal(onStage);
    const Vector2 position{tidied(exact.x), tidied(exact.y)};
    const std::uint32_t row = wiring.componentOn(object, transformType);
    if (row == noRow) {
        const auto& others = wiring.objects[object].entry->children;
        draft.insert(wiring.addressOf({Kind::Object, object}), newTransform(draft.ids, position),
                     others.empty() ? Id() : others[0].id);
        return;
    }
    draft.setProperty(wiring.addressOf({Kind::Component, row}), positionProperty, toLiteral(position));
}

} // namespace

Picture sketchOf(const Document& document)
{
    const WiringPtr scene = document.scene();
    return scene ? World::sketch(scene, document.registry()) : Picture();
}

Vector2 freeSpot(const Document& document)
{
    const Picture picture = sketchOf(document);
    for (const double x : {0, -280, 280}) {
        for (const double y : {0, 90, -90, 180, -180}) {
            const auto isNear = [&](const Figure& figure) {
                return std::abs(figure.pose.position.x - x) < 140 && std::abs(figure.pose.position.y - y) < 45;
            };
            if (std::ranges::none_of(picture, isNear))
                return {x, y};
        }
    }
    return {};
}

Entry newTransform(IdMaker& ids, Vector2 position)
{
    return newComponent(ids, transformType,
                        position == Vector2() ? Data() : Data().with(positionProperty, toLiteral(position)));
}

void moveObjects(Draft& draft, const Document& document, std::span<const Address> objects, Vector2 by)
{
    const WiringPtr wiring = document.scene();
    const auto figures = figuresByRow(document);
    for (const std::uint32_t row : topmostOf(*wiring, objects)) {
        if (const auto figure = figures.find(row); figure != figures.end())
            setPosition(draft, *wiring, row, figure->second.pose.position + by, figure->second.parentPose);
    }
}

void reparentInPlace(Draft& draft, const Document& document, std::span<const Address> objects, const Address& parent,
                     std::string_view before)
{
    reparent(draft, objects, parent, before);
    const WiringPtr wiring = document.scene();
    const auto figures = figuresByRow(document);
    Pose parentPose;
    std::uint32_t above =
        parent.isAsset() && wiring->asset->kind() == Kind::Prefab ? 0 : wiring->find(parent.entry).row;
    while (above != noRow && !figures.contains(above))
        above = wiring->objects[above].parent;
    if (above != noRow)
        parentPose = figures.at(above).pose;

    for (const std::uint32_t row : topmostOf(*wiring, objects)) {
        const std::uint32_t transformRow = wiring->componentOn(row, transformType);
        const auto figure = figures.find(row);
        if (transformRow == noRow || figure == figures.end())
            continue;
        const Pose& pose = figure->second.pose;
        const Pose& oldParent = figure->second.parentPose;
        const Address transform = wiring->addressOf({Kind::Component, transformRow});
        if (oldParent.toLocal(pose.position) != parentPose.toLocal(pose.position))
            setPosition(draft, *wiring, row, pose.position, parentPose);
        if (oldParent.rotation != parentPose.rotation)
            draft.setProperty(transform, "rotation", tidied(pose.rotation - parentPose.rotation));
        if (oldParent.scale != parentPose.scale && parentPose.scale != 0)
            draft.setProperty(transform, "scale", pose.scale / parentPose.scale);
    }
}

} // namespace cuewire::editor
