#include "cuewire/core/Text.h"
#include "cuewire/edit/Choices.h"
#include "cuewire/edit/Draft.h"
#include "cuewire/edit/TransformNames.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Prefabs.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// Sorts responses under their headings, most likely first.
class ResponseList {
public:
    explicit ResponseList(const LinkSite& site) : m_site(site) {}

    /// `owner` is what the label says before the method, if anything.
    void addMethods(std::string_view owner, std::span<const MethodInfo> methods, const ResponseChoice& base,
                    const ComponentType* type = nullptr)
    {
        for (const MethodInfo& method : methods) {
            const bool isSetter = method.sets >= 0 && method.name != "set";
            if (!base.addsComponent.empty() && !m_site.wiring->isMachine() &&
                (isSetter || method.action != Action::Call))
                continue;
            ResponseChoice choice = base;
            choice.label =
                owner.empty() ? spacedWords(method.name) : fmt::format("{} · {}", owner, spacedWords(method.name));
            choice.help = method.help;
            choice.settings.push_back({Key::Method, method.name});
            const PropertyInfo* property =
                type && method.sets >= 0 ? &type->properties[static_cast<std::size_t>(method.sets)] : nullptr;
            add(choice, method.parameters, property,
                isSetter || (type && type->name == transformType) || method.action == Action::EnableComponent ||
                    method.action == Action::Rearm);
        }
    }

    void add(const ResponseChoice& choice, std::span<const Parameter> parameters, const PropertyInfo* sets = nullptr,
             bool isMinor = false)
    {
        Data constants = Data::list({});
        for (const Parameter& parameter : parameters) {
            const Value& initial = sets ? sets->initial : parameter.initial;
            constants =
                constants.withItem(constants.items().size(),
                                   initial.type() == Type::None ? defaultValue(parameter.type) : toLiteral(initial));
        }

        const bool takesPayload = addWithPayload(choice, parameters, constants, isMinor);
        if (takesPayload && !choice.addsComponent.empty())
            return;
        const Rank rank = isMinor ? Rank::Setter : Rank::Plain;
        if (parameters.size() == 1 && parameters[0].type.type() == Type::Bool) {
            push(rank, choice, " (on)", Data::list({true}));
            push(rank, choice, " (off)", Data::list({false}));
        } else {
            push(rank, choice, parameters.empty() ? "" : "…", constants);
        }
    }

    /// One whose label and arguments are settled.
    void addFixed(ResponseChoice choice, Data args = {}) { push(Rank::Other, std::move(choice), "", std::move(args)); }

    std::vector<ResponseChoice> take()
    {
        std::vector<ResponseChoice> all;
        for (auto& ranked : std::views::values(m_ranked))
            std::ranges::move(ranked, std::back_inserter(all));
        return all;
    }

private:
    enum class Rank : std::uint8_t { Payload, PayloadSetter, Plain, NewComponent, Setter, Other };

    bool addWithPayload(const ResponseChoice& choice, std::span<const Parameter> parameters, const Data& constants,
                        bool isMinor)
    {
        const Rank rank = isMinor ? Rank::PayloadSetter : Rank::Payload;
        bool added = false;
        for (std::size_t i = 0; i < parameters.size() && !added; ++i) {
            if (m_site.payload.type() != Type::None && parameters[i].type.accepts(m_site.payload)) {
                push(rank, choice, " (payload)", constants.withItem(i, valueFrom("payload")));
                added = true;
            }
            for (const StructField& field : m_site.payload.fields()) {
                if (!parameters[i].type.accepts(field.type))
                    continue;
                push(rank, choice, fmt::format(" (payload · {})", field.name),
                     constants.withItem(i, valueFrom("payload").with("field", field.name)));
                added = true;
            }
        }
        return added;
    }

    void push(Rank rank, ResponseChoice choice, std::string_view suffix, Data args)
    {
        static constexpr std::array groups{"Uses the payload",       "Uses the payload", "Actions",
                                           "Add a component for it", "Change a setting", "More"};
        if (choice.kind != Kind::Event && (rank == Rank::Payload || rank == Rank::PayloadSetter))
            choice.type = m_site.payload.type();
        if (!choice.addsComponent.empty())
            rank = Rank::NewComponent;
        choice.group = rank == Rank::NewComponent && m_site.wiring->isMachine()
                           ? "Add a slot for it"
                           : groups.at(static_cast<std::size_t>(rank));
        choice.label += suffix;
        choice.settings.push_back({Key::Args, std::move(args)});
        m_ranked[rank].push_back(std::move(choice));
    }

