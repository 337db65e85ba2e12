#include "editor/wiring/Graph.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Draft.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/Offers.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

using Role = NodeMeaning::Role;

constexpr std::size_t fewestFolded = 3;
constexpr std::size_t mostVacantOutputs = 2;

std::string conditionsOn(const Wiring& wiring, const LinkRow& link)
{
    std::vector<std::string> parts;
    if (const ListenerRow* listener = link.listener == noRow ? nullptr : &wiring.listeners[link.listener]) {
        if (link.entry->list == Key::Else)
            parts.emplace_back("else");
        else if (listener->entry->has(Key::If))
            parts.push_back("if " + conditionText(wiring, listener->entry->data(Key::If)));
        if (listener->once)
            parts.emplace_back("once");
    }
    if (link.entry->has(Key::If))
        parts.push_back("if " + conditionText(wiring, link.entry->data(Key::If)));
    if (!link.enabled)
        parts.emplace_back("off");
    return joined(parts, ", ");
}

std::string problemsAt(const Wiring& wiring, const LinkRow& link)
{
    std::string text;
    for (const LocatedProblem& located : wiring.problems) {
        const Id& at = located.problem.address.entry;
        if (at == link.entry->id || (link.listener != noRow && at == wiring.listeners[link.listener].entry->id))
            text += '\n' + located.problem.message;
    }
    return text;
}

/// For a broken row to say in place. Its tip has the whole message.
QString faultInBrief(const Wiring& wiring, const LinkRow& link)
{
    const auto found = std::ranges::find_if(wiring.problems, [&](const LocatedProblem& each) {
        return each.problem.isError() && each.problem.address.entry == link.entry->id;
    });
    const Code fault = found == wiring.problems.end() ? code::invalidValue : found->problem.code;
    if (fault == code::missingMethod)
        return QObject::tr("no such method");
    if (fault == code::missingTarget || fault == code::missingEvent)
        return QObject::tr("something is missing");
    return fault == code::typeMismatch ? QObject::tr("does not fit") : QObject::tr("broken");
}

/// No wire joins a machine to the objects that run it, so its node names them.
QString runnersText(const Project& project, const Id& machine)
{
    std::size_t count = 0;
    QString first;
    for (const WiringPtr& wiring : project.mentioning(machine)) {
        for (const MachineRow& run : wiring->machines) {
            if (wiring->assets[run.machine].id == machine && count++ == 0)
                first = qs(nodeText(*wiring, {Kind::Object, wiring->components[run.component].object}));
        }
    }
    return count > 1 ? QObject::tr("on %L1 objects").arg(count)
                     : (count == 0 ? QString() : QObject::tr("on %1").arg(first));
}

class GraphBuilder {
public:
    GraphBuilder(const Project& project, const std::set<Id>& unfolded) : m_project(project), m_unfolded(unfolded) {}

    int assetNode(const Id& id)
    {
        const auto [index, isNew] = nodeFor("asset " + qs(id));
        if (!isNew)
            return index;
        DiagramNode& node = m_graph.diagram.nodes[index];
        const AssetPtr asset = m_project.assets().find(id);
        if (id == everyEvent) {
            node = {node.key, QObject::tr("Any event"), {}, {"listener"}, Tone::OfAny, false, true};
            m_graph.nodes[index] = {Role::AnyEvent, {id}};
        } else if (!asset || !payloadOf(asset->root)) {
            node = {node.key,
                    QObject::tr("Missing event"),
                    QObject::tr("see Problems"),
                    {"error", Tone::Bad},
                    Tone::Bad,
                    true,
                    true};
            m_graph.nodes[index] = {Role::Missing};
        } else {
            node = {node.key, qs(asset->name()), kindLabel(*asset), glyphFor(*asset), glyphFor(*asset).tone, true,
                    true};
            node.tip = qs(asset->root.text(Key::Note));
            m_graph.nodes[index] = {Role::Asset, {id}, {{id}}};
        }
        return index;
    }

