// Qt 6.4's moc cannot read the standard <concepts>, which this would lead it to first.
#ifndef Q_MOC_RUN
#include "Handles.h"
#endif
#include "support/MemoryProject.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

namespace events = studio::odd::events;
using studio::odd::DamagePayload;

template <class T, class Given>
constexpr bool raises = requires(EventHandle<T> event, Given given) { event.raise(given); };
template <class T, class Taken>
constexpr bool takesFunction =
    requires(EventHandle<T> event, void (*function)(Taken)) { event.registerListener(function); };
template <class T, class Taken>
constexpr bool takesCallable =
    requires(EventHandle<T> event, std::function<void(Taken)> callable) { event.registerListenerOnce(callable); };
template <class Taken>
struct Hearer {
    void hear(Taken) {}
};
template <class T, class Taken>
constexpr bool takesMethod = requires(EventHandle<T> event, Hearer<Taken> hearer) {
    event.template registerListener<&Hearer<Taken>::hear>(hearer);
};
template <class T, class Taken>
constexpr int waysToHear = int{takesFunction<T, Taken>} + int{takesCallable<T, Taken>} + int{takesMethod<T, Taken>};
template <class T, class Given>
constexpr bool sets = requires(VariableHandle<T> variable, Given given) { variable.set(given); };

// Code for one type does not compile for another, even where C++ would convert.
static_assert(raises<std::int64_t, int> && !raises<std::int64_t, double> && !raises<std::int64_t, bool>);
static_assert(raises<double, float> && !raises<double, int> && !raises<bool, int>);
static_assert(raises<std::string, const char*> && !raises<std::string, int> && !raises<bool, const char*>);
static_assert(raises<DamagePayload, DamagePayload> && !raises<DamagePayload, Struct>);
static_assert(waysToHear<std::int64_t, int> == 3 && waysToHear<double, const double&> == 3);
static_assert(waysToHear<double, int> == 0 && waysToHear<std::int64_t, double> == 0);
static_assert(waysToHear<bool, int> == 0 && waysToHear<std::int64_t, bool> == 0);
static_assert(waysToHear<DamagePayload, const DamagePayload&> == 3 && waysToHear<DamagePayload, Struct> == 0);
static_assert(sets<std::int64_t, int> && !sets<double, int>);
// A handle is the world's own, and nothing more.
static_assert(std::derived_from<EventHandle<double>, FloatGameEvent>);
static_assert(sizeof(EventHandle<DamagePayload>) == sizeof(StructGameEvent));

struct Armour {
    std::int64_t absorbed = 0;
    void absorb(const DamagePayload& damage) { absorbed += damage.amount; }
};
struct Knight : Armour {};

} // namespace

/// Uses the header that the build generates from the project beside this file.
class HandleTest : public QObject {
    Q_OBJECT

    const Project m_project{builtIns().catalog(), FolderSource(CUEWIRE_SOURCE_DIR "/tests/handles/project")};

    static Project damageWith(const std::string& fields)
    {
        return projectOf({{"Renamed.event.json",
                           "{'format': 1, 'id': 'damage', 'type': 'StructGameEvent', 'fields': [" + fields + "]}"}});
    }

private Q_SLOTS:
    void sharesItsEventWithTheWorld()
    {
        World world(m_project.assets(), builtIns());
        std::vector<std::int64_t> heard;
        events::playerHurt(world).registerListener([&](int damage) { heard.push_back(damage); });
        events::playerHurt(world).registerListenerOnce([&](auto damage) { heard.push_back(damage * 10); });
        events::playerHurt(world).registerListener([&] { heard.push_back(0); });
        world.event<std::int64_t>("PlayerHurt").raise(1);
        events::playerHurt(world).post(3);
        events::playerHurt(world).raise(2);
        world.step();
        QCOMPARE(heard, (std::vector<std::int64_t>{1, 10, 0, 2, 0, 3, 0}));
    }

    void setsAVariable()
    {
        World world(m_project.assets(), builtIns());
        const auto health = studio::odd::variables::health(world);
        std::vector<std::int64_t> heard;
        health.registerListener([&](std::int64_t value) { heard.push_back(value); }, {.sync = true});
        health.set(health.value() - 30);
        QCOMPARE(heard, (std::vector<std::int64_t>{100, 70}));
        QCOMPARE(world.valueOf("Health"), Value(std::int64_t{70}));
    }

