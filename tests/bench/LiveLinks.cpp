#include "Game.h"
#include "Measure.h"

#include "cuewire/link/EditorEnd.h"
#include "cuewire/link/LiveLink.h"

#include <QTemporaryDir>

#include <atomic>
#include <thread>

namespace cuewire::bench {
namespace {

using namespace test;

enum class Linkage : std::uint8_t { None, Idle, Attached };

/// Takes the game's reports on a thread of its own, so that only the game's side is timed.
void actAsEditor(const live::Doorway& doorway, const Assets& assets, std::atomic<std::uint32_t>& frameSeen,
                 const std::stop_token& stop)
{
    std::optional<live::EditorEnd> editor;
    while (!stop.stop_requested()) {
        if (auto socket = editor ? std::nullopt : doorway.accept())
            editor.emplace(std::move(*socket), live::Welcome{assets, {}});
        if (!editor)
            continue;
        editor->poll();
        frameSeen = editor->isOpen() ? editor->takeReport().state.frame : UINT32_MAX;
        frameSeen.notify_one();
    }
}

/// Each frame raises one event, which so many objects hear.
class LinkedGame {
public:
    LinkedGame(int count, Linkage linkage)
        : m_world(start(units(count), unitFiles(hears("hit", calls("add", "top-gauge", "add", payload))))),
          m_hit(m_world->event<std::int64_t>("hit")), m_linkage(linkage)
    {
        // No real editor is found there.
        qputenv("XDG_RUNTIME_DIR", m_place.path().toUtf8());
        qunsetenv(live::nameVariable);
        if (linkage == Linkage::Attached) {
            m_doorway.emplace(std::move(*live::Doorway::open(live::linkNameFor(m_world->assets()))));
            m_editor = std::jthread([this, assets = m_world->assets()](const std::stop_token& stop) {
                actAsEditor(*m_doorway, assets, m_frameSeen, stop);
            });
        }
        if (linkage != Linkage::None)
            m_link.emplace(*m_world);
    }

    void frame()
    {
        m_hit.raise(1);
        m_link ? m_link->advance(m_world->stepSeconds()) : m_world->advance(m_world->stepSeconds());
        if (m_linkage != Linkage::Attached)
            return;
        if (!m_link->isAttached())
            throw std::runtime_error("The editor's end is not attached.");
        // At a game's pace the editor keeps up. Running ahead of it would skip snapshots, and flatter the link.
        m_frameSeen.wait(m_world->frame() - 1);
    }

private:
    QTemporaryDir m_place;
    std::shared_ptr<World> m_world;
    Event<std::int64_t> m_hit;
    Linkage m_linkage;
    std::optional<live::Doorway> m_doorway;
    std::atomic<std::uint32_t> m_frameSeen = 0;
    std::jthread m_editor;
    std::optional<LiveLink> m_link;
};

} // namespace

void addLiveLinks()
{
    for (const int count : {1, 100, 1000}) {
        const Work work{"frame, for the live link", count, 1};
        for (const auto& [side, linkage] :
             {std::pair(ourSide, Linkage::None), {"idle link", Linkage::Idle}, {"attached", Linkage::Attached}}) {
            measure(work.by(side), [count, how = linkage] {
                return [game = std::make_shared<LinkedGame>(count, how)] { game->frame(); };
            });
        }
    }
    constexpr int links = 10'000;
    measure({"compare files, on attaching", links}, [] {
        return [world = start(wiredObjects(links))] { benchmark::DoNotOptimize(live::manifestOf(world->assets())); };
    });
}

} // namespace cuewire::bench
