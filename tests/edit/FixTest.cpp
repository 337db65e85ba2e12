#include "Editing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/Clips.h"
#include "cuewire/edit/Fixes.h"
#include "cuewire/edit/LinkEdits.h"

#include <QTest>

namespace cuewire::test {

class FixTest : public QObject {
    Q_OBJECT

    static void addCase(const char* name, const std::string& objects, const char* firstFix)
    {
        QTest::newRow(name) << QString::fromStdString(objects) << firstFix;
    }

private Q_SLOTS:
    void everyFixOnOfferMendsItsProblem_data()
    {
        QTest::addColumn<QString>("objects");
        QTest::addColumn<QString>("firstFix");
        const auto onHit = [](const std::string& responses) { return object("a", hears("hit", responses)); };
        addCase("method", onHit(calls("r", "a-count", "ad", payload)), "Call Add");
        addCase("variable's method", onHit(changes("r", "health", "subtrac")), "Call Subtract");
        addCase("target", onHit(calls("r", "b-cuont", "add", "1")) + object("b"), "Point it at b · Counter");
        addCase("variable", onHit(changes("r", "helth", "add", "1")), "Use Health");
        addCase("misspelt event", object("a", hears("pingg", says("r"))), "Listen to Ping");
        addCase("misspelt raise", onHit(raises("r", "pongg")), "Use Pong");
        addCase("deleted event", object("a", hears("boss-woke-7f3k2m", calls("r", "a-count", "add", payload))),
                "Create the event BossWoke");
        addCase("deleted raise", onHit(raises("r", "door-opened", "'args': ['north']")), "Create the event DoorOpened");
        addCase("text for a number", onHit(calls("r", "a-count", "add", "'7'")), "Use values that fit (7)");
        addCase("too few values", onHit(calls("r", "a-count", "add")), "Use values that fit (payload)");
        addCase("too many values", onHit(raises("r", "ping", "'args': [1]")), "Give it no values");
        addCase("no payload", object("a", hears("ping", calls("r", "a-count", "add", payload))),
                "Use values that fit (0)");
        addCase("component", onHit(response("r", "'target': 'self', 'component': 'Timer', 'method': 'start'")),
                "Add the missing Timer");
        addCase("asleep", object("a", hears("ping", calls("r", "self", "setActive", "true")), "'active': false"),
                "Switch on “While inactive”");
        addCase("loop", object("a", hears("ping", raises("r", "ping"))), "Raise it in the next frame");
        addCase("ids", onHit(says("r") + says("r")), "Repair the ids in this file");
        addCase("type", object("a", {}, {}, component("c", "Timr")), "Change it to Timer");
        addCase("property", object("a", {}, {}, component("c", "Label", "'properties': {'text': 3}")), "Reset Text");
    }

    void everyFixOnOfferMendsItsProblem()
    {
        QFETCH(QString, objects);
        QFETCH(QString, firstFix);
        Editing editing(objects.toStdString());
        const auto problems = editing.project.problems();
        QCOMPARE(problems.size(), 1);
        const auto fixes = fixesFor(editing.project, problems[0]);
        QCOMPARE(QString::fromStdString(fixes.at(0).label), firstFix);
        for (const Fix& fix : fixes) {
            QCOMPARE(editing.apply([&](Draft& draft) { fix.apply(draft, problems); }), "");
            const auto left = editing.project.problems();
            QVERIFY2(fix.deletes || &fix == fixes.data() ? left.empty() : !hasErrors(left),
                     (fix.label + ": " + (left.empty() ? "" : left[0].message)).c_str());
            QVERIFY(editing.undo());
            QCOMPARE(editing.project.problems().size(), 1);
        }
    }

    void onlyProblemsWithOneCauseAreAlike()
    {
        Editing editing(
            object("a", hears("hit", calls("r1", "a-count", "ad", "1") + calls("r2", "a-count", "ad", "2") +
                                         calls("r3", "a-log", "ad", "3") + calls("r4", "a-count", "st", "4"))));
        const auto problems = editing.project.problems();
        const auto first = std::ranges::find(problems, inMain("r1"), &Problem::address);
        const auto alike = problemsLike(editing.project, *first, problems);
        QCOMPARE(alike.size(), 2);
        QCOMPARE(alike[1].address.entry, "r2");
    }

    void linksThatHearAnotherEventGetValuesThatFit()
    {
        Editing editing(object("a", hears("hit", calls("r1", "a-count", "add", payload) + says("r2", payload))));
        QCOMPARE(editing.apply([](Draft& draft) { setHeardEvent(draft, std::array{inMain("r1")}, "ping"); }), "");
        QCOMPARE(editing.value(inMain("r1"), Key::Args), "[0]");
        QCOMPARE(editing.project.entry(inMain("on-r1"))->text(Key::Event), "hit");
        QVERIFY(editing.project.problems().empty());
        QVERIFY(editing.apply([](Draft& draft) { setArgument(draft, std::array{inMain("r1")}, 0, "x"); })
                    .contains("does not fit"));
    }

    void pastedLinksKeepTheirListenerAndFindTheirTargetsByName()
    {
        const std::string gate = "{'id': 'x', 'name': 'gate', 'components': [{'id': 'y', 'type': 'Counter'}]},";
        Editing editing(
            object("a", hears("hit", calls("r1", "gate-count", "add", payload) + says("r2"), "'once': true")) +
                object("gate"),
            {{"Other.scene.json",
              withObjects("other", gate + "{'id': 'b', 'components': [{'id': 'z', 'type': 'Logger'}]},")}});
        const Clip clip = copyEntries(editing.project, std::array{inMain("r1"), inMain("r2")});
        QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, {"other", "b"}); }), "");
        const WiringPtr other = editing.project.wiring("other");
        QCOMPARE(other->listeners.size(), 1);
        QVERIFY(other->listeners[0].once);
        QCOMPARE(other->links.at(0).entry->text(Key::Target), "y");
        QVERIFY(editing.project.problems().empty());
    }

    void loopsAndCountsFollowEditsInAnyFile()
    {
        Editing editing(
            object("a", hears("ping", raises("r", "pong"))),
            {{"Other.scene.json", withObjects("other", object("b", hears("pong", raises("back", "boom"))))}});
        QVERIFY(editing.project.problems().empty());
        QCOMPARE(editing.project.useCounts("ping").raises, 0);
        editing.apply([](Draft& draft) { draft.set({"other", "back"}, Key::Raise, "ping"); });
        QVERIFY(editing.project.problems().at(0).code == code::eventCycle);
        QCOMPARE(editing.project.useCounts("ping").raises, 1);
        QCOMPARE(editing.project.useCounts("boom").raises, 0);
        editing.apply([](Draft& draft) { draft.add(RemoveAsset{"Other.scene.json"}); });
        QVERIFY(editing.project.problems().empty());
        QCOMPARE(editing.project.useCounts("pong").hears, 0);
        QCOMPARE(editing.project.scenesAndPrefabs().size(), 1);
    }
};

CUEWIRE_TEST(FixTest)

} // namespace cuewire::test

#include "FixTest.moc"