    void givesEachOddNameItsOwnEvent()
    {
        World world(m_project.assets(), builtIns());
        QCOMPARE(events::delete_(world).name(), "delete");
        QCOMPARE(events::errno_(world).name(), "errno");
        QCOMPARE(events::_3LivesLeft(world).name(), "3 lives left");
        QCOMPARE(events::caféöffnet(world).name(), "Café öffnet");
        static_assert(std::same_as<decltype(events::hit_enemies(world)), EventHandle<ObjectRef>>);
        static_assert(std::same_as<decltype(events::hit_player(world)), EventHandle<Vector2>>);
    }

    void carriesAStructBothWays()
    {
        World world(m_project.assets(), builtIns());
        std::vector<std::string> untyped;
        std::vector<std::string> typed;
        world.event<Struct>("Damage").registerListener(
            [&](const Struct& damage) { untyped.push_back(toText(*damage.find("Damage Type"))); });
        const auto damage = events::damage(world);
        damage.registerListener([&](const DamagePayload& heard) {
            typed.push_back(heard.damageType + std::to_string(heard.amount) + (heard.class_ ? "!" : ""));
        });

        damage.queue({.amount = 3, .damageType = "slow"});
        damage.raise({.amount = 1, .damageType = "fire", .class_ = true});
        world.raise("Damage", Struct{{{"class", false}, {"Damage Type", "ice"}, {"amount", std::int64_t{2}}}});
        world.step();
        QCOMPARE(untyped, (std::vector<std::string>{"fire", "ice", "slow"}));
        QCOMPARE(typed, (std::vector<std::string>{"fire1!", "ice2", "slow3"}));
    }

    void runsTheGuidesSnippet()
    {
        namespace game = studio::odd;
        World world(m_project.assets(), builtIns());

        const auto damage = game::events::damage(world);
        const auto health = game::variables::health(world);
        damage.registerListener([=](const game::DamagePayload& hit) { health.set(health.value() - hit.amount); });
        damage.raise({.amount = 7, .damageType = "fire"});

        QCOMPARE(health.value(), 93);
    }

    void knowsAMethodThatTakesAStruct()
    {
        World world(m_project.assets(), builtIns());
        const auto damage = events::damage(world);
        Knight knight;
        Armour& armour = knight;
        damage.registerListener<&Armour::absorb>(knight);
        damage.registerListener<&Armour::absorb>(armour);
        damage.raise({.amount = 4});
        QVERIFY(damage.hasListener<&Armour::absorb>(knight));
        damage.unregisterListener<&Armour::absorb>(knight);
        damage.raise({.amount = 5});
        QCOMPARE(knight.absorbed, 4);
    }

    void keepsOddFieldsApart()
    {
        World world(m_project.assets(), builtIns());
        Struct heard{{{"stale", true}}};
        for (const char* name : {"Odd", "Empty"})
            world.event<Struct>(name).registerListener([&](const Struct& payload) { heard = payload; });
        events::empty(world).raise({});
        QVERIFY(heard.fields.empty());
        events::odd(world).raise({.体力 = 2.5});
        QCOMPARE(*heard.find("体力"), Value(2.5));
        QCOMPARE(*heard.find("\"); */ \\\n"), Value(Vector3{}));
        QVERIFY_THROWS_EXCEPTION(Failure, events::odd(world).raise({.体力 = Value()}));
    }

    void meetsFilesEditedSinceTheBuild()
    {
        const std::string others = "{'name': 'Damage Type', 'type': 'string'}, {'name': 'class', 'type': 'bool'}";
        World renamed(damageWith("{'name': 'amount', 'type': 'int'}, " + others).assets(), builtIns());
        QCOMPARE(events::damage(renamed).name(), "Renamed");
        QVERIFY_THROWS_EXCEPTION(Failure, events::playerHurt(renamed));
        World retyped(damageWith("{'name': 'amount', 'type': 'float'}, " + others).assets(), builtIns());
        QVERIFY_THROWS_EXCEPTION(Failure, events::damage(retyped));
    }
};

CUEWIRE_TEST(HandleTest)

} // namespace cuewire::test

#include "HandleTest.moc"
