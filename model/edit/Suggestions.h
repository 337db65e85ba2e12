#pragma once

#include "cuewire/edit/Diagnosis.h"
#include "cuewire/edit/Fixes.h"

// The fixes for something that is missing: the nearest things that could stand in for it.

namespace cuewire {

using Fixes = std::vector<Fix>;

Fixes eventFixes(const Project& project, const Diagnosis& found);
Fixes assetFixes(const Project& project, const Diagnosis& found);
Fixes methodFixes(const Project& project, const Diagnosis& found);
Fixes targetFixes(const Diagnosis& found);
/// All that the link could call on its target.
std::vector<MethodInfo> methodsOfAim(const Project& project, const PlacedLink& placed);

using Mend = std::function<void(Draft&, const Diagnosis&)>;
Fix fixOfEach(std::string label, const Mend& mend);
Fix fixBySetting(std::string label, Key key, const Data& value);
/// Makes a link's values fit what it is about to call.
void refit(Draft& draft, const PlacedLink& link, const Takes& takes);

} // namespace cuewire