    int objectNode(const Wiring& wiring, std::uint32_t row, Role role)
    {
        const Address address = wiring.addressOf({Kind::Object, row});
        const std::optional<Address> inPrefab = foldedHome(wiring, address);
        const Address& home = inPrefab ? *inPrefab : address;
        const auto [index, isNew] = nodeFor((role == Role::Source ? "from " : "to ") +
                                            qs(address.asset + ' ' + (inPrefab ? home.asset + ' ' : "") + home.entry));
        NodeMeaning& meaning = m_graph.nodes[index];
        if (m_members.emplace(index, address).second)
            meaning.members.push_back(address);
        if (!isNew)
            return index;

        meaning.role = role;
        meaning.home = home;
        meaning.foldedPrefab = inPrefab ? home.asset : Id();
        const Entry* named = inPrefab ? m_project.entry(home) : nullptr;
        const Entry& entry = named ? *named : *wiring.objects[row].entry;
        const bool ofPrefab = inPrefab || entry.has(Key::Prefab) || wiring.asset->kind() == Kind::Prefab;
        DiagramNode& node = m_graph.diagram.nodes[index];
        node = {node.key, qs(objectName(entry)), {}, glyphFor(ofPrefab ? Kind::Prefab : Kind::Object),
                {},       role == Role::Sink};
        if (isInherited(address) && !inPrefab)
            node.title.prepend(qs(nodeText(wiring, wiring.find(instanceOf(address).entry)) + " › "));
        node.tip = QObject::tr("%1, in %2").arg(node.title, qs(wiring.asset->name())) +
                   (entry.has(Key::Note) ? '\n' + qs(entry.text(Key::Note)) : QString());
        m_fileOf[index] = wiring.asset.get();
        return index;
    }

    void addLink(const Wiring& wiring, std::uint32_t row)
    {
        const LinkRow& link = wiring.links[row];
        const bool broken = wiring.isBroken(link);
        DiagramWire wire{{},
                         startOf(wiring, link),
                         {},
                         broken ? Tone::Bad : toneOf(wiring.payloadFor(link).value_or(Type::None).type())};
        wire.isDashed = broken || !link.enabled;
        wire.isMovable = !wiring.isMachine() && (link.listener == noRow || !wiring.listeners[link.listener].inCode);
        const std::string conditions = conditionsOn(wiring, link);
        const std::string response = responseText(wiring, *link.entry);
        wire.tip = qs(placeText(wiring, {Kind::Link, row}) + " → " + response +
                      (conditions.empty() ? "" : '\n' + conditions) + (broken ? problemsAt(wiring, link) : ""));

        const Address address = wiring.addressOf({Kind::Link, row});
        const std::optional<Address> inPrefab =
            link.entry->origin == 0 || wiring.isMachine() ? std::nullopt : foldedHome(wiring, address);
        const int end = endNodeOf(wiring, link);
        wire.key = QString("%1 %2 %3 %4 %5")
                       .arg(wire.from.node)
                       .arg(wire.from.row)
                       .arg(end)
                       .arg(wire.isDashed)
                       .arg(qs(address.asset + ' ' + inPrefab.value_or(address).entry));
        if (const auto same = m_wires.find(wire.key); same != m_wires.end())
            return m_graph.wires[same->second].push_back(address);

        wire.to = {end};
        if (m_graph.nodes[end].isObject() || !link.entry->has(Key::Raise)) {
            wire.to.row = addResponseRow(end, wiring, link,
                                         {qs(response), link.broken ? faultInBrief(wiring, link) : qs(conditions),
                                          broken ? Tone::Bad : Tone::Text, wire.tone},
                                         address);
        } else {
            const std::string owner =
                link.listener == noRow || wiring.isMachine() ? "" : nodeText(wiring, {Kind::Object, link.object}) + ' ';
            wire.caption =
                qs(conditions.empty()
                       ? (sendingText(wiring, *link.entry).empty() ? owner : sendingText(wiring, *link.entry))
                       : conditions)
                    .trimmed();
            if (const auto args = link.entry->data(Key::Args).items(); wire.caption.isEmpty() && !args.empty())
                wire.caption = '(' + qs(valueText(wiring, args[0])) + ')';
        }
        addWire(std::move(wire), address);
    }

