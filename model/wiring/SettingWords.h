#pragma once

#include "cuewire/wiring/Wiring.h"

// How differences and conflicts name any entry of a file, and any of its settings.

namespace cuewire {

/// An entry, last, after all that hold it. The asset is first.
using Lineage = std::vector<const Entry*>;
/// A key, and the names of the members inside it.
using SettingPath = std::vector<std::string>;

/// "Score", "Score · Counter", "Score's listener for Hit", "State Run".
std::string subjectText(const Wiring& wiring, const Lineage& lineage);
/// When a link runs: "Score, on Hit", "Run, on entry".
std::string occasionText(const Wiring& wiring, const Lineage& link);
/// "on Hit", "after 2 s", for a transition.
std::string causeText(const Wiring& wiring, const Entry& transition);
/// For an id of this file, or a list of them.
std::string entryText(const Wiring& wiring, const Data& ids);

/// "While Inactive", "Value", "East Door · Sound · Volume".
std::string settingName(const Wiring& wiring, const Entry& entry, const SettingPath& path);
/// "on", "“Crate”", "PlayerHurt", "payload > 3". Null is a setting that is left out.
std::string settingText(const Wiring& wiring, const Entry& entry, const SettingPath& path, const Data& value);
/// Whether responseText tells of this key.
bool isPartOfResponse(std::string_view name);

} // namespace cuewire
