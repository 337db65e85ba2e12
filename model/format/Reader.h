#pragma once

#include "cuewire/core/Result.h"
#include "cuewire/schema/Asset.h"

namespace cuewire {

/// Never fails: a file that is not JSON, or is of a newer format, gives an asset with a fault. Wrong values and unknown
/// keys are kept as they are, for the checks to report.
Asset readAsset(std::string path, Kind kind, std::string bytes);

Result<Data> readData(std::string json);

} // namespace cuewire