    /// A transition that hears an event. What a machine does to its own slots shows only on its chart.
    void addTransition(const Wiring& wiring, std::uint32_t row)
    {
        const ListenerRow& listener = wiring.listeners[row];
        const Address address = wiring.addressOf({Kind::Listener, row});
        const Entry& entry = *listener.entry;
        DiagramWire wire{qs(address.asset + ' ' + address.entry),
                         {assetNode(Id(entry.text(Key::Event))), Port::header, true},
                         {machineNode(wiring, false)},
                         listener.broken ? Tone::Bad : toneOf(wiring.payloadFor(listener).value_or(Type::None).type())};
        wire.tip = qs(nodeText(wiring, {Kind::Listener, row}));
        wire.isDashed = listener.broken || !entry.flag(Key::Enabled);
        wire.isMovable = false;
        const std::string condition = entry.has(Key::If) ? "if " + conditionText(wiring, entry.data(Key::If)) : "";
        wire.to.row = addRow(
            wire.to.node,
            {qs(transitionText(wiring, row)), qs(condition), listener.broken ? Tone::Bad : Tone::Text, wire.tone},
            {address});
        addWire(std::move(wire), address);
    }

    /// A component that raises an event from its own code.
    void addEventFields(const Wiring& wiring, std::uint32_t row)
    {
        const ComponentRow& component = wiring.components[row];
        const Address address = wiring.addressOf({Kind::Component, row});
        for (const PropertyInfo& property : component.type->properties) {
            const Id event(component.entry->data(Key::Properties)[property.name].text());
            if (property.options.refers != Refers::Event || !property.heardBy.empty() || event.empty())
                continue;
            const Port from = outputPort(wiring, row, property.name, property.payload);
            addWire({qs(address.asset + ' ' + address.entry + ' ' + property.name),
                     from,
                     {assetNode(event)},
                     toneOf(property.payload),
                     QObject::tr("in code"),
                     {},
                     false,
                     false},
                    address);
        }
    }

    void addLoneObject(const Address& address)
    {
        const WiringPtr wiring = m_project.wiring(address.asset);
        const Node node = wiring ? wiring->find(address.entry) : Node();
        const bool isShown =
            std::ranges::any_of(m_members, [&](const auto& member) { return member.second == address; });
        if (node.kind != Kind::Object || isShown)
            return;
        const auto components = wiring->objects[node.row].components.of(wiring->components);
        const bool signals = std::ranges::any_of(
            components, [](const ComponentRow& each) { return each.type && !each.type->outputs.empty(); });
        objectNode(*wiring, node.row, signals ? Role::Source : Role::Sink);
    }

    Graph finish() &&
    {
        const auto files = std::views::values(m_fileOf);
        const bool hasSeveralFiles = std::ranges::adjacent_find(files, std::not_equal_to()) != files.end();
        for (int index = 0; index < std::ssize(m_graph.nodes); ++index) {
            DiagramNode& node = m_graph.diagram.nodes[index];
            if (m_graph.nodes[index].isObject()) {
                addVacantOutputs(index);
                if (const std::size_t count = m_graph.nodes[index].members.size(); count > 1)
                    node.title += QString("  ×%1").arg(count);
                if (hasSeveralFiles)
                    node.aside =
                        m_fileOf[index]->kind() == Kind::Prefab ? QObject::tr("prefab") : qs(m_fileOf[index]->name());
            }
            node.box.setSize(sizeFor(node));
        }
        return std::move(m_graph);
    }

private:
    std::pair<int, bool> nodeFor(const QString& key)
    {
        const auto [place, isNew] = m_nodes.try_emplace(key, static_cast<int>(m_graph.nodes.size()));
        if (isNew) {
            m_graph.diagram.nodes.push_back({key, {}});
            m_graph.nodes.emplace_back();
        }
        return {place->second, isNew};
    }

    /// Like an object, a machine has a node on each side.
    int machineNode(const Wiring& wiring, bool isSource)
    {
        const Address address = wiring.asset->address();
        const auto [index, isNew] = nodeFor((isSource ? "from " : "to ") + qs(address.asset));
        if (isNew) {
            DiagramNode& node = m_graph.diagram.nodes[index];
            node = {node.key, qs(wiring.asset->name()), {}, glyphFor(Kind::Machine)};
            node.aside = runnersText(m_project, address.asset);
            node.tip = QObject::tr("A state machine. Double-click for its chart.");
            m_graph.nodes[index] = {Role::Machine, address, {address}};
        }
        return index;
    }

