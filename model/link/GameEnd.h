#pragma once

#include "cuewire/debug/Debugger.h"
#include "cuewire/link/LiveLink.h"
#include "cuewire/link/Peer.h"

namespace cuewire::live {

/// A game's end of a link to one editor. Whatever the editor does, the world plays on.
class GameEnd {
public:
    static constexpr std::size_t mostPendingRequests = 10'000;

    /// The world and the options must outlive it.
    GameEnd(World& world, Socket socket, const LiveLinkOptions& options);
    GameEnd(const GameEnd&) = delete;
    GameEnd& operator=(const GameEnd&) = delete;
    /// Leaves the world as it would be with no editor, but for the edits.
    ~GameEnd();

    void awaitWelcome(std::chrono::milliseconds longest);
    int advance(double seconds);
    /// Those that an editor which has gone was holding down.
    void releaseKeys();

    bool isOpen() const { return m_peer.has_value(); }
    bool isAttached() const { return m_peer && m_debugger; }
    bool isPaused() const { return m_debugger->isPaused(); }
    /// The world is calling it, or it the world.
    bool isBusy() const { return m_busy > 0; }
    /// Why it is no longer open. Empty if the editor just left.
    const std::string& failure() const { return m_failure; }

private:
    using Clock = Peer::Clock;
    class Busy;

    /// Closes the link if the work throws.
    void guarded(const std::function<void()>& work);
    void poll();
    void take(Message message);
    void introduce(const Manifest& ofEditor);
    void attach(Welcome welcome);
    void takeRequest(Request request);
    bool takeInOwnFiles(Assets& assets);

    void watch(TraceBatch& batch);
    void pass(const Moment& moment);
    bool awaitRequest();
    void runSteps(double seconds);
    void report(bool isAwaited);

    World& m_world;
    const LiveLinkOptions& m_options;
    std::optional<Peer> m_peer;
    std::string m_failure;
    bool m_isIntroduced = false;
    /// What the game has and the editor has not, which no rewiring takes away.
    std::vector<AssetPtr> m_ownFiles;
    /// The instances by which moved objects are named.
    std::set<std::uint32_t> m_namingInstances;
    std::set<std::string> m_keysPressed;

    Report m_news;
    std::optional<Debugger> m_debugger;
    int m_busy = 0;
    bool m_hasStood = false;
    Clock::time_point m_reportedAt;
    Clock::time_point m_nextSnapshot;
};

} // namespace cuewire::live
