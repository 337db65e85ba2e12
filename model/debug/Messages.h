#pragma once

#include "cuewire/report/Breakpoints.h"
#include "cuewire/report/History.h"
#include "cuewire/schema/Assets.h"

// All that passes between the windows and a run, on another thread or in a game. No view ever holds a World.

namespace cuewire {

struct RaiseRequest {
    Id event;
    /// A literal, in which objects go by id.
    Data value;
};
struct SetRequest {
    Id variable;
    Data value;
};
/// As if the component had signalled.
struct FireRequest {
    Address component;
    std::string output;
    Type type = Type::None;
    Data value;
};

/// After End, the run only answers questions.
enum class Control : std::uint8_t { Pause, Continue, StepFrame, StepLink, End };
struct RewireRequest {
    Assets assets;
};
struct LinkQuestion {
    Address link;
};

using Request = std::variant<RaiseRequest, SetRequest, Control, Breakpoints, RewireRequest, LinkQuestion, KeyInput,
                             PointerInput, FireRequest>;

/// The raises, new values, outputs fired, keys and pointer inputs that a run was given, each with its frame.
using GivenInputs = std::vector<std::pair<std::uint32_t, Request>>;

/// Where a run stands in the middle of a delivery.
struct Halt {
    Address address;
    Seq seq = 0;
    bool operator==(const Halt&) const = default;
};

struct RunState {
    std::uint32_t frame = 0;
    bool paused = false;
    std::optional<Halt> halt;
    /// How many Controls it has obeyed. Until that is all that were sent, the rest of this is out of date.
    std::uint64_t controls = 0;
};

/// What has happened since the last report was taken.
struct Report {
    /// Only in a game's first report.
    std::optional<Census> census;
    TraceBatch trace;
    std::vector<Snapshot> snapshots;
    std::vector<SoundCue> sounds;
    GivenInputs inputs;
    /// Why requests were not carried out.
    std::vector<std::string> refusals;
    std::vector<std::pair<Address, LinkState>> answers;
    /// Empty unless there are new ones.
    std::vector<EventTime> times;
    /// Nothing unless they have changed.
    std::optional<std::vector<CodeListenerState>> codeListeners;
    RunState state;
};

/// Only the last of a burst of edits is worth compiling, so a rewiring replaces one just before it.
void queueRequest(std::deque<Request>& queue, Request request);
/// Makes one report of two of the same run.
void appendReport(Report& gathered, Report later);

} // namespace cuewire