    Port machinePort(const Wiring& wiring, const LinkRow& link)
    {
        const int node = machineNode(wiring, true);
        const Node holder{Kind::Listener, link.listener};
        const Address address = wiring.addressOf(holder);
        const std::string list(infoOf(link.entry->list).name);
        const int row = findOutputRow(node, address, list);
        return {node,
                row != Port::header
                    ? row
                    : addRow(node, {qs(placeText(wiring, holder)), {}, Tone::Text, Tone::Muted, true}, {address, list}),
                true};
    }

    void addWire(DiagramWire wire, const Address& address)
    {
        m_wires[wire.key] = m_graph.wires.size();
        m_graph.diagram.wires.push_back(std::move(wire));
        m_graph.wires.push_back({address});
    }

    /// The entry's address in its prefab, if its instance is folded with others.
    std::optional<Address> foldedHome(const Wiring& wiring, const Address& address)
    {
        if (wiring.origins.size() < 2)
            return std::nullopt;
        const Id prefab(wiring.entryOf(wiring.find(instanceOf(address).entry)).text(Key::Prefab));
        const WiringPtr inner = prefab.empty() || m_unfolded.contains(prefab) ? nullptr : m_project.wiring(prefab);
        if (!inner || inner->objects.empty())
            return std::nullopt;
        const auto [count, isNew] = m_instanceCounts.try_emplace({&wiring, prefab});
        if (isNew)
            count->second = std::ranges::count(wiring.asset->root.children, prefab,
                                               [](const Entry& object) { return object.text(Key::Prefab); });
        if (count->second < fewestFolded)
            return std::nullopt;
        return Address{prefab, isInherited(address) ? address.entry.substr(address.entry.find('/') + 1)
                                                    : inner->objects[0].entry->id};
    }

    int addRow(int node, DiagramRow row, RowMeaning meaning)
    {
        m_graph.diagram.nodes[node].rows.push_back(std::move(row));
        m_graph.nodes[node].rows.push_back(std::move(meaning));
        return static_cast<int>(m_graph.nodes[node].rows.size()) - 1;
    }

    int findOutputRow(int node, const Address& component, std::string_view output) const
    {
        const auto& rows = m_graph.nodes[node].rows;
        const auto found = std::ranges::find_if(
            rows, [&](const RowMeaning& row) { return row.address == component && row.output == output; });
        return found == rows.end() ? Port::header : static_cast<int>(found - rows.begin());
    }

    static DiagramRow outputRow(const Wiring& wiring, std::uint32_t component, std::string_view output, Type payload)
    {
        const ComponentType* type = wiring.components[component].type;
        const OutputInfo* info = type ? findNamed(type->outputs, output) : nullptr;
        return {qs(componentName(wiring, component) + " · " + (info ? labelOf(*info) : spacedWords(output))),
                {},
                Tone::Text,
                toneOf(payload),
                true};
    }

    Port outputPort(const Wiring& wiring, std::uint32_t component, std::string_view output, Type payload)
    {
        const int node = objectNode(wiring, wiring.components[component].object, Role::Source);
        Address address = wiring.addressOf({Kind::Component, component});
        if (isInherited(address))
            address = foldedHome(wiring, address).value_or(address);
        const int row = findOutputRow(node, address, output);
        return {node,
                row != Port::header
                    ? row
                    : addRow(node, outputRow(wiring, component, output, payload), {address, std::string(output)}),
                true};
    }

    Port startOf(const Wiring& wiring, const LinkRow& link)
    {
        if (wiring.isMachine())
            return machinePort(wiring, link);
        if (link.listener != noRow)
            return {assetNode(Id(wiring.listeners[link.listener].entry->text(Key::Event))), Port::header, true};
        const OutputRow& output = wiring.outputs[link.output];
        return outputPort(wiring, output.component, output.name, wiring.payloadFor(link).value_or(Type::None).type());
    }

    /// Whatever has no node of its own, such as a bus or a target found during the run, is a row on the link's object.
    int endNodeOf(const Wiring& wiring, const LinkRow& link)
    {
        const Entry& entry = *link.entry;
        if (entry.data(Key::Raise).is<std::string>())
            return assetNode(Id(entry.text(Key::Raise)));
        const AssetRow* asset = wiring.mention(entry.text(Key::Asset));
        if (asset && asset->payload && asset->asset->kind() != Kind::Event)
            return assetNode(asset->id);
        const std::uint32_t target = wiring.objectOf(wiring.find(entry.text(Key::Target)));
        return objectNode(wiring, target == noRow ? link.object : target, Role::Sink);
    }

