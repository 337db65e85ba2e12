#include "Editing.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/StructEdits.h"

#include <QTest>

namespace cuewire::test {
namespace {

Editing withDamageEverywhere()
{
    const std::string amount = "{'from': 'payload', 'field': 'amount'}";
    const std::string victim = "{'from': 'payload', 'field': 'victim'}";
    const std::string passedOn = "{'struct': {'amount': " + amount + ", 'victim': " + victim + "}}";
    const std::string fixed = "{'struct': {'amount': 3, 'victim': {'from': 'self'}}}";
    return Editing(
        object("a", hears("ping", raises("send", "damage", "'args': [" + fixed + "]")) +
                        hears("damage",
                              raises("echo", "damage",
                                     "'args': [" + passedOn + "], 'delay': " + amount + ", 'to': {'object': " + victim +
                                         "}"),
                              "'if': [{'any': [{'left': " + amount + ", 'op': '>', 'right': 5}]}], 'else': [" +
                                  says("small", amount) + "]") +
                        hears("damage", says("exact"),
                              "'if': [{'left': {'from': 'payload'}, 'op': '==', 'right': " + fixed + "}]") +
                        hears("heal", says("other", amount))) +
            instance("i", "bat", "'overrides': {'more': {'args': [" + amount + "]}}"),
        {{"Bat.prefab.json", withObjects("bat", object("top", hears("damage", says("ouch", amount) + says("more"))))},
         {"Heal.event.json",
          asset("heal", "'type': 'StructGameEvent', 'fields': [{'name': 'amount', 'type': 'int'}]")}});
}

} // namespace

class StructEditTest : public QObject {
    Q_OBJECT

private slots:
    void renamingAFieldUpdatesItsUses()
    {
        Editing editing = withDamageEverywhere();
        QCOMPARE(editing.apply([](Draft& draft) { renameStructField(draft, {"damage"}, 0, "power"); }), "");
        QCOMPARE(editing.apply([](Draft& draft) { renameStructField(draft, {"damage"}, 1, "target"); }), "");
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(Playing(editing.project.assets()).raise("ping"),
                 "send(power: 3, target: a) small(3) exact i/ouch(3) i/more(3)");
        QCOMPARE(editing.value(inMain("i"), Key::Overrides), "{'more':{'args':[{'from':'payload','field':'power'}]}}");
    }

    void renamingAFieldReachesAnInstanceThatSwappedItsEvent()
    {
        const std::string listener = hears("heal", says("got", "{'from': 'payload', 'field': 'amount'}"));
        Editing editing(instance("i", "bat", "'overrides': {'on-got': {'event': 'damage'}}"),
                        {{"Bat.prefab.json", withObjects("bat", object("top", listener))},
                         {"Heal.event.json",
                          asset("heal", "'type': 'StructGameEvent', 'fields': [{'name': 'amount', 'type': 'int'}]")}});
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.apply([](Draft& draft) { renameStructField(draft, {"damage"}, 0, "power"); }), "");
        QCOMPARE(problemLines(editing.project), "");
    }

    void aNameIsNeededAndMustBeFree()
    {
        Editing editing = withDamageEverywhere();
        QCOMPARE(editing.apply([](Draft& draft) { renameStructField(draft, {"damage"}, 0, ""); }),
                 "A field needs a name.");
        QVERIFY(
            editing.apply([](Draft& draft) { renameStructField(draft, {"damage"}, 0, "victim"); }).contains("already"));
    }

    void raisesFollowAddedRetypedAndRemovedFields()
    {
        Editing editing = withDamageEverywhere();
        const auto sent = [&] { return editing.value(inMain("send"), Key::Args); };
        editing.apply([](Draft& draft) { addStructField(draft, {"damage"}); });
        QCOMPARE(problemLines(editing.project), "");
        editing.apply([](Draft& draft) { retypeStructField(draft, {"damage"}, 2, Type::String); });
        editing.apply([](Draft& draft) { retypeStructField(draft, {"damage"}, 0, Type::Float); });
        QCOMPARE(sent(), "[{'struct':{'amount':3,'value':'','victim':{'from':'self'}}}]");
        QCOMPARE(problemLines(editing.project), "");
        editing.apply([](Draft& draft) { removeStructField(draft, {"damage"}, 2); });
        QCOMPARE(problemLines(editing.project), "");
        editing.apply([](Draft& draft) { removeStructField(draft, {"damage"}, 1); });
        QCOMPARE(sent(), "[{'struct':{'amount':3}}]");
        QVERIFY(problemLines(editing.project).contains("no field “victim”"));
    }
};

CUEWIRE_TEST(StructEditTest)

} // namespace cuewire::test

#include "StructEditTest.moc"
