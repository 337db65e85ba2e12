#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

namespace cuewire {

class World;

struct LiveLinkOptions {
    /// Called about sixty times a second while the game's thread stands at a breakpoint, to keep its window alive. It
    /// may read the world, and must not change it.
    std::function<void()> whileStopped = {};
    /// Is told why a link failed, each reason once. Without it, that goes to standard error.
    std::function<void(const std::string&)> onTrouble = {};
    /// How long an editor may be silent before the game lets go of it and plays on.
    std::chrono::milliseconds patience = std::chrono::seconds(10);
    /// How long the constructor gives an editor that is waiting to attach, so that it sees the run's beginning.
    std::chrono::milliseconds patienceAtStart = std::chrono::seconds(3);
};

/// Lets the Cuewire editor debug and rewire a world in this process, whenever this user's editor waits for it. It has
/// no thread, and takes the world's hook while an editor is attached.
///
///     LiveLink link(world);
///     while (playing)
///         link.advance(seconds);
class LiveLink {
public:
    /// The world must outlive it.
    explicit LiveLink(World& world, LiveLinkOptions options = {});
    LiveLink(const LiveLink&) = delete;
    LiveLink& operator=(const LiveLink&) = delete;
    ~LiveLink();

    /// In place of World::advance. It first does what the editor has asked, and runs no steps while that has paused the
    /// game. It never waits, except at a breakpoint, as does any raise.
    int advance(double seconds);

    bool isAttached() const;
    /// The game should hold its own simulation still too.
    bool isPaused() const;

private:
    class Seeker;
    std::unique_ptr<Seeker> m_seeker;
};

} // namespace cuewire
