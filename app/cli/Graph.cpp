#include "Commands.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

using Lines = std::vector<std::string>;

enum class Look : std::uint8_t { Plain, Off, Broken };

struct GraphNode {
    Lines label;
    bool isAsset = false;
    bool isMissing = false;
};

struct GraphEdge {
    std::size_t from;
    std::size_t to;
    std::string label;
    Look look = Look::Plain;
};

/// Nodes go by number, so that no user's text is ever an identifier.
class WiringGraph {
public:
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;

    explicit WiringGraph(const Project& project)
    {
        for (const AssetPtr& event : project.assets().ofKind({Kind::Event}))
            assetNode({event->id(), event});
        for (const AssetPtr& asset : project.assets().ofKind({Kind::Scene, Kind::Prefab, Kind::Machine}))
            addFile(*project.wiring(asset));
    }

private:
    std::size_t nodeAt(const std::string& key, GraphNode node)
    {
        const auto [place, isNew] = m_numbers.emplace(key, nodes.size());
        if (isNew)
            nodes.push_back(std::move(node));
        return place->second;
    }

    std::size_t assetNode(const AssetRow& row)
    {
        if (!row.asset)
            return nodeAt(row.id, {{row.id, "missing"}, true, true});
        const Asset& asset = *row.asset;
        const std::string_view kind = asset.kind() == Kind::Event ? asset.root.text(Key::Type) : nounFor(asset.kind());
        return nodeAt(row.id, {{std::string(asset.name()), std::string(kind)}, true});
    }

    std::size_t objectNode(const Wiring& wiring, Node node)
    {
        if (wiring.isMachine())
            return nodeAt(wiring.asset->path,
                          {{std::string(wiring.asset->name()), std::string(nounFor(Kind::Machine))}});
        const std::uint32_t row = wiring.objectOf(node);
        return nodeAt(fmt::format("{}\n{}", wiring.asset->path, row),
                      {{objectName(*wiring.objects[row].entry), fmt::format("in {}", wiring.asset->name())}});
    }

    static Look lookOf(const Wiring& wiring, const LinkRow& link)
    {
        if (wiring.isBroken(link))
            return Look::Broken;
        return link.enabled ? Look::Plain : Look::Off;
    }

    void addListener(const Wiring& wiring, std::size_t heard, std::uint32_t row)
    {
        const ListenerRow& listener = wiring.listeners[row];
        const std::size_t object = objectNode(wiring, {Kind::Listener, row});
        if (wiring.isMachine()) {
            const Look look = listener.entry->flag(Key::Enabled) ? Look::Plain : Look::Off;
            return edges.push_back({heard, object, transitionText(wiring, row), listener.broken ? Look::Broken : look});
        }
        const Rows links{listener.responses.first, listener.responses.count + listener.otherwise.count};
        for (const LinkRow& link : links.of(wiring.links)) {
            edges.push_back({heard, object,
                             (link.entry->list == Key::Else ? "else " : "") + responseText(wiring, *link.entry),
                             lookOf(wiring, link)});
        }
        if (links.count == 0)
            edges.push_back({heard, object, "no responses", listener.broken ? Look::Broken : Look::Off});
    }

    void addRaiser(const Wiring& wiring, const Use& use)
    {
        GraphEdge edge{objectNode(wiring, use.node), assetNode(wiring.assets[use.asset]), {}};
        if (use.node.kind == Kind::Link) {
            const LinkRow& link = wiring.links[use.node.row];
            edge.label = (wiring.isMachine() ? placeText(wiring, use.node) : "on " + triggerText(wiring, link)) +
                         sendingText(wiring, *link.entry);
            if (use.role == Use::Role::Changes)
                edge.label += ": " + spacedWords(link.entry->text(Key::Method));
            edge.look = lookOf(wiring, link);
        } else {
            edge.label = spacedWords(wiring.entryOf(use.node).text(Key::Type));
        }
        edges.push_back(std::move(edge));
    }

