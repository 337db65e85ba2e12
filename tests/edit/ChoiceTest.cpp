#include "Editing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/WiringEdits.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// With an event of each type, and assets that nothing can use, whose own problems are the only ones.
Editing withEveryType(const std::string& event)
{
    Files files{
        {"Bat.prefab.json",
         withObjects("bat", object("top"), "'parameters': {'life': [{'entry': 'top-count', 'property': 'value'}]}")},
        {"Boom.event.json", asset("boom", "'type': 'GameEvent', 'bus': 'audio'")},
        {"Bad.event.json", asset("bad")},
        {"Bad.variable.json", asset("worse")},
        {"Twin.variable.json", asset("twin", "'type': 'int'")},
        {"Twin.set.json", asset("twin")}};
    for (const TypeInfo& info : allTypes()) {
        files[fmt::format("E{}.event.json", info.name)] =
            asset(fmt::format("e-{}", info.name), fmt::format("'type': '{}'", info.eventName));
        if (typeNamed(info.name))
            files[fmt::format("V{}.variable.json", info.name)] =
                asset(fmt::format("v-{}", info.name), fmt::format("'type': '{}'", info.name));
    }
    return Editing(
        object("a", hears(event, raises("r", "pong", "'delay': 1"))) + "{'id': 'bare'}," + instance("i", "bat"), files);
}

QString errorsInMain(const Project& project)
{
    QStringList errors;
    for (const LocatedProblem& each : project.wiring("main")->problems)
        errors += shown(each.problem.message);
    return errors.mid(0, 5).join('\n');
}

} // namespace

class ChoiceTest : public QObject {
    Q_OBJECT

private slots:
    void everyResponseCompiles_data()
    {
        QTest::addColumn<QString>("event");
        for (const char* event : {"ping", "hit", "e-float", "e-bool", "word", "e-vector2", "e-color", "touched",
                                  "damage", "anything", "health", "enemies", "*"})
            QTest::newRow(event) << event;
    }

    void everyResponseCompiles()
    {
        QFETCH(QString, event);
        Editing editing = withEveryType(event.toStdString());
        const WiringPtr wiring = editing.project.wiring("main");
        const LinkSite site = siteOf(wiring, wiring->find("r"));
        std::size_t offered = 0;
        QCOMPARE(editing.apply([&](Draft& draft) {
            for (const TargetChoice& target : targetChoices(editing.project, site)) {
                for (const ResponseChoice& choice : responseChoices(editing.project, site, target)) {
                    addLink(draft, {inMain("on-r")}, choice);
                    ++offered;
                }
            }
        }),
                 "");
        QCOMPARE(errorsInMain(editing.project), "");
        QCOMPARE_GT(offered, 100U);
        QCOMPARE(editing.project.wiring("main")->links.size(), offered + 1);
    }

    void everyValueCompiles_data() { everyResponseCompiles_data(); }
    void everyValueCompiles()
    {
        QFETCH(QString, event);
        Editing editing = withEveryType(event.toStdString());
        const WiringPtr wiring = editing.project.wiring("main");
        const LinkSite site = siteOf(wiring, wiring->find("r"));
        QStringList misjudged;
        QCOMPARE(editing.apply([&](Draft& draft) {
            for (const AssetPtr& raised : editing.project.assets().ofKind({Kind::Event})) {
                const ValueType wanted = payloadOf(raised->root).value_or(Type::None);
                for (const ValueChoice& choice : valueChoices(editing.project, site, wanted)) {
                    addLink(draft, {inMain("on-r")},
                            {{}, {{Key::Raise, raised->id()}, {Key::Args, Data::list({choice.value})}}});
                    if (!wanted.accepts(typeOfValue(editing.project, site, choice.value)))
                        misjudged += shown(choice.label);
                }
            }
        }),
                 "");
        QCOMPARE(errorsInMain(editing.project), "");
        QCOMPARE(misjudged, QStringList());
        QCOMPARE_GT(editing.project.wiring("main")->links.size(), 100U);
    }

    void aRandomNumberIsDecimalIfEitherEndIs()
    {
        const Editing editing = withEveryType("word");
        const LinkSite site = siteForHearing(editing.project, inMain("a"), "word");
        const auto typeUpTo = [&](const Data& most) {
            return typeOfValue(editing.project, site, valueFrom("random").with("min", 0).with("max", most)).type();
        };
        QCOMPARE(typeUpTo(6), Type::Int);
        QCOMPARE(typeUpTo(1.5), Type::Float);
    }

    void onlyWhatFitsTakesThePayloadAndComesFirst()
    {
        const Editing editing = withEveryType("word");
        const LinkSite site = siteForHearing(editing.project, inMain("a"), "word");
        QStringList labels;
        for (const ResponseChoice& choice :
             responseChoices(editing.project, site, objectTarget(*site.wiring, site.object)))
            labels += shown(choice.label);
        QCOMPARE(labels.value(0), "Logger · Log (payload)");
        QVERIFY(labels.contains("Counter · Add…"));
        QVERIFY(!labels.contains("Counter · Add (payload)"));
    }

    void choosingAnotherResponseKeepsItsCondition()
    {
        Editing editing(
            object("a", hears("ping", raises("r", "pong", "'delay': 1, 'if': [{'left': 1, 'op': '<', 'right': 2}]"))));
        const LinkSite site = siteForHearing(editing.project, inMain("a"), "ping");
        const ResponseChoice call =
            responseChoices(editing.project, site, objectTarget(*site.wiring, site.object)).at(0);
        editing.apply([&](Draft& draft) { setResponse(draft, inMain("r"), call); });
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.value(inMain("r"), Key::Raise), "null");
        QCOMPARE(editing.value(inMain("r"), Key::If), "[{'left':1,'op':'<','right':2}]");
    }
};

CUEWIRE_TEST(ChoiceTest)

} // namespace cuewire::test

#include "ChoiceTest.moc"
