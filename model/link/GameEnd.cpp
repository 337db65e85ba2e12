#include "cuewire/link/GameEnd.h"

#include "cuewire/report/TraceTree.h"
#include "cuewire/runtime/World.h"

namespace cuewire::live {
namespace {

constexpr std::chrono::milliseconds longestWait{16};

} // namespace

class GameEnd::Busy {
public:
    explicit Busy(GameEnd& end) : m_end(end) { ++end.m_busy; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { --m_end.m_busy; }

private:
    GameEnd& m_end;
};

GameEnd::GameEnd(World& world, Socket socket, const LiveLinkOptions& options)
    : m_world(world), m_options(options), m_peer(std::in_place, std::move(socket), Peer::Role::Editor)
{
    m_peer->sent.world = &world;
}

GameEnd::~GameEnd()
{
    guarded([this] {
        if (m_debugger)
            m_debugger->report();
        if (m_peer)
            m_peer->leave({});
    });
    if (m_debugger) {
        m_world.setHook({});
        m_world.setWatcher({});
    }
}

void GameEnd::releaseKeys()
{
    const Busy busy(*this);
    for (const std::string& key : std::exchange(m_keysPressed, {})) {
        if (m_world.isKeyDown(key))
            m_world.key({key, false});
    }
}

void GameEnd::guarded(const std::function<void()>& work)
{
    try {
        if (m_peer)
            work();
    } catch (const std::exception& error) {
        m_failure = error.what();
        if (m_peer)
            m_peer->leave(m_failure);
        m_peer.reset();
    }
}

void GameEnd::awaitWelcome(std::chrono::milliseconds longest)
{
    const Busy busy(*this);
    const Clock::time_point deadline = Clock::now() + longest;
    for (poll(); m_peer && !m_debugger && Clock::now() < deadline; poll())
        m_peer->wait(longestWait);
}

void GameEnd::poll()
{
    guarded([this] {
        m_peer->exchange();
        // Checked first, since taking in a large project is no silence of the editor's.
        const bool isSilent = m_peer->silence() > m_options.patience;
        while (auto message = m_peer ? m_peer->receive() : std::nullopt)
            take(std::move(*message));
        if (isSilent)
            throw Broken("The editor stopped answering, so the game went on without it.");
    });
}

void GameEnd::take(Message message)
{
    if (const auto* manifest = std::get_if<Manifest>(&message); manifest && !m_isIntroduced)
        return introduce(*manifest);
    if (auto* welcome = std::get_if<Welcome>(&message); welcome && m_isIntroduced && !m_debugger)
        return attach(std::move(*welcome));
    auto* request = std::get_if<Request>(&message);
    demand(request && m_debugger, "a message out of turn");
    takeRequest(std::move(*request));
}

void GameEnd::introduce(const Manifest& ofEditor)
{
    m_isIntroduced = true;
    const Assets& own = m_world.assets();
    const Manifest manifest = manifestOf(own);
    m_peer->sent.assets = m_peer->received.assets = commonAssets(own, manifest, ofEditor);
    std::ranges::copy(own.all(), std::back_inserter(m_ownFiles));
    m_peer->send(manifest);
}

bool GameEnd::takeInOwnFiles(Assets& assets)
{
    // Once the editor has had a file, it may also delete it.
    std::erase_if(m_ownFiles, [&](const AssetPtr& own) {
        return assets.at(own->path) || (!own->id().empty() && !assets.allWithId(own->id()).empty());
    });
    for (const AssetPtr& own : m_ownFiles)
        assets.put(own);
    return !std::ranges::equal(assets.all(), m_world.assets().all());
}

void GameEnd::attach(Welcome welcome)
{
    // A rewiring reorders listeners in code, so a game with the same files is left alone.
    if (takeInOwnFiles(welcome.assets))
        m_world.rewire(std::move(welcome.assets));

    m_debugger.emplace(m_world, m_news,
                       Debugger::Line{.post = [this](Report news) { guarded([&] { m_peer->send(std::move(news)); }); },
                                      .await = [this](std::deque<Request>&) { return awaitRequest(); }},
                       welcome.paused);
    m_world.flushTrace();
    m_news.census = m_world.inspector().census();
    m_world.setWatcher([this](TraceBatch& batch) { watch(batch); });
    m_world.setHook([this](const Moment& moment) {
        pass(moment);
        return true;
    });
    m_peer->sent.moved = m_world.inspector().movedObjects();
    for (const ObjectRef now : std::views::values(m_peer->sent.moved))
        m_namingInstances.insert(now.instance);
    m_debugger->pending().emplace_back(std::move(welcome.breakpoints));
    m_debugger->serve();
    m_debugger->report();
}

void GameEnd::takeRequest(Request request)
{
    if (const auto* control = std::get_if<Control>(&request); control && *control == Control::End)
        throw Broken("");
    std::deque<Request>& pending = m_debugger->pending();
    demand(pending.size() < mostPendingRequests, "more than 10,000 requests at once");
    if (const auto* key = std::get_if<KeyInput>(&request); key && key->pressed)
        m_keysPressed.insert(key->key);
    demand(m_keysPressed.size() < mostPendingRequests, "more keys than any keyboard");
    const auto isRewiring = [](const Request& each) { return std::holds_alternative<RewireRequest>(each); };
    auto* rewire = std::get_if<RewireRequest>(&request);
    if (!rewire || takeInOwnFiles(rewire->assets) || std::ranges::any_of(pending, isRewiring))
        queueRequest(pending, std::move(request));
}

void GameEnd::watch(TraceBatch& batch)
{
    if (!m_peer)
        return;
    if (const auto& moved = m_peer->sent.moved; !moved.empty()) {
        std::erase_if(batch.goneInstances, [this](std::uint32_t serial) { return m_namingInstances.contains(serial); });
        for (Record& record : batch.records) {
            const auto now = record.kind == Record::Kind::Log ? moved.find({record.instance, record.row}) : moved.end();
            if (now != moved.end())
                std::tie(record.instance, record.row) = std::pair(now->second.instance, now->second.index);
        }
    }
    appendBatch(m_news.trace, batch);
}

void GameEnd::pass(const Moment& moment)
{
    if (!m_peer)
        return;
    const Busy busy(*this);
    // One endless frame must not fill the memory.
    constexpr std::size_t mostRecordsInAReport = 50'000;
    if (m_news.trace.records.size() > mostRecordsInAReport)
        m_debugger->report(false);
    m_debugger->stopIfWanted(moment);
}

bool GameEnd::awaitRequest()
{
    m_hasStood = true;
    const std::size_t before = m_debugger->pending().size();
    for (poll(); m_peer && m_debugger->pending().size() == before; poll()) {
        m_peer->wait(longestWait);
        if (m_options.whileStopped)
            guarded(m_options.whileStopped);
    }
    return m_peer.has_value();
}

int GameEnd::advance(double seconds)
{
    const Busy busy(*this);
    poll();
    if (!isAttached())
        return m_world.advance(seconds);

    const std::uint32_t before = m_world.frame();
    const bool wasAsked = !m_debugger->pending().empty();
    // A wiring is sent with the component types of the moment, which an edit may change.
    if (wasAsked)
        m_debugger->report(false);
    m_debugger->serve();
    // The time spent at a breakpoint is not the game's to catch up on.
    const bool hasStood = std::exchange(m_hasStood, false);
    runSteps(hasStood ? std::min(seconds, m_world.stepSeconds()) : seconds);
    m_debugger->finishFrame();
    const auto steps = static_cast<int>(m_world.frame() - before);
    const bool isAwaited = wasAsked || hasStood || m_hasStood;
    if (m_peer && (steps > 0 || isAwaited || Clock::now() - m_reportedAt > std::chrono::milliseconds(100)))
        report(isAwaited);
    return steps;
}

void GameEnd::runSteps(double seconds)
{
    // As World::advance, but one at a time, since any of them may end paused.
    const double step = m_world.stepSeconds();
    double left = std::min(seconds, std::max(0.25, step));
    while (left > 0 && !(m_peer && m_debugger->isPaused())) {
        m_world.advance(std::min(left, step));
        left -= step;
    }
}

void GameEnd::report(bool isAwaited)
{
    // The trace is never thinned. Snapshots are, to a tenth of the game's time, and while the editor lags.
    constexpr std::size_t smallBacklog = std::size_t{1} << 18U;
    m_reportedAt = Clock::now();
    const bool withSnapshot =
        (isAwaited && isPaused()) || (m_reportedAt >= m_nextSnapshot && m_peer->unsent() < smallBacklog);
    m_debugger->report(withSnapshot);
    const Clock::duration cost = Clock::now() - m_reportedAt;
    if (withSnapshot && cost > std::chrono::microseconds(500))
        m_nextSnapshot = m_reportedAt + std::min<Clock::duration>(cost * 10, std::chrono::seconds(1));
}

} // namespace cuewire::live
