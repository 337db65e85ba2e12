#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/project/Usages.h"

#include <QTest>

namespace cuewire::test {
namespace {

QString placesOf(const std::vector<Usage>& usages)
{
    static constexpr std::array roles{"raises", "hears", "changes", "reads", "names"};
    QStringList places;
    for (const Usage& usage : usages)
        places += shown(fmt::format("{} {}:{}", roles.at(static_cast<std::size_t>(usage.role)), usage.address().asset,
                                    usage.address().entry));
    return places.join(", ");
}

} // namespace

class UsageTest : public QObject {
    Q_OBJECT

private slots:
    void listenersAreInTheOrderThatTheyHear()
    {
        const Project project = projectOf(filesWith(
            object("a", hears("ping", says("first")) + hears("pong", raises("send", "ping"))) + instance("i", "ear"),
            {{"Ear.prefab.json", withObjects("ear", object("top", hears("ping", says("inner"))))},
             {"Hud.scene.json", withObjects("hud", object("b", hears("ping", says("high"), "'priority': 1")))}}));
        QCOMPARE(placesOf(usagesOf(project, "ping")),
                 "raises main:send, hears hud:on-high, hears main:on-first, hears main:i/on-inner, hears ear:on-inner");
        QCOMPARE(placesOf(usagesOf(project, "ear")), "names main:i");
        QCOMPARE(placesOf(usagesOf(project, "main")), "names @project:");
        QCOMPARE(placesOf(usagesOf(project, "boom")), "");
    }

    void eachRoleOfAVariableIsListedOnce()
    {
        const std::string health = "{'from': 'variable', 'asset': 'health'}";
        const Project project = projectOf(
            filesWith(object("a", hears("health", changes("limit", "health", "clamp", health + ", " + health)))));
        QCOMPARE(placesOf(usagesOf(project, "health")), "hears main:on-limit, changes main:limit, reads main:limit");
    }

    void aMissingAssetStillHasItsUsages()
    {
        QCOMPARE(placesOf(usagesOf(projectOf(filesWith(object("a", hears("gone", says("r"))))), "gone")),
                 "hears main:on-r");
    }

    void callersIncludeThoseThatCouldFindIt()
    {
        const Project project = projectOf(filesWith(
            object("a", hears("ping", calls("add", "b-count", "add", "1") + calls("hide", "b", "setActive", "false") +
                                          says("own"))) +
                object("b"),
            {{"Hud.scene.json",
              withObjects(
                  "hud",
                  object(
                      "c",
                      hears("touched",
                            response("found",
                                     "'target': {'from': 'payload'}, 'component': 'Counter', 'method': 'reset'"))))}}));
        QCOMPARE(placesOf(callersOf(project, {"main", "b"})), "changes main:add, changes main:hide, changes hud:found");
        QCOMPARE(placesOf(callersOf(project, {"main", "b-count"})), "changes main:add, changes hud:found");
        QCOMPARE(placesOf(callersOf(project, {"main", "b-log"})), "");
    }
};

CUEWIRE_TEST(UsageTest)

} // namespace cuewire::test

#include "UsageTest.moc"
