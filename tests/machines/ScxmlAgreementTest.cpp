#include "machines/Charts.h"
#include "machines/RandomChart.h"

#include <QBuffer>
#include <QLoggingCategory>
#include <QScxmlStateMachine>

namespace cuewire::test {
namespace {

class Reference {
public:
    explicit Reference(const std::string& scxml)
    {
        QByteArray bytes = QByteArray::fromStdString(scxml);
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        m_machine.reset(QScxmlStateMachine::fromData(&buffer));
        QObject::connect(m_machine.get(), &QScxmlStateMachine::log, [this](const QString& label) {
            // On the way to the history of a state that it is inside, it enters states that it has not left.
            if (label.startsWith('-') ? m_entered.erase(label.mid(1)) > 0 : m_entered.insert(label.mid(1)).second)
                m_words += label;
            // It has no limit of its own on a loop.
            if (m_words.size() > 500)
                m_machine->stop();
        });
        m_machine->start();
    }

    void submit(int event) { m_machine->submitEvent(QString("e%1").arg(event)); }

    /// The exits and entries since last asked, and then the active states.
    QString outcome()
    {
        for (int pass = 0; pass < 3; ++pass)
            QCoreApplication::processEvents();
        QStringList active = m_machine->activeStateNames(false);
        active.removeAll("top");
        active.sort();
        return std::exchange(m_words, {}).join(' ') + " = " + active.join(' ');
    }

private:
    std::unique_ptr<QScxmlStateMachine> m_machine;
    QStringList m_words;
    std::set<QString> m_entered;
};

QString activeStatesIn(Playing& game)
{
    QStringList active;
    for (const std::string& name : game.world().activeStates(game.world().find("a")))
        active += shown(name);
    active.sort();
    return active.join(' ');
}

std::string disagreementIn(Dice& dice, int& compared)
{
    const RandomChart chart(dice);
    const Files files{{"Brain.machine.json", chart.asMachine()}};
    Playing game(thinker("a"), files);
    Playing untraced(thinker("a"), files, builtIns(), false);
    QString words = game.words();
    // SCXML would never return from a loop.
    if (words.contains("!runaway"))
        return {};
    Reference reference(chart.asScxml());
    std::string raised;
    for (int count = 0; count < 16 && !words.contains("!runaway"); ++count) {
        const QString ours = words.remove("unhandled(1)") + " = " + activeStatesIn(game);
        const QString theirs = reference.outcome();
        if (ours != theirs || activeStatesIn(untraced) != activeStatesIn(game))
            return fmt::format("{}\nafter{}\nours:   {}\ntheirs: {}", chart.asScxml(), raised, ours.toStdString(),
                               theirs.toStdString());
        compared += words.isEmpty() ? 0 : 1;
        const int event = dice.below(RandomChart::events);
        raised += fmt::format(" e{}", event);
        words = game.raise("Hit", event);
        untraced.raise("Hit", event);
        reference.submit(event);
    }
    return {};
}

} // namespace

class ScxmlAgreementTest : public QObject {
    Q_OBJECT

private slots:
    void randomChartsEnterAndLeaveTheSameStatesInTheSameOrder()
    {
        QLoggingCategory::setFilterRules("scxml.statemachine=false");
        int compared = 0;
        QVERIFY(holdsForRandomCases(400, [&](Dice& dice) { return disagreementIn(dice, compared); }));
        QCOMPARE_GT(compared, 1500);
    }
};

CUEWIRE_TEST(ScxmlAgreementTest)

} // namespace cuewire::test

#include "ScxmlAgreementTest.moc"