    const LinkSite& m_site;
    std::map<Rank, std::vector<ResponseChoice>> m_ranked;
};

ResponseChoice aimedAt(Key key, Data value, Kind kind)
{
    return {{{}, {}, {}, kind}, {{key, std::move(value)}}};
}

void addPartsOf(ResponseList& list, const Wiring& wiring, const ObjectRow& object)
{
    // Every object has a Transform, so it is the least likely to be what is meant.
    for (const bool transforms : {false, true}) {
        for (const std::uint32_t row : object.components.indices()) {
            const ComponentRow& component = wiring.components[row];
            if (component.type && (component.type->name == transformType) == transforms)
                list.addMethods(componentName(wiring, row), component.type->methods,
                                aimedAt(Key::Target, component.entry->id, Kind::Component), component.type);
        }
    }
    for (const ListenerRow& listener : object.listeners.of(wiring.listeners)) {
        if (listener.inCode)
            continue;
        for (const bool on : {true, false}) {
            ResponseChoice choice = aimedAt(Key::Target, listener.entry->id, Kind::Listener);
            choice.label =
                fmt::format("Switch {} the listener for {}", on ? "on" : "off", heardText(wiring, *listener.entry));
            choice.settings.push_back({Key::Method, "setEnabled"});
            list.addFixed(std::move(choice), Data::list({on}));
        }
    }
    for (const LinkRow& link : wiring.links) {
        if (&wiring.objects[link.object] == &object && link.entry->has(Key::Delay))
            list.addMethods("Delayed " + assetName(wiring, link.entry->text(Key::Raise)), delayedLinkMethods(),
                            aimedAt(Key::Target, link.entry->id, Kind::Link));
    }
}

void addObjectResponses(ResponseList& list, const Project& project, const LinkSite& site, std::uint32_t row)
{
    const Wiring& wiring = *site.wiring;
    const ObjectRow& object = wiring.objects[row];
    list.addMethods({}, objectMethods(),
                    aimedAt(Key::Target, row == site.object ? Data(selfId) : Data(object.entry->id), Kind::Object));
    addPartsOf(list, wiring, object);
    if (isInherited(wiring.addressOf({Kind::Object, row})))
        return;
    for (const ComponentType& type : project.catalog().types()) {
        if (wiring.componentOn(row, type.name) != noRow)
            continue;
        ResponseChoice base = aimedAt(Key::Target, object.entry->id, Kind::Component);
        base.addsComponent = type.name;
        const auto needsAsset = [](const PropertyInfo& property) {
            return property.options.refers == Refers::Prefab || property.options.refers == Refers::Scene;
        };
        const auto needed = std::ranges::find_if(type.properties, needsAsset);
        if (needed == type.properties.end()) {
            list.addMethods(spacedWords(type.name), type.methods, base, &type);
            continue;
        }
        // It would fail without its prefab or scene, so there is a choice for each.
        for (const AssetPtr& asset :
             project.assets().ofKind({needed->options.refers == Refers::Prefab ? Kind::Prefab : Kind::Scene})) {
            base.addedProperties = Data().with(needed->name, asset->id());
            if (project.assets().find(asset->id()))
                list.addMethods(fmt::format("{} for {}", spacedWords(type.name), asset->name()), type.methods, base,
                                &type);
        }
    }
}

/// On a machine's own object, an object slot, a component slot or a variable.
void addMachineResponses(ResponseList& list, const Project& project, const Wiring& wiring, Node target)
{
    const ResponseChoice base = aimedAt(Key::Target, wiring.entryOf(target).id, target.kind);
    const ComponentType* own = target.kind == Kind::Component ? wiring.components[target.row].type : nullptr;
    if (own || target.kind == Kind::Object)
        list.addMethods({}, own ? own->methods : objectMethods(), base, own);
    if (target != Node{Kind::Object, 0})
        return;
    for (const ComponentType& type : project.catalog().types()) {
        const std::uint32_t slot = wiring.componentOn(0, type.name);
        ResponseChoice part =
            aimedAt(Key::Target, slot == noRow ? Id(selfId) : wiring.components[slot].entry->id, Kind::Component);
        part.addsComponent = slot == noRow ? type.name : "";
        if (slot == noRow || !isInherited(wiring.addressOf({Kind::Component, slot})))
            list.addMethods(slot == noRow ? spacedWords(type.name) : componentName(wiring, slot), type.methods, part,
                            &type);
    }
}

