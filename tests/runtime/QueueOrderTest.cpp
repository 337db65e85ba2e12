#include "support/Playing.h"
#include "support/Property.h"
#include "support/TestRunner.h"

#include "cuewire/save/SavedGame.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// A game whose code queues, delays and cancels at random, also from inside its listeners.
class Queueing {
public:
    /// A raise that is given a Delay, even an empty one, is never kept in brief.
    Queueing(Dice dice, bool inFull)
        : m_dice(dice), m_inFull(inFull), m_run({}, {}, builtIns(), m_dice.oneIn(4)),
          m_hit(m_run.world().event<std::int64_t>("hit")), m_ping(m_run.world().event("ping"))
    {
        m_hit.registerListener([this](std::int64_t number) { hear(std::to_string(number)); });
        m_ping.registerListener([this] { hear("ping"); });
    }

    std::string play()
    {
        World& world = m_run.world();
        for (int frame = 0; frame < 6; ++frame) {
            for (int count = m_dice.below(8); count > 0; --count)
                act();
            if (m_dice.oneIn(8) && !restoreGame(world, saveGame(world)))
                return "not restored";
            world.step();
        }
        return m_heard;
    }

private:
    void hear(const std::string& what)
    {
        m_heard += fmt::format("{}@{} ", what, m_run.world().frame());
        if (m_dice.oneIn(3))
            act();
    }

    void act()
    {
        const int number = ++m_count;
        switch (m_dice.below(12)) {
        case 1:
        case 2: m_inFull ? m_ping.queue({}) : m_ping.queue(); break;
        case 3:
        case 4: m_hit.queue(number, {m_dice.below(3) / 60.0}); break;
        case 5: m_hit.queue(number, {}); break;
        case 6: m_dice.oneIn(2) ? m_hit.cancel() : m_ping.cancel(); break;
        case 7: m_run.world().setFrameBudget(m_dice.oneIn(2) ? 2 : 0); break;
        default: m_inFull ? m_hit.queue(number, {}) : m_hit.queue(number);
        }
    }

    Dice m_dice;
    bool m_inFull;
    Playing m_run;
    IntGameEvent m_hit;
    GameEvent m_ping;
    std::string m_heard;
    int m_count = 0;
};

} // namespace

class QueueOrderTest : public QObject {
    Q_OBJECT

private slots:
    void briefRaisesKeepTheirPlacesAmongTheOthers()
    {
        constexpr int cases = 600;
        int busyCases = 0;
        QVERIFY(holdsForRandomCases(cases, [&](Dice& dice) -> std::string {
            const std::string inFull = Queueing(dice, true).play();
            const std::string inBrief = Queueing(dice, false).play();
            busyCases += std::ranges::count(inFull, ' ') >= 8 ? 1 : 0;
            return inBrief == inFull ? "" : fmt::format("expected {}\nactual   {}", inFull, inBrief);
        }));
        QCOMPARE_GT(busyCases, cases / 3);
    }
};

CUEWIRE_TEST(QueueOrderTest)

} // namespace cuewire::test

#include "QueueOrderTest.moc"
