#include "Editing.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/Clips.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/WiringEdits.h"

#include <QTest>

namespace cuewire::test {
namespace {

ResponseChoice offered(const Project& project, const LinkSite& site, std::string_view label)
{
    const auto choices = responseChoices(project, site, objectTarget(*site.wiring, site.object));
    const auto found = std::ranges::find(choices, label, &Choice::label);
    return found == choices.end() ? ResponseChoice() : *found;
}

QString wire(Editing& editing, const Address& object, std::string_view event, std::string_view label)
{
    const ResponseChoice choice = offered(editing.project, siteForHearing(editing.project, object, event), label);
    return editing.apply([&](Draft& draft) { wireEvent(draft, object, event, choice); });
}

} // namespace

class SceneEditTest : public QObject {
    Q_OBJECT

private slots:
    void objectsAreAddedMovedAndRemoved()
    {
        Editing editing(object("a") + object("b", {}, "'parent': 'a'") + object("c") + object("d"));
        for (int twice = 0; twice < 2; ++twice)
            editing.apply([](Draft& draft) { addObject(draft, inMain("b"), "New", {}); });
        QCOMPARE(editing.hierarchy(), "a(b(New New 2)) c d");
        editing.apply([](Draft& draft) { reparent(draft, std::array{inMain("d"), inMain("c")}, inMain("a"), "b"); });
        QCOMPARE(editing.hierarchy(), "a(c d b(New New 2))");
        QCOMPARE(editing.apply([](Draft& draft) { reparent(draft, std::array{inMain("a")}, inMain("b"), {}); }),
                 "An object cannot go inside itself.");
        editing.apply([](Draft& draft) { reparent(draft, std::array{inMain("c")}, inMain(), "a"); });
        editing.apply([](Draft& draft) { removeEntries(draft, std::array{inMain("b")}); });
        QCOMPARE(editing.hierarchy(), "c a(d)");
    }

    void aSelectionGoesWithWhatIsInsideIt()
    {
        Editing editing = busyProject();
        QVERIFY(editing.apply([](Draft& draft) { removeEntries(draft, std::array{inMain("east/hinge")}); })
                    .contains("part of a prefab"));
        QCOMPARE(editing.apply([](Draft& draft) {
            removeEntries(draft, std::array{inMain("east"), inMain("east/hinge"), inMain("hero-wiring"),
                                            inMain("on-score"), inMain("score")});
        }),
                 "");
        QCOMPARE(editing.hierarchy(), "hero(sword) hud room(West(hinge))");
        QCOMPARE(editing.value(inMain("hero-wiring"), Key::Type), "absent");
        QVERIFY(editing.apply([](Draft& draft) {
                           removeEntries(draft, std::array{Address{"door", "top"}});
                       })
                    .contains("top object"));
    }

    void shiftingMovesAmongItsLike()
    {
        Editing editing(
            object("a", hears("ping", says("one") + says("two") + says("three"), "'else': [" + says("other") + "]")));
        editing.apply([](Draft& draft) { shift(draft, inMain("one"), false); });
        editing.apply([](Draft& draft) { shift(draft, inMain("three"), true); });
        editing.apply([](Draft& draft) { shift(draft, inMain("two"), true); });
        editing.apply([](Draft& draft) { shift(draft, inMain("one"), false); });
        QCOMPARE(Playing(editing.project.assets()).raise("ping"), "two three one");
    }

    void anEntryThatSharesItsIdIsNotEdited()
    {
        Editing editing("{'id': 'a'}, {'id': 'a'}");
        QVERIFY(editing.apply([](Draft& draft) { draft.set(inMain("a"), Key::Name, "A"); }).contains("same id"));
    }

