#pragma once

#include "cuewire/report/StateHistory.h"
#include "cuewire/report/Tally.h"
#include "cuewire/runtime/Inspection.h"

namespace cuewire {

/// "Why didn't it?"
struct Silence {
    /// A place to look next.
    struct Lead {
        std::string text;
        Address address;
    };
    /// Empty if the link fired at its last chance and nothing stands in its way.
    std::string sentence;
    std::vector<Lead> leads = {};
};

struct SilenceQuestion {
    const Wiring& wiring;
    std::uint32_t link;
    /// Nothing before the first run.
    std::optional<LinkState> state;
    const Tally& tally;
    const Legend& legend;
    /// Where to look for those who could raise its event.
    std::vector<WiringPtr> others = {};
    /// For a link in a machine.
    const StateHistory* states = nullptr;
};

Silence explainSilence(const SilenceQuestion& question);

/// The id of the event, variable or set that a link's listener hears. Empty if it has none.
Id heardBy(const Wiring& wiring, const LinkRow& link);
/// False if the link has never fired, or its event has come since without firing it.
bool firedAtLastChance(const Wiring& wiring, std::uint32_t link, const Tally& tally);

} // namespace cuewire
