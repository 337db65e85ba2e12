#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/wiring/Prefabs.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/Cards.h"

namespace cuewire::editor {
namespace {

std::vector<PickerItem> argumentItems(const Page& page, const WiringPtr& wiring, Node inner, Key key,
                                      const DataEdited& onEdit)
{
    const auto choose = [onEdit](const Id& id) { onEdit(id); };
    const Entry& entry = wiring->entryOf(inner);
    if (key != Key::Target) {
        // Whatever the inner links do with the payload must still fit.
        const AssetRow* now = wiring->mention(entry.text(key));
        const auto fits = [&](const Asset& asset) {
            const auto payload = payloadOf(asset.root);
            if (!payload || !now || !now->payload)
                return payload.has_value();
            return key == Key::Event ? now->payload->type() == Type::None || now->payload->accepts(*payload)
                                     : payload->accepts(*now->payload);
        };
        return key == Key::Event ? assetItems(page.document, {Kind::Event, Kind::Variable, Kind::Set}, choose, fits)
                                 : assetItems(page.document, {Kind::Event}, choose, fits);
    }
    std::vector<PickerItem> items;
    const ComponentType* type = wiring->links[inner.row].aim.type;
    for (std::uint32_t object = 0; object < wiring->objects.size(); ++object) {
        const Node target =
            type ? Node{Kind::Component, wiring->componentOn(object, type->name)} : Node{Kind::Object, object};
        if (target)
            items.push_back({.label = qs(nodeText(*wiring, target)),
                             .glyph = glyphFor(target.kind),
                             .choose = [choose, id = wiring->entryOf(target).id] { choose(id); }});
    }
    return items;
}

void declareArgument(Page& page, Box& card, const Shown& instance, const PrefabParameter& parameter)
{
    const WiringPtr& wiring = instance.wiring;
    const Node inner = wiring->find(instance.entry().id + '/' + Id(parameter.entry));
    if (!inner)
        return;
    const std::string name(parameter.name);
    const DataEdited onEdit = [&page, address = instance.address(), name](const Data& value) {
        page.document.change(QObject::tr("Change %1").arg(qs(name)), [&](Draft& draft) {
            draft.set(address, Key::Arguments, draft.valueOf(address, Key::Arguments).with(name, value));
        });
    };
    const bool isGiven = !instance.entry().data(Key::Arguments)[name].isNull();
    Box& row = card.captioned("argument " + qs(name), qs(spacedWords(name)), {}, isGiven ? Tone::Accent : Tone::Muted);
    const Entry& entry = wiring->entryOf(inner);
    const ComponentType* type = inner.kind == Kind::Component ? wiring->components[inner.row].type : nullptr;
    const Key key = parameter.key;
    if (const PropertyInfo* property = type ? findNamed(type->properties, parameter.property) : nullptr) {
        declareProperty(page, row, wiring, *property, entry.data(Key::Properties)[property->name], onEdit);
    } else if (key == Key::Event || key == Key::Raise || (key == Key::Target && inner.kind == Kind::Link)) {
        const AssetRow* asset = key == Key::Target ? nullptr : wiring->mention(entry.text(key));
        declareChoice(row, "choice",
                      qs(key == Key::Target ? targetText(*wiring, entry) : assetName(*wiring, entry.text(key))),
                      asset && asset->asset ? glyphFor(*asset->asset) : Glyph(), qs(spacedWords(name)),
                      [&page, wiring, inner, key, onEdit] { return argumentItems(page, wiring, inner, key, onEdit); });
    } else {
        declareLiteral(row, {Type::Any, entry.data(key), onEdit});
    }
    if (isGiven)
        row.button("revert", FlatButton::Style::Quiet, {}, {"restart", Tone::Accent})
            .setTip(QObject::tr("Revert to the prefab's value"))
            .onClick([onEdit] { onEdit({}); });
}

void declareMissingPrefab(Page& page, Box& box, const Address& instance)
{
    const auto choose = [&page, instance](const Id& prefab) {
        page.document.change(QObject::tr("Change Prefab"), [&](Draft& draft) {
            refuseIfInsideItself(draft, prefab, instance.asset);
            draft.set(instance, Key::Prefab, prefab);
        });
    };
    declareChoice(
        box.card("instance").captioned("missing", QObject::tr("Prefab")), "choose-prefab",
        QObject::tr("Choose another…"), {}, QObject::tr("Make it an instance of"),
        [&page, choose] { return assetItems(page.document, {Kind::Prefab}, choose); }, Tone::Bad);
}

} // namespace

void declareInstance(Page& page, Box& box, const Shown& object)
{
    const Address address = object.address();
    const Shown instance =
        object.entry().has(Key::Prefab) ? object : Shown{object.wiring, object.wiring->find(instanceOf(address).entry)};
    const AssetPtr prefab = instance.node ? page.document.assets().find(instance.entry().text(Key::Prefab)) : nullptr;
    if (!prefab && object.entry().has(Key::Prefab))
        declareMissingPrefab(page, box, address);
    if (!prefab)
        return;
    const bool isTop = instance.node == object.node;
    Box& card = box.card("instance");
    Box& row = card.row("title");
    row.button("open-prefab", FlatButton::Style::Link,
               (isTop ? QObject::tr("Instance of %1") : QObject::tr("Part of %1")).arg(qs(prefab->name())),
               glyphFor(*prefab))
        .setTip(QObject::tr("Open the prefab, to change all its instances"))
        .onClick([&page, prefab] { page.document.openScene(prefab->id()); });
    row.stretch();
    if (!isTop || isInherited(address))
        return declareOverride(page, card, object);
    if (object.entry().has(Key::Overrides))
        declareApply(page, row, object, QObject::tr("Apply All"));
    if (object.entry().has(Key::Overrides) || object.entry().has(Key::Arguments)) {
        row.button("revert-all", FlatButton::Style::Link, QObject::tr("Revert All"))
            .setTip(QObject::tr("Take back everything but its position"))
            .onClick([&page, address] {
                page.document.change(QObject::tr("Revert"), [&](Draft& draft) { revert(draft, address); });
            });
    }
    const auto isStale = [&](const LocatedProblem& each) {
        return each.problem.address == address && each.problem.code == code::missingTarget;
    };
    if (std::ranges::any_of(object.wiring->problems, isStale)) {
        card.button("drop-stale", FlatButton::Style::Link, QObject::tr("Revert only what the prefab no longer has"))
            .onClick([&page, address] {
                page.document.change(QObject::tr("Revert"), [&](Draft& draft) { dropStaleOverrides(draft, address); });
            });
    }
    std::string_view last;
    for (const PrefabParameter& parameter : parametersOf(prefab->root)) {
        if (std::exchange(last, parameter.name) != parameter.name)
            declareArgument(page, card, object, parameter);
    }
}

void declareParameters(Page& page, Box& box, const Asset& prefab)
{
    const WiringPtr wiring = page.project().wiring(prefab.id());
    const auto parameters = parametersOf(prefab.root);
    declareHeading(box, "parameters-heading", QObject::tr("Parameters"));
    if (parameters.empty())
        box.text("no-parameters",
                 QObject::tr("None yet. Open the prefab, and expose an event or a property from its ⋮ menu. Each "
                             "instance can then set it by name."),
                 Tone::Muted);
    for (const PrefabParameter& parameter : parameters) {
        const Node node = wiring->find(parameter.entry);
        const std::string name(parameter.name);
        Box& row = box.captioned("parameter " + qs(name), qs(name), {}, Tone::Text);
        const std::string what =
            spacedWords(parameter.key == Key::Properties ? parameter.property : infoOf(parameter.key).name);
        row.text("sets", node ? qs(nodeText(*wiring, node) + " · " + what) : QObject::tr("Missing"),
                 node ? Tone::Muted : Tone::Bad, TextLabel::Style::Elided);
        row.weigh(1);
        row.button("remove", FlatButton::Style::Quiet, {}, {"close"})
            .setTip(QObject::tr("Remove this parameter"))
            .onClick([&page, id = prefab.id(), name] {
                page.document.change(QObject::tr("Remove Parameter"),
                                     [&](Draft& draft) { removeParameter(draft, id, name); });
            });
    }
}

} // namespace cuewire::editor
