#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"
#include "fuzz/targets/Watched.h"
#include "support/Playing.h"
#include "support/WithLua.h"

#include "cuewire/debug/Debugger.h"
#include "cuewire/link/Protocol.h"
#include "cuewire/link/ReportCheck.h"
#include "cuewire/report/Causes.h"

#include <fmt/format.h>

namespace cuewire::test {
namespace {

/// What an editor does with a game's reports.
class EditorSide {
public:
    void show(Report report)
    {
        m_check.pass(report);
        if (report.census) {
            m_log = {};
            m_tally = {};
            m_log.join(*report.census);
            m_tally.join(*report.census);
        }
        m_tally.add(report.trace);
        m_log.add(report.trace);
        m_history.mark(report.trace, m_log.legend());
        for (const Snapshot& snapshot : report.snapshots) {
            snapshot.variable("health");
            snapshot.property({"main", "counter"}, "value");
            m_history.add(snapshot);
        }
        m_log.asJsonLines();
        for (Seq seq = m_log.first(); seq < m_log.end(); seq += 1 + (seq - m_log.first()) / 16)
            causesOf(m_log, seq);
    }

private:
    live::ReportCheck m_check;
    TraceLog m_log;
    Tally m_tally;
    History m_history;
};

/// What a game does with an editor's requests.
class GameSide {
public:
    explicit GameSide(const Assets& assets)
        : m_watched(assets),
          m_debugger(m_watched.world(), m_news, {.post = [](const Report&) {}, .await = [](auto&) { return false; }})
    {
    }

    void serve(Request request)
    {
        queueRequest(m_debugger.pending(), std::move(request));
        m_watched.ifCalm([&] {
            m_debugger.serve();
            m_debugger.report();
        });
    }

private:
    Watched m_watched;
    Report m_news;
    Debugger m_debugger;
};

/// Each file of the input is one message.
void fuzzLink(std::string_view input)
{
    live::ReceiverMemory memory;
    EditorSide editor;
    std::optional<GameSide> game;
    try {
        for (const auto& file : unbundled(input)) {
            live::Message message = live::decodeMessage(file.second, memory);
            if (auto* report = std::get_if<Report>(&message))
                editor.show(std::move(*report));
            else if (const auto* welcome = std::get_if<live::Welcome>(&message))
                game.emplace(welcome->assets);
            else if (auto* request = std::get_if<Request>(&message); request && game)
                game->serve(std::move(*request));
        }
    } catch (const live::Broken&) {
        // The link ends, as it should.
    }
}

struct Conversation {
    void say(const live::Message& message)
    {
        live::encodeMessage(message, memory, messages[fmt::format("{:02}", messages.size())]);
    }

    live::SenderMemory memory;
    Files messages;
};

std::vector<Request> requestsFor(const Assets& assets)
{
    std::vector<Request> requests{KeyInput{"Space"}, PointerInput{}, Control::StepFrame};
    for (const AssetPtr& event : assets.ofKind({Kind::Event}))
        requests.emplace_back(RaiseRequest{event->id(), payloadOf(event->root)->type() == Type::None ? Data() : 1});
    for (const AssetPtr& variable : assets.ofKind({Kind::Variable}))
        requests.emplace_back(SetRequest{variable->id(), 2});
    for (const AssetPtr& scene : assets.ofKind({Kind::Scene})) {
        forEachEntry(scene->root, [&](const Entry& entry) {
            if (entry.kind == Kind::Link && requests.size() < 8)
                requests.insert(requests.end(),
                                {LinkQuestion{{scene->id(), entry.id}}, Breakpoints{{{scene->id(), entry.id}, {}}}});
        });
    }
    requests.emplace_back(RewireRequest{assets});
    return requests;
}

std::string gamesWordsOn(const Assets& assets)
{
    Conversation game;
    Report news;
    World world(assets, withLua(),
                {.onTrace = [&](TraceBatch& batch) { appendBatch(news.trace, batch); }, .tracing = true});
    game.memory.world = &world;
    Debugger debugger(
        world, news,
        {.post = [&](Report report) { game.say(std::move(report)); }, .await = [](auto&) { return false; }});
    world.flushTrace();
    news.trace = {};
    news.census = world.inspector().census();
    failureOf([&] { world.loadScene(); });
    debugger.report();
    for (Request& request : requestsFor(assets))
        queueRequest(debugger.pending(), std::move(request));
    debugger.serve();
    debugger.report();
    game.say(live::Farewell{"Done"});
    return bundled(game.messages);
}

std::string editorsWordsOn(const Assets& assets)
{
    Conversation editor;
    editor.say(live::manifestOf(assets));
    editor.say(live::Welcome{assets, {}});
    for (const Request& request : requestsFor(assets))
        editor.say(request);
    return bundled(editor.messages);
}

std::vector<std::string> linkSeeds()
{
    std::vector<std::string> seeds;
    for (const Files& files : projectsInRepository()) {
        const Project project = projectOfBytes(files, withLua());
        if (bundled(files).size() < 25'000 && !hasErrors(project.problems()))
            seeds.insert(seeds.end(), {gamesWordsOn(project.assets()), editorsWordsOn(project.assets())});
    }
    // Those of the projects that run away.
    std::erase_if(seeds, [](const std::string& seed) { return seed.size() > 30'000; });
    return seeds;
}

const bool addedLink = addFuzzTarget("link", {fuzzLink, linkSeeds, formatWords});

} // namespace
} // namespace cuewire::test