    void wiringAddsWhatIsMissing()
    {
        Editing editing("{'id': 'a', 'active': false}");
        QCOMPARE(wire(editing, inMain("a"), "ping", "Set Active (on)"), "");
        QCOMPARE(wire(editing, inMain("a"), "health", "Counter · Set (payload)"), "");
        QCOMPARE(wire(editing, inMain("a"), "hit", "Counter · Add (payload)"), "");
        QCOMPARE(wire(editing, inMain("a"), "hit", "Counter · Add (payload)"), "");
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.project.wiring("main")->components.size(), 2);
        QCOMPARE(editing.project.wiring("main")->listeners.size(), 3);
        Playing run(editing.project.assets());
        run.raise("ping");
        run.raise("hit", 2);
        QCOMPARE(run.count("a"), 14);
    }

    void anInstanceListensForItsParts()
    {
        Editing editing = busyProject();
        QCOMPARE(wire(editing, inMain("east/hinge"), "boom", "Destroy"), "");
        Playing run(editing.project.assets());
        run.raise("boom");
        QVERIFY(run.world().find("east"));
        QVERIFY(!run.world().find("east/hinge"));
    }

    void aDuplicateLinksToItsOwnParts()
    {
        Editing editing = busyProject();
        QCOMPARE(editing.apply([](Draft& draft) {
            duplicateEntries(draft, std::array{inMain("hero"), inMain("sword")});
        }),
                 "");
        QCOMPARE(problemLines(editing.project), "");
        Playing run(editing.project.assets());
        run.raise("ping");
        for (const std::string& hero : {Id("hero"), editing.last.subjects.at(0).entry})
            QCOMPARE(run.count(hero), 1);
        QCOMPARE(run.count("sword"), 2);
        QCOMPARE(editing.value(editing.last.subjects.at(0), Key::Name), "''");
        QCOMPARE(run.count("hud"), 3);
    }

    void aDuplicateOfInstancesKeepsTheirArgumentsAndChildren()
    {
        Editing editing = busyProject();
        editing.apply([](Draft& draft) { draft.set(inMain("room"), Key::Name, "Room"); });
        QCOMPARE(editing.apply([](Draft& draft) { duplicateEntries(draft, std::array{inMain("room")}); }), "");
        QCOMPARE(editing.hierarchy().count("(East(hinge(knob"), 2);
        QCOMPARE(problemLines(editing.project), "");
        Playing run(editing.project.assets());
        run.raise("ping");
        QCOMPARE(run.count("/Room"), 1);
        QCOMPARE(run.count("/Room 2"), 1);
    }

    void pastingElsewhereTellsOfOuterLinks()
    {
        Editing editing = busyProject();
        const Clip clip = copyEntries(editing.project, std::array{inMain("sword")});
        QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, {"other", "far"}); }), "");
        QVERIFY2(shown(editing.last.notice).contains("1 reference "), editing.last.notice.c_str());
        QCOMPARE(problemCodes(editing.project), "missing-target");
        QCOMPARE(editing.project.wiring("other")->objects.at(1).parent, 0U);
    }

    void aPastedPartAimsAtItsNewObject_data()
    {
        QTest::addColumn<QString>("copied");
        QTest::newRow("link") << "add";
        QTest::newRow("listener") << "on-add";
        QTest::newRow("component") << "a-wiring";
    }

    void aPastedPartAimsAtItsNewObject()
    {
        QFETCH(QString, copied);
        Editing editing(object("a", hears("hit", calls("add", "a-count", "add", payload))) + object("b"));
        const Clip clip = copyEntries(editing.project, std::array{inMain(copied.toStdString())});
        QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, inMain("b")); }), "");
        Playing run(editing.project.assets());
        run.raise("hit", 3);
        QCOMPARE(run.count("a"), 3);
        QCOMPARE(run.count("b"), 3);
    }

    void aPrefabIsNotPastedIntoItself()
    {
        Editing editing = busyProject();
        const Clip clip = copyEntries(editing.project, std::array{inMain("west")});
        QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, {"door"}); }), "A prefab cannot contain itself.");
    }
};

CUEWIRE_TEST(SceneEditTest)

} // namespace cuewire::test

#include "SceneEditTest.moc"