void addFires(ResponseList& list, const LinkSite& site)
{
    const Wiring& wiring = *site.wiring;
    const auto add = [&](const OutputInfo& output, const std::string& owner, const Data& target) {
        const Parameter parameter{"payload", output.payload};
        list.add({{owner + labelOf(output), {}, output.help, Kind::Port, output.payload},
                  {{Key::Fire, output.name}, {Key::Target, target}}},
                 {&parameter, output.payload == Type::None ? 0U : 1U});
    };
    for (const Entry* port : wiring.chart.ports) {
        if (const auto payload = declaredTypeOf(*port); payload && port->origin == 0)
            add({port->id, *payload, std::string(port->text(Key::Note)), objectName(*port)}, {}, {});
    }
    for (const std::uint32_t row : wiring.objects[site.object].components.indices()) {
        const ComponentRow& component = wiring.components[row];
        for (const OutputInfo& output : component.type ? component.type->outputs : std::span<const OutputInfo>())
            add(output, componentName(wiring, row) + " · ", component.entry->id);
    }
}

void addFoundResponses(ResponseList& list, const Project& project, const Data& target)
{
    list.addMethods({}, objectMethods(), aimedAt(Key::Target, target, Kind::Object));
    for (const ComponentType& type : project.catalog().types()) {
        ResponseChoice base = aimedAt(Key::Target, target, Kind::Component);
        base.settings.push_back({Key::Component, type.name});
        list.addMethods(spacedWords(type.name), type.methods, base, &type);
    }
}

void addRaises(ResponseList& list, const Project& project, const LinkSite& site)
{
    for (const AssetPtr& event : project.assets().ofKind({Kind::Event})) {
        const auto payload = payloadOf(event->root);
        if (!payload || !project.assets().find(event->id()))
            continue;
        const ResponseChoice choice{
            {std::string(event->name()), {}, std::string(event->root.text(Key::Note)), Kind::Event, payload->type()},
            {{Key::Raise, event->id()}}};
        const Parameter parameter{"payload", *payload};
        list.add(choice, {&parameter, payload->type() == Type::None ? 0U : 1U});
    }
    for (const ValueChoice& name : valueChoices(project, site, Type::String)) {
        const std::string_view from = name.value["from"].text();
        if (from == "payload" || name.kind == Kind::Variable)
            list.addFixed({{"The event named by " + name.label, {}, "An unknown name is an error.", Kind::Event},
                           {{Key::Raise, name.value}}});
    }
    if (site.hearsEvent) {
        list.addFixed({{"Pass on the event heard", {}, "With its payload, to this object's children.", Kind::Event},
                       {{Key::Raise, valueFrom("event")}, {Key::To, Data::map({{"children", selfId}})}}});
    }
}

} // namespace

std::vector<ResponseChoice> responseChoices(const Project& project, const LinkSite& site, const TargetChoice& target)
{
    ResponseList list(site);
    const AssetPtr asset = target.key == Key::Asset ? project.assets().find(target.value.text()) : nullptr;
    if (target.key == Key::Raise)
        addRaises(list, project, site);
    else if (target.key == Key::Fire)
        addFires(list, site);
    else if (target.key == Key::Bus)
        list.addMethods({}, busMethods(), aimedAt(Key::Bus, target.value, Kind::Event));
    else if (asset && asset->kind() == Kind::Prefab)
        list.addMethods({}, PrefabExpander(asset, project.assets()).spawnMethods(asset, project.catalog()),
                        aimedAt(Key::Asset, target.value, Kind::Prefab));
    else if (asset)
        list.addMethods({}, assetMethods(asset->root), aimedAt(Key::Asset, target.value, asset->kind()));
    else if (target.value.is<Data::Map>())
        addFoundResponses(list, project, target.value);
    else if (site.wiring->isMachine())
        addMachineResponses(list, project, *site.wiring,
                            target.value.text() == selfId ? Node{Kind::Object, 0}
                                                          : site.wiring->find(target.value.text()));
    else if (const Node object = site.wiring->find(target.value.text()); object.kind == Kind::Object)
        addObjectResponses(list, project, site, object.row);
    auto choices = list.take();
    if (target.key == Key::Raise && !target.value.isNull())
        std::erase_if(choices, [&](const ResponseChoice& raise) { return raise.settings[0].value != target.value; });
    return choices;
}

} // namespace cuewire
