#pragma once

#include "cuewire/report/Tally.h"
#include "editor/ui/Rows.h"

// What the Links table says of one link.

namespace cuewire::editor {

enum class LinkColumn : std::uint8_t { Count, Trigger, Event, Object, Response, Arguments, Scene };

QStringList linkHeadings();
/// The event that the link hears, or else the one that it raises. Null if it has neither, or that one is missing.
const Asset* eventOf(const Wiring& wiring, const LinkRow& link);
/// A component's own listening, which is changed through that component.
bool isInCode(const Wiring& wiring, const LinkRow& link);
std::uint64_t invocationsOf(const Tally& tally, const Wiring& wiring, std::uint32_t row);

/// Empty for the count.
std::string cellText(const Wiring& wiring, const LinkRow& link, LinkColumn column);
RowLook cellLook(const Tally& tally, const Wiring& wiring, std::uint32_t row, LinkColumn column);

} // namespace cuewire::editor
