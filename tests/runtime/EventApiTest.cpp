#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

#include <thread>

namespace cuewire::test {
namespace {

struct Explosion {
    int radius = 0;
    std::string cause;
};

struct Scoreboard {
    std::int64_t total = 0;
    void add(std::int64_t points) { total += points; }
    void bonus() { total += 100; }
};

int freeFunctionCalls = 0;
void freeFunction()
{
    ++freeFunctionCalls;
}

template <class Handle, class... Given>
concept CanRaise = requires(Handle event, Given... given) { event.raise(given...); };
template <class Handle, class Given>
concept CanQueue = requires(Handle event, Given given) {
    event.queue(given);
    event.post(given);
};
template <class Handle, class Function>
concept CanHear = requires(Handle event, Function function) { event.registerListener(function); };

static_assert(CanRaise<GameEvent> && !CanRaise<GameEvent, int>);
static_assert(CanRaise<IntGameEvent, int> && !CanRaise<IntGameEvent> && !CanRaise<IntGameEvent, double>);
static_assert(!CanRaise<IntGameEvent, bool> && !CanRaise<IntGameEvent, const char*>);
static_assert(CanRaise<FloatGameEvent, int> && !CanRaise<FloatGameEvent, bool>);
static_assert(CanRaise<BoolGameEvent, bool> && !CanRaise<BoolGameEvent, int> && !CanRaise<BoolGameEvent, const char*>);
static_assert(CanRaise<StringGameEvent, const char*> && !CanRaise<StringGameEvent, int>);
static_assert(!CanRaise<Vector2GameEvent, Vector3> && !CanRaise<AnyGameEvent, Explosion>);
static_assert(CanRaise<Event<Explosion>, Explosion> && !CanRaise<Event<Explosion>, Scoreboard>);
static_assert(CanQueue<IntGameEvent, int> && !CanQueue<IntGameEvent, double>);
static_assert(CanHear<IntGameEvent, void (*)(std::int64_t)> && CanHear<IntGameEvent, void (*)()>);
static_assert(!CanHear<IntGameEvent, void (*)(std::string)> && !CanHear<GameEvent, void (*)(int)>);

} // namespace

class EventApiTest : public QObject {
    Q_OBJECT

private slots:
    void handlesAreCheckedAgainstTheAsset()
    {
        Playing run("");
        QCOMPARE(run.world().event<std::int64_t>("Hit").name(), "Hit");
        QCOMPARE(failureOf([&] { run.world().event<double>("hit"); }), "type-mismatch");
        QCOMPARE(failureOf([&] { run.world().event("Hti"); }), "missing-event");
        QCOMPARE(failureOf([&] { run.world().variable<bool>("health"); }), "type-mismatch");
    }

    void codeAndLinksHearEachOther()
    {
        Playing run(
            object("a", hears("ping", raises("send", "word", "'args': ['up']")) + hears("hit", says("got", payload))));
        const IntGameEvent hit = run.world().event<std::int64_t>("hit");
        run.world().event<std::string>("word").registerListener(
            [&](const std::string& text) { hit.raise(text.size()); }, {.name = "code"});
        QCOMPARE(run.raise("ping"), "send(up) code(up) got(2)");
    }

