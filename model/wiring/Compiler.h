#pragma once

#include "cuewire/schema/Assets.h"
#include "cuewire/schema/Catalog.h"
#include "cuewire/wiring/Wiring.h"

namespace cuewire {

/// Never fails: what is wrong becomes the wiring's problems, and the rest can run. An asset without objects gets only
/// its problems and uses. The catalog must outlive the result.
WiringPtr compile(const AssetPtr& asset, const Assets& assets, const Catalog& catalog);

/// The problems that belong to no single file.
std::vector<Problem> duplicateAssetIds(const Assets& assets);

} // namespace cuewire
