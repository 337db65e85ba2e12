#pragma once

#include "cuewire/runtime/Picture.h"
#include "cuewire/runtime/Trace.h"

// All that passes between the windows and a run. No view ever holds a World.

namespace cuewire::editor {

struct RaiseRequest {
    Id event;
    /// A literal, in which objects go by id.
    Data value;
};
struct PauseRequest {
    bool paused = true;
};
struct StepRequest {};

using Request = std::variant<RaiseRequest, PauseRequest, StepRequest, KeyInput, PointerInput>;

/// What has happened since the last report was taken.
struct Report {
    TraceBatch trace;
    std::optional<Picture> picture;
    std::vector<SoundCue> sounds;
    /// Why requests were not carried out.
    std::vector<std::string> refusals;
    std::uint32_t frame = 0;
};

} // namespace cuewire::editor
