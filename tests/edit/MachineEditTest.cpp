#include "edit/Editing.h"
#include "support/MachineFiles.h"
#include "support/TestRunner.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/Clips.h"
#include "cuewire/edit/Fixes.h"
#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "cuewire/edit/StateTree.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/format/Writer.h"
#include "cuewire/wiring/Words.h"

#include <QTest>

namespace cuewire::test {

class MachineEditTest : public QObject {
    Q_OBJECT

    static Address inGuard(std::string_view id = {}) { return {"guard", Id(id)}; }
    static Editing guards()
    {
        Editing editing("");
        editing.project = projectOf(guardFiles());
        return editing;
    }
    /// "Move(Walk Run) Idle | Move → Idle on Stop, …".
    static QString outline(const Editing& editing, std::string_view id = "guard")
    {
        const WiringPtr wiring = editing.project.wiring(id);
        const StateTree tree(wiring->asset->root);
        const std::function<QString(std::string_view)> inside = [&](std::string_view parent) {
            QStringList names;
            for (const Entry* state : tree.childrenOf(parent))
                names << QString::fromStdString(cuewire::objectName(*state)) +
                             (tree.childrenOf(state->id).empty() ? "" : '(' + inside(state->id) + ')');
            return names.join(' ');
        };
        QStringList transitions;
        for (std::uint32_t row = 0; row < wiring->chart.transitions.size(); ++row)
            transitions << QString::fromStdString(transitionText(*wiring, row));
        return inside({}) + " | " + transitions.join(", ");
    }
    static QString errors(const Editing& editing)
    {
        QStringList messages;
        for (const Problem& problem : editing.project.problems()) {
            if (problem.isError())
                messages << QString::fromStdString(problem.message);
        }
        return messages.join('\n');
    }
    static std::string everything(const Editing& editing)
    {
        std::string text;
        for (const AssetPtr& asset : editing.project.assets().all())
            text += writeAsset(asset->root);
        return text;
    }
    static QString remove(Editing& editing, const std::vector<Address>& addresses)
    {
        return editing.apply([&](Draft& draft) { removeEntries(draft, addresses); });
    }
    static QString nest(Editing& editing, const char* state, const char* parent)
    {
        return editing.apply([&](Draft& draft) { nestStates(draft, std::vector{inGuard(state)}, inGuard(parent)); });
    }

private slots:
    void deletingAStateTakesWhatLedToIt()
    {
        Editing editing = guards();
        const std::string before = everything(editing);
        QCOMPARE(remove(editing, {inGuard("walk")}), "");
        QCOMPARE(outline(editing), "Move(Run) Idle | Move → Idle");
        QCOMPARE(editing.last.notice, "Also deleted 1 transition that led there.");
        QCOMPARE(remove(editing, {inGuard("move"), inGuard("count")}), "");
        QCOMPARE(outline(editing), "Idle | ");
        QCOMPARE(errors(editing), "");
        QVERIFY(editing.undo() && editing.undo());
        QCOMPARE(everything(editing), before);
    }

    void nestingKeepsWhereEachStateStarts()
    {
        Editing editing = guards();
        QCOMPARE(nest(editing, "move", "run"), "A state cannot go inside itself.");
        QCOMPARE(nest(editing, "walk", ""), "");
        QVERIFY(!editing.project.entry(inGuard("move"))->has(Key::Initial));
        // Walk stands before Run in the file, and must not take its place as the first.
        QCOMPARE(nest(editing, "walk", "move"), "");
        QCOMPARE(StateTree(editing.file("guard").root).initialOf("move"), std::vector<Id>{"run"});
        QCOMPARE(nest(editing, "move", "idle"), "");
        QCOMPARE(StateTree(editing.file("guard").root).initialOf({}), std::vector<Id>{"move"});
        QCOMPARE(errors(editing), "");
    }

