#include "editor/wiring/CodeNode.h"

#include "editor/playing/CodeListenerList.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

Address addressInCode(const CodeListenerState& listener)
{
    return {Id(gameCode), listener.event + ' ' + std::to_string(listener.priority) + ' ' + listener.name};
}

} // namespace

void addCodeNode(Graph& graph, std::span<const CodeListenerState> listeners)
{
    constexpr std::size_t mostRows = 60;
    if (listeners.empty())
        return;
    std::map<Id, int> events;
    const auto own = static_cast<int>(graph.nodes.size());
    for (int index = 0; index < own; ++index) {
        if (graph.nodes[index].role == NodeMeaning::Role::Asset)
            events[graph.nodes[index].home.asset] = index;
    }

    DiagramNode node{qs(gameCode), QObject::tr("Game code"), {}, {"game"}};
    node.tip = QObject::tr("The listeners that the attached game has registered from C++");
    NodeMeaning meaning{NodeMeaning::Role::Code};
    int leftOut = 0;
    for (const CodeListenerState& listener : listeners) {
        const auto event = events.find(listener.event);
        if (event == events.end() || (node.rows.size() == mostRows && ++leftOut > 0))
            continue;
        const DiagramNode& from = graph.diagram.nodes[event->second];
        const Address address = addressInCode(listener);
        const Tone tone = from.tone.value_or(Tone::Muted);
        graph.diagram.wires.push_back(
            {.key = qs(address.entry),
             .from = {event->second, Port::header, true},
             .to = {own, static_cast<int>(node.rows.size())},
             .tone = tone,
             .tip = QObject::tr("%1 → %2, in the game's code").arg(from.title, codeListenerTitle(listener)),
             .isDashed = listener.live == 0,
             .isMovable = false});
        graph.wires.push_back({address});
        node.rows.push_back({codeListenerTitle(listener), codeListenerNote(listener), Tone::Text, tone});
        meaning.rows.emplace_back();
    }
    if (node.rows.empty())
        return;
    if (leftOut > 0)
        node.aside = QObject::tr("%1 more").arg(leftOut);
    node.box.setSize(sizeFor(node));
    graph.diagram.nodes.push_back(std::move(node));
    graph.nodes.push_back(std::move(meaning));
}

QStringList lookOfCodeNode(std::span<const CodeListenerState> listeners)
{
    QStringList look;
    for (const CodeListenerState& listener : listeners)
        look << qs(listener.event) << codeListenerTitle(listener) << codeListenerNote(listener);
    return look;
}

std::uint64_t callsInCode(const Address& wire, std::span<const CodeListenerState> listeners)
{
    if (wire.asset != gameCode)
        return 0;
    const auto found = std::ranges::find(listeners, wire, addressInCode);
    return found == listeners.end() ? 0 : found->calls;
}

} // namespace cuewire::editor
