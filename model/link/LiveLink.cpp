#include "cuewire/link/LiveLink.h"

#include "cuewire/link/GameEnd.h"
#include "cuewire/runtime/World.h"

#include <cstdio>
#include <cstdlib>

namespace cuewire {

/// Looks for an editor whenever none is attached.
class LiveLink::Seeker {
public:
    using Clock = live::Peer::Clock;

    Seeker(World& world, LiveLinkOptions options) : m_world(world), m_options(std::move(options))
    {
        seek();
        if (end)
            end->awaitWelcome(m_options.patienceAtStart);
    }

    int advance(double seconds)
    {
        if (end && end->isBusy())
            throw Failure(code::exception, "A step cannot start from inside a listener, a component or a stop.");
        if (end && !end->isOpen()) {
            tell(end->failure());
            end->releaseKeys();
            end.reset();
        }
        if (!end && Clock::now() >= m_nextTry)
            seek();
        return end ? end->advance(seconds) : m_world.advance(seconds);
    }

    std::optional<live::GameEnd> end;

private:
    void seek()
    {
        m_nextTry = Clock::now() + std::chrono::milliseconds(250);
        // The editor that started this game comes first. Should that one go, any other may take over.
        const char* given = std::getenv(live::nameVariable);
        if (!given || *given == '\0' || !connect(given))
            connect(live::linkNameFor(m_world.assets()));
    }

    bool connect(std::string_view name)
    {
        auto socket = live::Socket::connect(name);
        if (!socket)
            tell(socket.error().reason);
        else if (*socket)
            end.emplace(m_world, std::move(**socket), m_options);
        return end.has_value();
    }

    void tell(const std::string& trouble)
    {
        if (trouble.empty() || std::exchange(m_told, trouble) == trouble)
            return;
        if (m_options.onTrouble)
            m_options.onTrouble(trouble);
        else
            std::fprintf(stderr, "cuewire: %s\n", trouble.c_str());
    }

    World& m_world;
    LiveLinkOptions m_options;
    Clock::time_point m_nextTry;
    std::string m_told;
};

LiveLink::LiveLink(World& world, LiveLinkOptions options)
    : m_seeker(std::make_unique<Seeker>(world, std::move(options)))
{
}

LiveLink::~LiveLink() = default;

int LiveLink::advance(double seconds)
{
    return m_seeker->advance(seconds);
}

bool LiveLink::isAttached() const
{
    return m_seeker->end && m_seeker->end->isAttached();
}

bool LiveLink::isPaused() const
{
    return isAttached() && m_seeker->end->isPaused();
}

} // namespace cuewire
