#pragma once

#include "cuewire/debug/Messages.h"
#include "cuewire/link/Sharing.h"

#include <stdexcept>
#include <typeindex>

// After a greeting each way, the editor sends a Manifest, the game answers with its own, and the editor sends a
// Welcome. From then on Requests go to the game and Reports come back, the first with a census.

namespace cuewire::live {

/// Goes up when messages change between two builds of one version of Cuewire.
inline constexpr int protocolVersion = 2;
inline constexpr std::size_t largestMessage = std::size_t{128} << 20U;
/// Tells a game which editor started it.
inline constexpr const char* nameVariable = "CUEWIRE_LINK";

struct Welcome {
    Assets assets;
    Breakpoints breakpoints;
    bool paused = false;
};
/// With no reason, the sender has simply finished.
struct Farewell {
    std::string reason;
};
/// Only says that its sender is alive.
using Heartbeat = std::monostate;

using Message = std::variant<Heartbeat, Manifest, Welcome, Request, Report, Farewell>;

/// The link cannot go on. Unless the other end has just gone, there is a sentence for the user.
class Broken : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws Broken unless it holds.
inline void demand(bool holds, const char* otherwise)
{
    if (!holds) [[unlikely]]
        throw Broken(std::string("What came over the live link makes no sense: it has ") + otherwise + '.');
}

/// What has passed in one direction, so that it need not be said again. Both ends keep the same.
struct Memory {
    Assets assets;
    /// The last of each kind of part that snapshots share.
    std::map<std::type_index, std::shared_ptr<const void>> parts;
};

struct SenderMemory : Memory {
    /// In a game: the world whose wirings are sent.
    const World* world = nullptr;
    /// See Inspector::movedObjects. These are sent as they were named when the editor joined.
    std::map<ObjectRef, ObjectRef> moved;
    std::map<std::weak_ptr<const Wiring>, std::uint64_t, std::owner_less<>> wirings;
    std::uint64_t wiringsSent = 0;
    std::string types;
};

struct ReceiverMemory : Memory {
    /// A game has no use for them.
    bool takesWirings = true;
    std::map<std::uint64_t, WiringPtr> wirings;
    std::uint64_t wiringsReceived = 0;
    std::shared_ptr<const Catalog> catalog;
};

void encodeMessage(const Message& message, SenderMemory& memory, std::string& bytes);
/// Throws Broken, whatever is wrong with the bytes. A report must also pass a ReportCheck before it is shown.
Message decodeMessage(std::string_view bytes, ReceiverMemory& memory);

/// Where an editor waits for a game that it did not start. It goes by the project's name, as the folders may differ.
inline std::string linkNameFor(const Assets& assets)
{
    return "project-" + std::to_string(digestOf(assets.settings().text(Key::Name)));
}

} // namespace cuewire::live