    void copiesLeadToEachOtherAndBringWhatTheyUse()
    {
        Editing editing = guards();
        const Clip clip = copyEntries(editing.project, std::vector{inGuard("move")});
        QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, inGuard()); }), "");
        QCOMPARE(outline(editing), "Move(Walk Run) Idle Move 2(Walk Run) | Move → Idle, Walk → Run, Run → Walk, Move 2 "
                                   "→ Idle, Walk → Run, Run → Walk");
        QCOMPARE(remove(editing, {inGuard("move")}), "");
        QCOMPARE(outline(editing), "Idle Move 2(Walk Run) | Move 2 → Idle, Walk → Run, Run → Walk");

        for (int time = 0; time < 2; ++time)
            QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, {"spare"}); }), "");
        QCOMPARE(editing.last.notice, "Left out 1 transition to states that are not here.");
        const Entry& spare = editing.file("spare").root;
        for (const Key list : {Key::Slots, Key::Locals, Key::Ports})
            QCOMPARE(std::ranges::distance(spare.childrenIn(list)), 1);
        QCOMPARE(errors(editing), "");
        QCOMPARE(editing.apply([&](Draft& draft) { paste(draft, clip, inMain("cook")); }),
                 "What was copied from a state machine can be pasted only into one.");
    }

    void slotsAreBoundWhereOnlyOneThingFits()
    {
        Editing editing = guards();
        const auto bindingOn = [&](const char* object) {
            const QString refusal =
                editing.apply([&](Draft& draft) { addMachineTo(draft, inMain(object), editing.file("guard")); });
            return refusal.toStdString() +
                   std::string(editing.project.entry(editing.last.subjects.at(0))->data(Key::Bindings)["steps"].text());
        };
        QCOMPARE(bindingOn("cook"), "cook-steps");
        QCOMPARE(bindingOn("bell"), "");
        QCOMPARE(remove(editing, {inGuard("count"), inGuard("rest"), inGuard("steps"), inGuard("fear")}), "");
        QVERIFY(editing.project.problems().empty());
    }

    void aTemplateCannotContainItself()
    {
        Editing editing = guards();
        QCOMPARE(editing.apply([](Draft& draft) { setTemplateOf(draft, inGuard("idle"), "spare"); }), "");
        QCOMPARE(editing.apply([](Draft& draft) {
            setTemplateOf(draft, {"spare", "only"}, "guard");
        }),
                 "A state machine cannot run itself as a template.");
        QCOMPARE(nest(editing, "run", "idle"), "A state that runs a template holds no states of its own.");
        QCOMPARE(remove(editing, {inGuard("idle/only")}),
                 "This is part of a template. Open the template to change it.");
    }

    void everyResponseOnOfferCompiles()
    {
        Editing editing = guards();
        const WiringPtr wiring = editing.project.wiring("guard");
        const LinkSite site{wiring, 0, Type::None};
        int offered = 0;
        for (const TargetChoice& target : targetChoices(editing.project, site)) {
            for (const ResponseChoice& response : responseChoices(editing.project, site, target)) {
                QCOMPARE(editing.apply([&](Draft& draft) {
                    addLink(draft, {inGuard("idle"), Key::OnExit}, response);
                }),
                         "");
                for (const LocatedProblem& located : editing.project.wiring("guard")->problems)
                    QFAIL((response.label + ": " + located.problem.message).c_str());
                const Entry& link = *editing.project.entry(editing.last.subjects.at(0));
                QCOMPARE(link.data(Key::To)["machine"].text(), link.has(Key::Raise) ? "self" : "");
                QVERIFY(editing.undo());
                ++offered;
            }
        }
        QVERIFY(offered > 100);
    }

    void eachFixMendsItsProblem_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("firstFix");
        const auto addCase = [](const char* name, const char* file, const char* from, const char* to, const char* fix) {
            QTest::newRow(name) << file << from << to << fix;
        };
        const char* machine = "Guard.machine.json";
        addCase("unbound", "Main.scene.json", "{'steps': 'bo-steps'}", "{}", "Bind Steps to Bo · Counter");
        addCase("lost target", machine, "'target': 'walk'", "'target': 'wakl'", "Lead to Walk");
        addCase("lost initial", machine, "'initial': 'walk'", "'initial': 'gone'", "Start in the first state");
        addCase("lost event", machine, "'event': 'alarm'", "'event': 'alarmm'", "Listen to Alarm");
        addCase("lost output", machine, "'fire': 'tired'", "'fire': 'gone'", "Delete the link");
        addCase("unreachable", machine, "{'id': 'idle'", "{'id': 'far'}, {'id': 'idle'", "Delete the state");
        addCase("shadowed", machine, "'target': 'run'}",
                "'target': 'run'}, {'id': 'late', 'event': 'alarm', 'if': [{'left': 1, 'op': '<', 'right': 2}]}",
                "Ask it first");
        addCase("loop", machine, "'name': 'Idle'", "'transitions': [{'id': 'spin', 'target': 'idle'}]",
                "Let it wait a second");
        addCase("template's slot", "Spare.machine.json", "'name': 'Only'", "'machine': 'guard'",
                "Give Spare a slot for Steps");
    }
    void eachFixMendsItsProblem()
    {
        QFETCH(QString, file);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, firstFix);
        Files files = guardFiles();
        std::string& text = files[file.toStdString()];
        text = QString::fromStdString(text).replace(from, to).toStdString();
        Editing editing("");
        editing.project = projectOf(files);
        const auto problems = editing.project.problems();
        QVERIFY(!problems.empty());
        const auto fixes = fixesFor(editing.project, problems[0]);
        QVERIFY2(!fixes.empty(), problems[0].message.c_str());
        QCOMPARE(QString::fromStdString(fixes[0].label), firstFix);
        for (const Fix& fix : fixes) {
            QCOMPARE(editing.apply([&](Draft& draft) { fix.apply(draft, {problems.data(), 1}); }), "");
            QCOMPARE(std::ranges::count(editing.project.problems(), problems[0].code, &Problem::code), 0);
            QVERIFY(editing.undo());
        }
    }

    void randomEditsLeaveNoErrorsAndUndoWhole()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 30; ++round) {
            Editing editing = guards();
            const std::string before = everything(editing);
            for (int step = 0; step < 25; ++step) {
                const auto states = StateTree(editing.file("guard").root).branchOf({});
                const auto any = [&] {
                    return inGuard(states.empty() || random() % 5 == 0 ? Id() : states[random() % states.size()]->id);
                };
                const std::vector one{any()};
                const Address other = any();
                const auto kind = static_cast<StateKind>(random() % stateKindNames.size());
                const auto choice = one[0].isAsset() ? 0 : random() % 8;
                editing.apply([&](Draft& draft) {
                    switch (choice) {
                    case 0: addState(draft, other, "New", {}, kind); break;
                    case 1: nestStates(draft, one, other); break;
                    case 2: setStateKind(draft, one[0], kind); break;
                    case 3: addTransition(draft, other, one[0].entry, {{Key::Event, "stop"}}); break;
                    case 4: makeInitial(draft, one[0]); break;
                    case 5: paste(draft, copyEntries(draft.project, one), other); break;
                    case 6: setTemplateOf(draft, one[0], "spare"); break;
                    default: removeEntries(draft, one);
                    }
                });
                const QString found = errors(editing);
                QVERIFY2(found.isEmpty(), qPrintable(QString::number(choice) + ' ' + found + outline(editing)));
            }
            while (editing.undo()) {
            }
            QCOMPARE(everything(editing), before);
        }
    }
};

CUEWIRE_TEST(MachineEditTest)

} // namespace cuewire::test

#include "MachineEditTest.moc"
