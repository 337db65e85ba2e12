#include "Editing.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// Without the instances' ids, which making a prefab puts before those of its links.
QString playedThrough(const Project& project)
{
    Playing run(project.assets());
    QStringList words{run.words()};
    for (int round = 0; round < 2; ++round)
        words << run.raise("ping") << run.step(2) << run.raise("touched", run.world().find("/hud"));
    const Vector2 place = run.world().poseOnStage(run.world().find("/hero/sword")).position;
    return words.join(' ').remove(QRegularExpression("[a-z]+/")) + QString(" at %1, %2").arg(place.x).arg(place.y);
}

} // namespace

class PrefabEditTest : public QObject {
    Q_OBJECT

private slots:
    void makingAPrefabKeepsTheRunTheSame_data()
    {
        QTest::addColumn<QStringList>("objects");
        for (const char* each :
             {"sword", "hero", "hud", "room", "east", "west", "knob", "sword hero", "east room", "hud hero room room"})
            QTest::newRow(each) << QString(each).split(' ');
    }

    void makingAPrefabKeepsTheRunTheSame()
    {
        QFETCH(QStringList, objects);
        Editing editing = busyProject();
        const QString hierarchy = editing.hierarchy();
        const QString before = playedThrough(editing.project);
        QVERIFY2(before.contains("relay(6)") && !before.contains('!'), qPrintable(before));
        for (const QString& id : objects)
            QCOMPARE(editing.apply([&](Draft& draft) { makePrefab(draft, inMain(id.toStdString()), "Things"); }), "");
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.hierarchy(), hierarchy);
        QCOMPARE(playedThrough(editing.project), before);
    }

    void makingAPrefabInsideAnotherKeepsItsInstancesRight()
    {
        for (const Address& object : {Address{"door", "hinge"}, Address{"door", "top"}, Address{"gate", "base"}}) {
            Editing editing = busyProject();
            editing.apply([](Draft& draft) { draft.setProperty(inMain("west/base/hinge-count"), "value", 5); });
            const QString before = playedThrough(editing.project);
            QCOMPARE(editing.apply([&](Draft& draft) { makePrefab(draft, object, {}); }), "");
            QCOMPARE(problemLines(editing.project), "");
            QCOMPARE(playedThrough(editing.project), before);
            QCOMPARE(Playing(editing.project.assets()).count("/room/West/hinge"), 5);
        }
    }

    void overridesAreNotMadeForIdsInTrouble()
    {
        Editing editing(object("a", hears("ping", calls("twin", "b", "destroy") + calls("twin", "b", "destroy"))) +
                        object("b"));
        QVERIFY(
            editing.apply([](Draft& draft) { makePrefab(draft, inMain("a"), {}); }).contains("Mend that in Problems"));
    }

    void changingAnInstanceOverridesUntilItIsAsInherited()
    {
        Editing editing = busyProject();
        const Address open = inMain("west/base/open");
        editing.apply([&](Draft& draft) { draft.set(open, Key::Args, Data::list({9})); });
        QCOMPARE(editing.value(inMain("west"), Key::Overrides), "{'base/open':{'args':[9],'target':'hud-count'}}");
        QCOMPARE(editing.value({"door", "open"}, Key::Args), "[1]");
        editing.apply([&](Draft& draft) { draft.set(open, Key::Args, Data::list({1})); });
        QCOMPARE(editing.value(inMain("west"), Key::Overrides), "{'base/open':{'target':'hud-count'}}");
        editing.apply([&](Draft& draft) { revert(draft, open); });
        QVERIFY(!isOverridden(editing.project, open));
        QCOMPARE(editing.value(open, Key::Target), "'west/base/hinge-count'");
    }

    void anOverrideCanGoBackToTheDefault()
    {
        Editing editing = busyProject();
        const Address counter = inMain("west/base/hinge-count");
        editing.apply([&](Draft& draft) { draft.setProperty(counter, "value", 0); });
        QVERIFY(isOverridden(editing.project, counter, "value"));
        QCOMPARE(Playing(editing.project.assets()).count("west/base/hinge"), 0);
        editing.apply([&](Draft& draft) { revert(draft, counter, "value"); });
        QCOMPARE(Playing(editing.project.assets()).count("west/base/hinge"), 2);
    }

    void anInstanceOfAnInactivePrefabCanBeActive()
    {
        Editing editing = busyProject();
        editing.apply([](Draft& draft) { setActive(draft, {"door", "top"}, false); });
        QCOMPARE(editing.value(inMain("west"), Key::Active), "false");
        for (const bool active : {true, false}) {
            editing.apply([&](Draft& draft) { setActive(draft, inMain("west"), active); });
            QCOMPARE(editing.value(inMain("west"), Key::Active), active ? "true" : "false");
        }
    }

    void revertingAnInstanceKeepsItsPlace()
    {
        Editing editing = busyProject();
        editing.apply([&](Draft& draft) { addInstance(draft, inMain(), editing.file("door"), Vector2{3, 4}); });
        const Address added = editing.last.subjects.at(0);
        editing.apply([&](Draft& draft) { draft.setProperty(inMain(added.entry + "/place"), "scale", 2.0); });
        editing.apply([&](Draft& draft) { revert(draft, added); });
        QCOMPARE(editing.value(added, Key::Overrides), "{'place':{'properties':{'position':[3,4]}}}");
    }

    void aPrefabCannotComeToContainItself()
    {
        Editing editing = busyProject();
        for (const char* inner : {"door", "gate"})
            QCOMPARE(editing.apply([&](Draft& draft) { addInstance(draft, {"door"}, editing.file(inner)); }),
                     "A prefab cannot contain itself.");
        QCOMPARE(editing.apply([&](Draft& draft) { addInstance(draft, {"gate"}, editing.file("door")); }), "");
        QCOMPARE(editing.hierarchy("gate"), "Door(hinge Door 2(hinge))");
    }

    void spawningAPrefabIsNotContainingIt()
    {
        Editing editing(
            "", {{"Gun.prefab.json",
                  withObjects("gun", object("top", hears("ping", changes("fire", "tank", "spawnWith", "[0, 0], 1"))))},
                 {"Tank.prefab.json",
                  withObjects("tank", object("top"),
                              "'parameters': {'life': [{'entry': 'top-count', 'property': 'value'}]}")}});
        QCOMPARE(editing.apply([&](Draft& draft) { addInstance(draft, {"tank"}, editing.file("gun")); }), "");
        QCOMPARE(problemLines(editing.project), "");
    }

    void aVariantKeepsTheParameters()
    {
        Editing editing = busyProject();
        editing.apply([&](Draft& draft) { makeVariant(draft, editing.file("door")); });
        QCOMPARE(problemLines(editing.project), "");
        Playing run(editing.project.assets());
        QCOMPARE(run.world().nameOf(run.world().spawn("Door Variant", {}, Struct{{{"wear", 7}}})), "Door Variant");
        QCOMPARE(run.count("/Door Variant/hinge"), 7);
    }

    void spawnsFollowTheParameters()
    {
        Editing editing = busyProject();
        editing.apply([](Draft& draft) {
            exposeParameter(draft, {"door", "place"}, Key::Properties, "scale", "size");
        });
        QCOMPARE(editing.value(inMain("make"), Key::Args), "[[0,0],1.0,4]");
        editing.apply([](Draft& draft) { removeParameter(draft, "door", "size"); });
        QCOMPARE(editing.value(inMain("make"), Key::Args), "[[0,0],4]");
        QCOMPARE(problemLines(editing.project), "");
        editing.apply([](Draft& draft) { removeParameter(draft, "door", "wear"); });
        QCOMPARE(editing.value(inMain("make"), Key::Method), "'spawn'");
    }
};

CUEWIRE_TEST(PrefabEditTest)

} // namespace cuewire::test

#include "PrefabEditTest.moc"
