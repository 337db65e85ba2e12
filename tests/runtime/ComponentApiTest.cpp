#include "support/Playing.h"
#include "support/TestRunner.h"

#include "cuewire/components/BuiltIns.h"
#include "cuewire/project/Usages.h"

#include <QTest>

namespace cuewire::test {
namespace {

struct Turret {
    int ammo = 3;
    std::string mode = "calm";
    std::string atCreation;
    EventField<std::int64_t> reload;
    EventField<> empty;
    Output<int> fired;
    Host host;

    void load(std::int64_t rounds) { ammo += static_cast<int>(rounds); }
    void fire()
    {
        fired(--ammo);
        if (ammo == 0)
            empty.raise();
    }

    void create() const
    {
        if (atCreation == "hide")
            host.world().setActive(host.object(), false);
        else if (atCreation == "show")
            host.world().setActive(host.object(), true);
        else if (atCreation == "destroy")
            host.world().destroy(host.object());
        else if (atCreation == "throw")
            throw std::runtime_error("jammed");
        host.world().service<std::string>() += "create ";
    }

    void start() const { host.world().service<std::string>() += "start "; }
};

const Registry& withTurret()
{
    static const Registry registry = [] {
        Registry made = builtInComponents();
        made.add<Turret>("Turret")
            .property<&Turret::ammo>("ammo")
            .property<&Turret::mode>("mode", {.choices = {"calm", "alert"}})
            .property<&Turret::atCreation>("atCreation")
            .hears<&Turret::reload, &Turret::load>("reload", "load")
            .raises<&Turret::empty>("empty")
            .method<&Turret::fire>("fire")
            .output<&Turret::fired>("fired")
            .host<&Turret::host>()
            .onCreate<&Turret::create>()
            .onStart<&Turret::start>();
        return made;
    }();
    return registry;
}

std::string turretWith(const std::string& properties)
{
    return component("turret", "Turret", "'properties': {" + properties + "}");
}

Turret& turretIn(Playing& run, std::string_view objectId = "a")
{
    return *run.world().component<Turret>(run.world().find(objectId));
}

} // namespace

class ComponentApiTest : public QObject {
    Q_OBJECT

private slots:
    void anEventFieldFollowsEnableAndDisable()
    {
        Playing run(object("a",
                           hears("hit", says("before")) + hears("ping", calls("off", "turret", "setEnabled", "false")) +
                               hears("pong", calls("on", "turret", "setEnabled", "true")),
                           {}, turretWith("'reload': 'hit'")) +
                        object("b", hears("hit", says("after"))),
                    {}, withTurret());
        QCOMPARE(run.raise("hit", 2), "before turret(2) after");
        run.raise("ping");
        QCOMPARE(run.raise("hit", 2), "before after");
        run.raise("pong");
        QCOMPARE(run.raise("hit", 1, {.to = run.world().find("a")}), "before turret(1)");
        QCOMPARE(turretIn(run).ammo, 6);
        run.world().setActive(run.world().find("a"), false);
        QCOMPARE(run.raise("hit", 2), "after");
    }

    void eventFieldsAreListedAndChecked()
    {
        const Project sound =
            projectOf(filesWith(object("a", {}, {}, turretWith("'reload': 'hit', 'empty': 'ping'"))), withTurret());
        QVERIFY(sound.problems().empty());
        QCOMPARE(usagesOf(sound, "hit").at(0).role, Use::Role::Hears);
        QCOMPARE(usagesOf(sound, "hit").at(0).address().entry, "turret");
        QCOMPARE(usagesOf(sound, "ping").at(0).role, Use::Role::Raises);
        QCOMPARE(Playing(object("a", {}, {}, turretWith("'reload': 'word', 'empty': 'hit'")), {}, withTurret()).words(),
                 "!type-mismatch !type-mismatch");
        QCOMPARE(Playing(object("a", {}, {}, turretWith("'reload': 'gone'")), {}, withTurret()).words(),
                 "!missing-event");
    }

    void outputsAndEventFieldsRaiseFromTheirObject()
    {
        Playing run(object("a", hears("boom", says("dry", "{'from': 'sender'}")), {},
                           component("turret", "Turret",
                                     "'properties': {'ammo': 2, 'empty': 'boom'}, 'outputs': {'fired': [" +
                                         says("left", payload) + "]}")),
                    {}, withTurret());
        turretIn(run).fire();
        turretIn(run).fire();
        QCOMPARE(run.words(), "left(1) left(0) dry(a)");
    }

    void settersKeepToTheirLimits()
    {
        for (const bool tracing : {true, false}) {
            Playing run(object("a",
                               hears("word", calls("mode", "turret", "setMode", payload)) +
                                   hears("hit", calls("ammo", "turret", "setAmmo", payload)),
                               {}, turretWith("")),
                        {}, withTurret(), tracing);
            run.raise("word", "alert");
            QCOMPARE(run.raise("word", "asleep"), "!invalid-value");
            QVERIFY(run.raise("hit", 5'000'000'000).endsWith("!overflow"));
            QCOMPARE(turretIn(run).mode, "alert");
            QCOMPARE(turretIn(run).ammo, 3);
        }
    }

    void aValueTooLargeForItsMemberCostsOnlyItself()
    {
        const Files nest{
            {"Nest.prefab.json", withObjects("nest", object("top", hears("ping", says("heard")), {}, turretWith("")),
                                             "'parameters': {'ammo': [{'entry': 'turret', 'property': 'ammo'}]}")}};
        Playing run(object("a", {}, {}, turretWith("'ammo': 5000000000, 'mode': 'alert'")), nest, withTurret());
        QCOMPARE(run.words(), "!overflow");
        QCOMPARE(turretIn(run).mode, "alert");
        run.world().spawn("nest", {}, Struct{{{"ammo", 5'000'000'000}}});
        QCOMPARE(run.raise("ping"), "!overflow heard");
        QCOMPARE(turretIn(run, "top").ammo, 3);
    }

    void aComponentCanUseTheWorldAsItIsCreated_data()
    {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("hooks");
        QTest::addColumn<QString>("heard");
        QTest::newRow("hide") << "hide"
                              << "create "
                              << "";
        QTest::newRow("show") << "show"
                              << "create start "
                              << "heard";
        QTest::newRow("destroy") << "destroy"
                                 << "create "
                                 << "";
        QTest::newRow("throw") << "throw"
                               << "start "
                               << "!exception heard";
    }

    void aComponentCanUseTheWorldAsItIsCreated()
    {
        QFETCH(QString, action);
        QFETCH(QString, hooks);
        QFETCH(QString, heard);
        Playing run(object("a", hears("ping", says("heard")), action == "show" ? "'active': false" : "",
                           turretWith("'atCreation': '" + action.toStdString() + "'")),
                    {}, withTurret());
        QCOMPARE(run.raise("ping"), heard);
        QCOMPARE(QString::fromStdString(run.world().service<std::string>()), hooks);
    }

    void aNameIsRegisteredOnce()
    {
        Registry registry;
        registry.add<Turret>("Turret");
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, registry.add<Turret>("Turret"));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument,
                                 registry.add<Turret>("Other").method<&Turret::fire>("setEnabled"));
    }
};

CUEWIRE_TEST(ComponentApiTest)

} // namespace cuewire::test

#include "ComponentApiTest.moc"
