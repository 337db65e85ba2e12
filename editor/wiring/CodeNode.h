#pragma once

#include "cuewire/runtime/Inspection.h"
#include "editor/wiring/Graph.h"

// An attached game's listeners in code, as one node of the graph.

namespace cuewire::editor {

/// Stands for the asset in the addresses of its wires. No asset can have this id.
inline constexpr std::string_view gameCode = "@code";

/// With a row and a wire for each listener whose event is in the graph.
void addCodeNode(Graph& graph, std::span<const CodeListenerState> listeners);
/// Differs whenever the node would, but for the counts.
QStringList lookOfCodeNode(std::span<const CodeListenerState> listeners);
/// For the address that such a wire has in place of a link's; 0 for any other.
std::uint64_t callsInCode(const Address& wire, std::span<const CodeListenerState> listeners);

} // namespace cuewire::editor