    void wholeNumbersNeverWrap()
    {
        Playing run(object("a", hears("hit", says("got", payload))));
        const IntGameEvent wide = run.world().event<std::int64_t>("hit");
        QCOMPARE(failureOf([&] { wide.raise(UINT64_MAX); }), "overflow");
        QCOMPARE(failureOf([&] { wide.queue(UINT64_MAX); }), "overflow");
        QCOMPARE(failureOf([&] { run.world().variable<std::int64_t>("health").set(UINT64_MAX); }), "overflow");
        const auto narrow = run.world().event<int>("hit");
        QCOMPARE(failureOf([&] { narrow.raise(INT64_MAX); }), "overflow");
        narrow.registerListener([](int) {}, {.name = "code"});
        QCOMPARE(run.raise("hit", 5'000'000'000), "got(5000000000) code(5000000000) !overflow");
    }

    void registeringTwiceIsRegisteringOnce()
    {
        Playing run("", {}, builtIns(), false);
        const IntGameEvent hit = run.world().event<std::int64_t>("hit");
        Scoreboard one;
        Scoreboard two;
        freeFunctionCalls = 0;
        for (int twice = 0; twice < 2; ++twice) {
            hit.registerListener<&Scoreboard::add>(one);
            hit.registerListener<&Scoreboard::bonus>(one);
            hit.registerListener<&Scoreboard::add>(two);
            hit.registerListener<freeFunction>();
        }
        hit.raise(1);
        hit.unregisterListener<&Scoreboard::add>(one);
        hit.unregisterListener<freeFunction>();
        hit.raise(2);
        QCOMPARE(one.total, 201);
        QCOMPARE(two.total, 3);
        QCOMPARE(freeFunctionCalls, 1);
        QVERIFY(!hit.hasListener<&Scoreboard::add>(one));
        QVERIFY(hit.hasListener<&Scoreboard::add>(two));
    }

    void oneMethodCanListenOnSeveralObjects()
    {
        Playing run(object("a") + object("b"));
        const IntGameEvent hit = run.world().event<std::int64_t>("hit");
        const ObjectRef a = run.world().find("a");
        Scoreboard board;
        for (const ObjectRef on : {a, run.world().find("b"), a, ObjectRef()})
            hit.registerListener<&Scoreboard::add>(board, {.on = on});
        hit.raise(1, {.to = a});
        hit.raise(10, {.toPath = "/*"});
        hit.raise(100);
        QCOMPARE(board.total, 121);
        hit.unregisterListener<&Scoreboard::add>(board);
        hit.raise(1, {.toPath = "/*"});
        QVERIFY(!hit.hasListener<&Scoreboard::add>(board));
        QCOMPARE(board.total, 121);
    }

    void onceIsGoneBeforeItsCall()
    {
        Playing run("");
        const GameEvent ping = run.world().event("ping");
        const Connection once = ping.registerListenerOnce([&] { ping.raise(); }, {.name = "once"});
        QCOMPARE(run.raise("ping"), "once");
        QVERIFY(!once.isConnected());
        QVERIFY(!ping.hasListeners());
    }

    void listenersComeAndGoDuringADelivery()
    {
        Playing run("", {}, builtIns(), false);
        const GameEvent ping = run.world().event("ping");
        std::string order;
        Connection first;
        Connection second;
        first = ping.registerListener([&, own = std::string(40, 'a')] {
            first.disconnect();
            ping.unregisterListener(second);
            ping.registerListener([&] { order += 'd'; }, {.priority = 1});
            order += own.back();
        });
        second = ping.registerListener([&] { order += 'b'; });
        ping.registerListener([&] { order += 'c'; });
        ping.raise();
        ping.raise();
        QCOMPARE(order, "acdc");
    }

    void connectionsEndWithTheirScopeAndOutliveTheWorld()
    {
        ScopedConnection outer;
        {
            Playing run("");
            const GameEvent ping = run.world().event("ping");
            Connection stale;
            {
                const ScopedConnection inner = ping.registerListener([] {}, {.name = "inner"});
                stale = static_cast<const Connection&>(inner);
                outer = ping.registerListener([] {}, {.name = "replaced"});
                outer = ping.registerListener([] {}, {.name = "outer"});
                QCOMPARE(run.raise("ping"), "inner outer");
            }
            ping.registerListener([] {}, {.name = "new"});
            stale.disconnect();
            QCOMPARE(run.raise("ping"), "outer new");
        }
        QVERIFY(!outer.isConnected());
    }

    void removeAllTakesListenersAndQueuedRaises()
    {
        Playing run(object("a", hears("ping", says("link")) + hears("pong", says("other"))));
        const GameEvent ping = run.world().event("ping");
        ping.registerListener([] {}, {.name = "old"});
        ping.queue();
        run.world().event("pong").queue();
        ping.removeAll();
        QVERIFY(!ping.hasListeners());
        ping.registerListener([] {}, {.name = "new"});
        QCOMPARE(run.step(), "other@1");
        QCOMPARE(run.raise("ping"), "new@1");
    }

    void aHandlerThatThrowsIsRecorded()
    {
        for (const bool tracing : {true, false}) {
            Playing run(object("a", hears("ping", calls("add", "a-count", "add", "1"))), {}, builtIns(), tracing);
            run.world().event("ping").registerListener([] { throw std::runtime_error("no ammo"); },
                                                       {.priority = 1, .name = "gun"});
            QCOMPARE(run.raise("ping"), tracing ? "gun !exception add(1)" : "!exception");
            QCOMPARE(run.lastError(), "gun, on Ping: no ammo");
            QCOMPARE(run.count("a"), 1);
        }
    }

    void aStructIsAnEventByItsType()
    {
        Playing run(object("a", hears("*", says("all"))));
        const auto explosion = run.world().event<Explosion>();
        std::string heard;
        explosion.registerListener([&](const Explosion& each) {
            if (each.radius == 2)
                run.world().event<Explosion>().raise({1, "chain "});
            heard += each.cause;
        });
        explosion.registerListener([&](const Explosion& each) { heard += "on a: " + each.cause; },
                                   {.on = run.world().find("a")});
        explosion.queue({1, "queued"});
        explosion.raise({2, "first "});
        explosion.raise({1, "near "}, {.to = run.world().find("a")});
        QVERIFY(!run.step().contains("all"));
        QCOMPARE(heard, "first chain on a: near queued");
    }

    void variablesAreTyped()
    {
        Playing run(object("a", hears("health", says("link", payload))));
        const auto health = run.world().variable<int>("Health");
        health.registerListener([](int) {}, {.name = "code"});
        health.set(3);
        health.set(3);
        QCOMPARE(health.value(), 3);
        QCOMPARE(run.words(), "link(3) code(3)");
    }

    void threadsPostToTheQueue()
    {
        constexpr std::size_t each = 2000;
        Playing run("", {}, builtIns(), false);
        const auto hit = run.world().event<std::size_t>("hit");
        std::array<std::vector<std::size_t>, 3> heard;
        hit.registerListener([&](std::size_t value) { heard.at(value / each).push_back(value); });
        {
            std::vector<std::jthread> threads;
            threads.reserve(heard.size());
            for (std::size_t thread = 0; thread < heard.size(); ++thread)
                threads.emplace_back([=] {
                    for (std::size_t i = 0; i < each; ++i)
                        hit.post(thread * each + i);
                });
            run.step(50);
        }
        run.step();
        for (const auto& values : heard) {
            QCOMPARE(values.size(), each);
            QVERIFY(std::ranges::is_sorted(values));
        }
    }
};

CUEWIRE_TEST(EventApiTest)

} // namespace cuewire::test

#include "EventApiTest.moc"
