#pragma once

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Wiring.h"

#include <array>

// How problems, the trace, the command line and the editor all name the parts of a wiring. These read what was
// written, so they describe broken links too.

namespace cuewire {

/// In the order of Condition::Test.
inline constexpr std::array<std::string_view, 6> comparisonSigns{"==", "!=", "<", "<=", ">", ">="};

std::string objectName(const Entry& object);
/// "Sound", and for the next on the same object "Sound 2".
std::string componentName(const Wiring& wiring, std::uint32_t component);
/// Its component's name for it, or else its asset's.
std::string machineName(const Wiring& wiring, const MachineRow& machine);
std::string stateName(const Wiring& wiring, std::uint32_t state);
/// "Run and Armed": the innermost of these rows, which are in order.
std::string innermostText(const Wiring& wiring, std::span<const std::uint32_t> states);
/// "on Hit", "after 2 s", "on entry".
std::string cueText(const Wiring& wiring, const ListenerRow& listener);
/// "Move → Idle", "Move stays".
std::string transitionText(const Wiring& wiring, std::uint32_t transition);
/// "A → B → A", from the transitions that go round.
std::string loopText(const Wiring& wiring, std::span<const std::uint32_t> transitions);
/// For a property or an output.
template <class Member>
std::string labelOf(const Member& member)
{
    return member.label.empty() ? spacedWords(member.name) : member.label;
}
std::string assetName(const Wiring& wiring, std::string_view id);
/// "Score", "Score · Counter", "Score · listener for Hit".
std::string nodeText(const Wiring& wiring, Node node);
/// Starts a problem's sentence: "Score, on Hit".
std::string placeText(const Wiring& wiring, Node node);

/// "payload", "42", "Score · Counter · Value".
std::string valueText(const Wiring& wiring, const Data& value);
/// For one comparison, a group or a whole list.
std::string conditionText(const Wiring& wiring, const Data& condition);

/// "Hit", "Button · Clicked".
std::string triggerText(const Wiring& wiring, const LinkRow& link);
std::string heardText(const Wiring& wiring, const Entry& listener);
/// "Score · Counter". Empty for a raise.
std::string targetText(const Wiring& wiring, const Entry& link);
/// "Score · Counter · Add", "Raise Hit".
std::string actionText(const Wiring& wiring, const Entry& link);
/// " to Gate next frame", for a raise that has either.
std::string sendingText(const Wiring& wiring, const Entry& link);
/// "Score · Counter · Add (payload)".
std::string responseText(const Wiring& wiring, const Entry& link);

} // namespace cuewire