    void addFile(const Wiring& wiring)
    {
        for (const Use& use : wiring.uses) {
            if (use.role == Use::Role::Hears)
                addListener(wiring, assetNode(wiring.assets[use.asset]), use.node.row);
            else if (use.role == Use::Role::Raises || use.role == Use::Role::Changes)
                addRaiser(wiring, use);
        }
        for (std::uint32_t row = 0; row < wiring.listeners.size(); ++row) {
            if (wiring.listeners[row].hearsEveryEvent)
                addListener(wiring, nodeAt(std::string(everyEvent), {{"Any event"}, true}), row);
        }
    }

    std::map<std::string, std::size_t> m_numbers;
};

/// Short enough to draw, and cut between two characters.
std::string shortened(std::string_view text)
{
    constexpr std::size_t longest = 160;
    std::size_t end = std::min(text.size(), longest);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80)
        --end;
    return printable(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string dotLabel(const Lines& lines)
{
    Lines escaped;
    for (const std::string& line : lines) {
        std::string& text = escaped.emplace_back();
        for (const char c : shortened(line)) {
            if (c == '"' || c == '\\')
                text += '\\';
            // Graphviz reads entities in plain labels too.
            text += c == '&' ? std::string("&amp;") : std::string(1, c);
        }
    }
    return '"' + joined(escaped, "\\n") + '"';
}

/// Mermaid reads HTML, Markdown, icons and mathematics in labels, so all punctuation goes in as entities.
std::string mermaidLabel(const Lines& lines)
{
    Lines escaped;
    for (const std::string& line : lines) {
        std::string& text = escaped.emplace_back();
        for (const char c : shortened(line)) {
            const auto byte = static_cast<unsigned char>(c);
            text += byte >= 0x80 || c == ' ' || std::isalnum(byte) != 0 ? std::string(1, c)
                                                                        : fmt::format("#{};", int{byte});
        }
    }
    const std::string label = joined(escaped, "<br>");
    return '"' + (label.empty() ? " " : label) + '"';
}

std::string asDot(const WiringGraph& graph)
{
    static constexpr std::array edgeStyles{"", ", style=dotted, color=gray50, fontcolor=gray50",
                                           ", style=dashed, color=red, fontcolor=red"};
    std::string text = "digraph wiring {\n  rankdir=LR;\n  node [shape=box, fontname=\"sans-serif\", fontsize=11];\n"
                       "  edge [fontname=\"sans-serif\", fontsize=9];\n";
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        const GraphNode& node = graph.nodes[i];
        const char* style = node.isAsset ? ", style=\"rounded,filled\", fillcolor=\"#ffe9b3\"" : "";
        text += fmt::format("  n{} [label={}{}];\n", i, dotLabel(node.label),
                            node.isMissing ? ", style=\"rounded,dashed\", color=red" : style);
    }
    for (const GraphEdge& edge : graph.edges)
        text += fmt::format("  n{} -> n{} [label={}{}];\n", edge.from, edge.to, dotLabel({edge.label}),
                            edgeStyles.at(static_cast<std::size_t>(edge.look)));
    return text + "}\n";
}

std::string asMermaid(const WiringGraph& graph)
{
    static constexpr std::array arrows{"-->", "-.->", "-.-x"};
    std::string text = "flowchart LR\n";
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        const std::string label = mermaidLabel(graph.nodes[i].label);
        text += graph.nodes[i].isAsset ? fmt::format("  n{}([{}])\n", i, label) : fmt::format("  n{}[{}]\n", i, label);
    }
    for (const GraphEdge& edge : graph.edges)
        text += fmt::format("  n{} {}|{}| n{}\n", edge.from, arrows.at(static_cast<std::size_t>(edge.look)),
                            mermaidLabel({edge.label}), edge.to);
    return text;
}

} // namespace

ExitStatus drawGraph(const Project& project, bool asMermaidText)
{
    const WiringGraph graph(project);
    print(asMermaidText ? asMermaid(graph) : asDot(graph));
    if (!hasErrors(project.problems()))
        return Success;
    complain("The project has errors; `cuewire check` lists them.");
    return HasErrors;
}

} // namespace cuewire::cli