    int addResponseRow(int node, const Wiring& wiring, const LinkRow& link, DiagramRow row, const Address& address)
    {
        const NodeMeaning& meaning = m_graph.nodes[node];
        const std::uint32_t object = meaning.isObject() ? wiring.find(meaning.members.back().entry).row : noRow;
        // The node's title already says whom it calls.
        const QString own =
            (object == noRow ? m_graph.diagram.nodes[node].title : qs(nodeText(wiring, {Kind::Object, object}))) +
            " · ";
        if (row.text.startsWith(own))
            row.text.remove(0, own.size());
        if (link.listener != noRow && !wiring.isMachine() && link.object != object && meaning.foldedPrefab.empty())
            row.note = (row.note + (row.note.isEmpty() ? "" : ", ") +
                        QObject::tr("by %1").arg(qs(nodeText(wiring, {Kind::Object, link.object}))));
        if (link.listener != noRow && wiring.listeners[link.listener].inCode)
            row.note = QObject::tr("in code");
        return addRow(node, std::move(row), {address});
    }

    /// Somewhere to start a new wire from: each unwired output, or one row for them all.
    void addVacantOutputs(int node)
    {
        const NodeMeaning& meaning = m_graph.nodes[node];
        const WiringPtr wiring = m_project.wiring(meaning.home.asset);
        const Node object = wiring ? wiring->find(meaning.home.entry) : Node();
        if (!object || (meaning.role == Role::Sink && m_nodes.contains(twinKeyOf(m_graph.diagram.nodes[node].key))))
            return;
        std::vector<std::pair<DiagramRow, RowMeaning>> vacant;
        for (const std::uint32_t row : wiring->objects[object.row].components.indices()) {
            const ComponentRow& component = wiring->components[row];
            const Address address = meaning.home.sibling(component.entry->id);
            for (const OutputInfo& output :
                 component.type && !isInherited(address) ? component.type->outputs : std::span<const OutputInfo>()) {
                if (findOutputRow(node, address, output.name) == Port::header)
                    vacant.emplace_back(outputRow(*wiring, row, output.name, output.payload),
                                        RowMeaning{address, output.name});
            }
        }
        if (vacant.size() > mostVacantOutputs)
            vacant = {{{QObject::tr("%1 unwired outputs").arg(vacant.size()), {}, Tone::Muted, Tone::Muted, true}, {}}};
        for (auto& [row, rowMeaning] : vacant) {
            row.tone = Tone::Muted;
            row.isVacant = true;
            addRow(node, std::move(row), std::move(rowMeaning));
        }
    }

    const Project& m_project;
    const std::set<Id>& m_unfolded;
    Graph m_graph;
    std::map<QString, int> m_nodes;
    std::map<QString, std::size_t> m_wires;
    std::set<std::pair<int, Address>> m_members;
    std::map<int, const Asset*> m_fileOf;
    std::map<std::pair<const Wiring*, Id>, std::size_t> m_instanceCounts;
};

} // namespace

QString twinKeyOf(const QString& key)
{
    if (key.startsWith("asset "))
        return {};
    return (key.startsWith("from ") ? "to " : "from ") + key.section(' ', 1);
}

Graph graphOf(const Project& project, const ScopeContents& contents, std::span<const Address> objects,
              const std::set<Id>& unfolded)
{
    GraphBuilder builder(project, unfolded);
    for (const Usage& usage : contents.links) {
        if (usage.node.kind == Kind::Link)
            builder.addLink(*usage.wiring, usage.node.row);
        else if (usage.node.kind == Kind::Listener)
            builder.addTransition(*usage.wiring, usage.node.row);
        else
            builder.addEventFields(*usage.wiring, usage.node.row);
    }
    for (const AssetPtr& asset : contents.assets)
        builder.assetNode(asset->id());
    for (const Address& object : objects)
        builder.addLoneObject(object);
    return std::move(builder).finish();
}

} // namespace cuewire::editor
