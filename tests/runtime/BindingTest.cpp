#include "support/Playing.h"
#include "support/TestRunner.h"

#include "cuewire/components/BuiltIns.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// As an engine's own class often is: it can be neither made from nothing nor copied.
struct Actor {
    explicit Actor(int health) : health(health) {}
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;

    int health;
    int armour = 1;
    int frames = 0;
    int starts = 0;
    Output<int> hurtTo;

    void hurt() { hurtTo(--health); }
    void start() { ++starts; }
    void update(double /*seconds*/) { ++frames; }
};

struct Lamp {
    int flashes = 0;
    void flash() { ++flashes; }
};

const Registry& withActor()
{
    static const Registry registry = [] {
        Registry made = builtInComponents();
        made.add<Actor>("Actor")
            .property<&Actor::health>("health")
            .property<&Actor::armour>("armour")
            .method<&Actor::hurt>("hurt")
            .output<&Actor::hurtTo>("hurtTo")
            .onStart<&Actor::start>()
            .onUpdate<&Actor::update>();
        made.add<Lamp>("Lamp").method<&Lamp::flash>("flash");
        return made;
    }();
    return registry;
}

std::string actorScene(int armour = 5)
{
    return object("a", hears("ping", calls("hurt", "actor", "hurt")) + hears("pong", calls("flash", "lamp", "flash")),
                  {},
                  component("actor", "Actor",
                            fmt::format("'properties': {{'armour': {}}}, 'outputs': {{'hurtTo': [{}]}}", armour,
                                        says("left", payload))) +
                      component("lamp", "Lamp"));
}

Assets actorAssets(int armour = 5)
{
    return projectOf(filesWith(actorScene(armour)), withActor()).assets();
}

} // namespace

class BindingTest : public QObject {
    Q_OBJECT

private slots:
    void theGamesObjectIsTheComponent()
    {
        Playing run(actorScene(), {}, withActor());
        QCOMPARE(run.raise("ping"), "hurt !exception");
        Actor actor(10);
        const BoundObject bound = run.world().bind("a", actor);
        QCOMPARE(actor.armour, 5);
        QCOMPARE(run.raise("ping"), "hurt left(9)");
        run.step(2);
        QCOMPARE(actor.starts, 1);
        QCOMPARE(actor.frames, 2);
        QCOMPARE(run.world().component<Actor>(run.world().find("a")), &actor);
    }

    void bindingByIdComesBeforeLoadingAndOutlastsRestartsAndRewiring()
    {
        World world(actorAssets(), withActor(), {.onTrace = [](TraceBatch&) {}});
        Actor actor(10);
        const BoundObject bound = world.bind("a", actor);
        world.loadScene();
        world.raise("ping");
        world.restart();
        world.step();
        world.raise("ping");
        world.rewire(actorAssets(7));
        world.raise("ping");
        QCOMPARE(actor.health, 7);
        QCOMPARE(actor.armour, 7);
        QCOMPARE(actor.starts, 2);
        QCOMPARE(world.errorCount(), 0);
    }

    void aPlannedCallFollowsBindingAndUnbinding()
    {
        Playing run(actorScene(), {}, withActor(), false);
        World& world = run.world();
        world.raise("pong");
        Lamp lamp;
        BoundObject bound = world.bind(world.find("a"), lamp);
        world.raise("pong");
        QCOMPARE(lamp.flashes, 1);
        world.event("pong").registerListener([&] { bound.unbind(); }, {.priority = 1});
        world.raise("pong");
        QCOMPARE(run.raise("pong"), "!exception");
        QCOMPARE(lamp.flashes, 1);
    }

    void eitherSideMayGoFirst()
    {
        Actor actor(10);
        BoundObject bound;
        {
            Playing run(actorScene(), {}, withActor());
            {
                Actor early(1);
                const BoundObject brief = run.world().bind("a", early);
            }
            run.step();
            bound = run.world().bind("a", actor);
            QVERIFY(actor.hurtTo.isWired());
        }
        QVERIFY(!actor.hurtTo.isWired());
        actor.hurt();
    }

    void whatCannotBeBoundIsRefused()
    {
        Playing run(actorScene() + object("b"), {}, withActor());
        World& world = run.world();
        Lamp lamp;
        Lamp other;
        int number = 0;
        QCOMPARE(failureOf([&] { static_cast<void>(world.bind("nobody", lamp)); }), "missing-target");
        QCOMPARE(failureOf([&] { static_cast<void>(world.bind("b", lamp)); }), "missing-target");
        QCOMPARE(failureOf([&] { static_cast<void>(world.bind("a", number)); }), "missing-target");
        const BoundObject bound = world.bind("a", lamp);
        QCOMPARE(failureOf([&] { static_cast<void>(world.bind("a", other)); }), "missing-target");
    }
};

CUEWIRE_TEST(BindingTest)

} // namespace cuewire::test

#include "BindingTest.moc"
