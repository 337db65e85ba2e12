#include "cuewire/core/Text.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/MixedFields.h"

namespace cuewire::editor {
namespace {

/// One component of each selected object: the first of its type on each, or the second on each, and so on.
struct Counterparts {
    const ComponentType* type;
    int number;
    std::vector<std::uint32_t> rows = {};
};

std::vector<Counterparts> counterpartsOn(const Wiring& wiring, std::span<const Address> objects)
{
    std::vector<Counterparts> all;
    for (const Address& object : objects) {
        std::map<const ComponentType*, int> seen;
        for (const std::uint32_t row : wiring.objects[wiring.find(object.entry).row].components.indices()) {
            const ComponentType* type = wiring.components[row].type;
            if (!type)
                continue;
            const int number = ++seen[type];
            const auto known = std::ranges::find_if(
                all, [&](const Counterparts& each) { return each.type == type && each.number == number; });
            (known == all.end() ? all.emplace_back(Counterparts{type, number}) : *known).rows.push_back(row);
        }
    }
    return all;
}

Data propertyOf(const Entry& component, const PropertyInfo& property)
{
    const Data& written = component.data(Key::Properties)[property.name];
    if (property.type == Type::Object && !written.isNull())
        return written;
    return toLiteral(toValue(written, property.type).value_or(property.initial));
}

QString propertyText(const Wiring& wiring, const PropertyInfo& property, const Data& value)
{
    if (property.options.refers == Refers::Nothing)
        return qs(property.type == Type::Object ? valueText(wiring, value)
                                                : toQuotedText(toValue(value, property.type).value_or(Value())));
    if (value.text().empty())
        return QObject::tr("None");
    return qs(wiring.mention(value.text()) ? assetName(wiring, value.text()) : std::string(value.text()));
}

void declareSharedProperty(Page& page, Box& card, const WiringPtr& wiring, const std::vector<Address>& components,
                           const PropertyInfo& property)
{
    const QString caption = qs(labelOf(property));
    MixedSpec spec{property.type, property.options, {}, {}};
    for (const Address& address : components) {
        const Node node = wiring->find(address.entry);
        const Data value = propertyOf(wiring->entryOf(node), property);
        spec.values.push_back({qs(nodeText(*wiring, {Kind::Object, wiring->objectOf(node)})), value,
                               propertyText(*wiring, property, value)});
    }
    spec.onEdit = [&page, property, components, caption](const std::function<Data(const Data&)>& edit) {
        page.document.change(QObject::tr("Change %1").arg(caption), [&](Draft& draft) {
            for (const Address& address : components) {
                if (const Entry* component = draft.project.entry(address))
                    draft.setProperty(address, property.name, edit(propertyOf(*component, property)));
            }
        });
    };
    Box& row = card.captioned(qs(property.name), caption, qs(property.options.help));
    if (!areAllSame(spec.values))
        return declareMixed(row, spec);
    declareProperty(page, row, wiring, property, spec.values[0].value,
                    [onEdit = spec.onEdit](const Data& value) { onEdit([&](const Data&) { return value; }); });
}

void declareSharedComponent(Page& page, Box& box, const WiringPtr& wiring, const Counterparts& shared)
{
    std::vector<Address> components;
    std::vector<bool> enabled;
    for (const std::uint32_t row : shared.rows) {
        components.push_back(wiring->addressOf({Kind::Component, row}));
        enabled.push_back(wiring->components[row].entry->flag(Key::Enabled));
    }
    Box& card = box.card("shared:" + qs(shared.type->name));
    QStringList ids;
    for (const Address& component : components)
        ids << qs(component.entry);
    card.setProperty(standsForProperty, ids);

    Box& title = card.row("title");
    declareSharedCheck(title, "enabled", {}, enabled, [&page, components](bool on) {
        page.document.change(QObject::tr("Switch Component"), [&](Draft& draft) {
            for (const Address& component : components)
                draft.set(component, Key::Enabled, on);
        });
    }).setTip(QObject::tr("Whether these components start switched on"));
    title.text("type", qs(spacedWords(shared.type->name)), Tone::Text, TextLabel::Style::Title)
        .setContentsMargins(4, 0, 0, 0);
    title.weigh(1);
    title.button("remove", FlatButton::Style::Quiet, {}, {"close"})
        .setTip(QObject::tr("Remove it from all of them"))
        .onClick([&page, components] {
            page.document.change(QObject::tr("Remove Component"),
                                 [&](Draft& draft) { removeEntries(draft, components); });
        });
    for (const PropertyInfo& property : shared.type->properties)
        declareSharedProperty(page, card, wiring, components, property);
    if (shared.type->name == listenerComponentName)
        card.text("links", QObject::tr("To change several links together, select them in Links."), Tone::Muted);
}

} // namespace

void declareGroupPage(Page& page, Box& box, const WiringPtr& wiring, const std::vector<Address>& objects)
{
    constexpr qsizetype mostNamed = 6;
    QStringList names;
    std::vector<bool> active;
    for (const Address& object : objects) {
        const Entry& entry = wiring->entryOf(wiring->find(object.entry));
        active.push_back(entry.flag(Key::Active));
        if (names.size() <= mostNamed)
            names << (names.size() < mostNamed ? qs(objectName(entry)) : "…");
    }
    Box& title = box.row("title");
    title.text("count", QObject::tr("%L1 objects").arg(objects.size()), Tone::Text, TextLabel::Style::Title)
        .setContentsMargins(2, 0, 0, 0);
    title.weigh(1);
    declareSharedCheck(title, "active", QObject::tr("Active"), active, [&page, objects](bool on) {
        page.document.change(QObject::tr("Change Active"), [&](Draft& draft) {
            for (const Address& object : objects)
                setActive(draft, object, on);
        });
    });
    box.text("names", names.join(", "), Tone::Muted).setContentsMargins(2, 0, 0, 0);

    QStringList unshared;
    for (const Counterparts& each : counterpartsOn(*wiring, objects)) {
        if (each.rows.size() == objects.size())
            declareSharedComponent(page, box, wiring, each);
        else if (each.number == 1)
            unshared << qs(spacedWords(each.type->name));
    }
    if (!unshared.isEmpty())
        box.text("unshared", QObject::tr("Only some of them have: %1.").arg(unshared.join(", ")), Tone::Muted)
            .setContentsMargins(2, 0, 0, 0);
    declareAddComponent(page, box, objects);
}

} // namespace cuewire::editor
