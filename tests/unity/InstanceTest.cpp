#include "Importing.h"

#include <fmt/format.h>

namespace cuewire::test::unity {

using cuewire::unity::Topic;

class InstanceTest : public QObject {
    Q_OBJECT

    /// Door (10) flashes the Lamp (22) of its child Bulb (20) on Ping, and has a Button (13) without calls.
    static UnityProject withDoor()
    {
        return UnityProject().add("Door.prefab",
                                  object(10, "Door") + relay(12, 10, "Ping", {call(local(22), "Flash")}) +
                                      button(13, 10, {}) + object(20, "Bulb", 10) + component(22, 20, "Lamp"));
    }

    static std::string sized(FileId target, std::string_view field, std::int64_t size)
    {
        return change(target, fmt::format("{}.m_PersistentCalls.m_Calls.Array.size", field), std::to_string(size));
    }

    static std::string sun() { return object(50, "Sun") + component(52, 50, "Lamp"); }

private slots:
    void objectsKeepTheirOrderAndFlags()
    {
        std::string scene = object(-30, "B", 10, false) + object(20, "A", 10) + object(10, "Top") + object(40, "First");
        scene.replace(scene.find("[]", scene.find("&11")), 2, "[{fileID: 21}, {fileID: 71}, {fileID: -29}]");
        scene += instance(70, "Door", change(10, "m_Name", "Gate") + change(20, "m_IsActive", "0"), 10) +
                 stripped(4, 71, 70, 11) + stripped(4, 81, 70, 21) + object(90, "Moth", 80) +
                 "--- !u!1660057539 &9\nSceneRoots:\n  m_Roots: [{fileID: 41}, {fileID: 11}]\n";
        QCOMPARE(Importing(withDoor().add("Main.unity", scene)).objects(),
                 "First Top Top/A Top/Gate Top/Gate/Bulb! Top/Gate/Bulb!/Moth Top/B!");
    }

    void anInstanceChangesAddsAndDropsCalls()
    {
        const std::string added = changedCall(12, "answer", 1, local(52), "Flicker") +
                                  changedCall(12, "answer", 2, local(52), "Flash") + sized(12, "answer", 2) +
                                  sized(13, "m_OnClick", 1) + changedCall(13, "m_OnClick", 0, asset("Ping"), "Raise");
        const Importing result(withDoor().add(
            "Main.unity",
            sun() + instance(1, "Door", change(10, "m_Name", "A") + added) +
                instance(2, "Door", change(10, "m_Name", "B") + change(12, "signal", asset("Pong"))) +
                instance(3, "Door", sized(12, "answer", 0) + changedCall(77, "answer", 0, local(52), "Flash"))));
        QCOMPARE(result.links(), "A, on Ping → Bulb · Lamp · Flash\nA, on Ping → Sun · Lamp · Flicker\n"
                                 "A, on Unity Button · On Click → Raise Ping\nB, on Pong → Bulb · Lamp · Flash");
        QCOMPARE(result.links("Door"), "Door, on Ping → Bulb · Lamp · Flash");
        QCOMPARE(result.notes(Topic::StaleOverride), "Assets/Main.unity");
        QCOMPARE(result.problems(), "");
    }

    void nestedPrefabsAndVariantsAreReachedFromOutside()
    {
        constexpr FileId variant = -8'000'000'000'000'000'001;
        constexpr FileId nested = 6'000'000'000'000'000'000;
        const auto outer = [](FileId inner) { return (((inner ^ variant) & INT64_MAX) ^ nested) & INT64_MAX; };
        const Importing result(
            withDoor()
                .add("Shut.prefab",
                     instance(variant, "Door", change(10, "m_IsActive", "0") + change(12, "signal", asset("Pong"))))
                .add("House.prefab", object(10, "House") + instance(nested, "Shut", "", 10))
                .add("Main.unity", instance(1, "House", change(outer(10), "m_IsActive", "1")) + instance(2, "House") +
                                       stripped(114, 5, 2, outer(22)) + object(50, "O") +
                                       relay(52, 50, "Ping", {call(local(5), "Flicker")})));
        QCOMPARE(result.objects(), "House House/Door House/Door/Bulb House House/Door! House/Door!/Bulb O");
        QCOMPARE(result.played({"Ping", "Pong"}),
                 shown(fmt::format("52.signal.answer.0 1/{}/{}/12.signal.answer.0", nested, variant)));
        QCOMPARE(result.problems(), "");
    }

    void componentsAreAddedAndRemoved()
    {
        const Importing result(withDoor().add(
            "Main.unity", sun() +
                              instance(1, "Door", "", 0, fmt::format("m_RemovedComponents: [{}]", asset("Door", 12))) +
                              stripped(1, 5, 1, 20) + relay(6, 5, "Ping", {call(local(52), "Flash")})));
        QCOMPARE(result.played({"Ping"}), "6.signal.answer.0");
        QCOMPARE(result.problems(), "");
    }

    void aBlankThatInstancesFillIsAProblemOnlyWhereItStaysEmpty()
    {
        UnityProject source;
        source.add("Switch.prefab", object(10, "Switch") + relay(12, 10, "", {call(local(0), "Flash")}));
        QCOMPARE(problemCodes(Importing(source).project), "missing-event missing-target");

        const std::string heard = change(12, "signal", asset("Ping"));
        const std::string filled =
            sun() + instance(1, "Switch",
                             heard + change(12, "answer.m_PersistentCalls.m_Calls.Array.data[0].m_Target", local(52)));
        const Importing sound(source.add("Main.unity", filled));
        QCOMPARE(sound.problems(), "");
        QCOMPARE(sound.played({"Ping"}), "1/12.signal.answer.0");

        const Importing broken(source.add("Main.unity", filled + instance(2, "Switch", heard)));
        QCOMPARE(problemCodes(broken.project), "missing-target");
        QVERIFY(broken.problems().startsWith("Main.scene.json"));
    }

    void anOverrideFindsAFieldByItsFormerName()
    {
        const Importing result(
            UnityProject()
                .add(
                    "Bell.cs",
                    R"(class Bell : MonoBehaviour { [FormerlySerializedAs("rung"), SerializeField] UnityEvent _tolled; })")
                .add("Tower.prefab",
                     object(10, "Tower") +
                         component(12, 10, "Bell", "rung: " + unityEvent({call(asset("Ping"), "Raise")})))
                .add("Main.unity", instance(1, "Tower", changedCall(12, "_tolled", 0, asset("Pong"), "Raise"))));
        QCOMPARE(result.links(), "Tower, on Bell · Tolled → Raise Pong");
    }

    void theOldFormOfAnInstanceIsRead()
    {
        QString scene = shown(instance(1, "Door") + stripped(114, 5, 1, 22) + object(50, "O") +
                              relay(52, 50, "Pong", {call(local(5), "Flicker")}));
        scene.replace("m_PrefabInstance", "m_PrefabInternal").replace("PrefabInstance:", "Prefab:");
        scene.replace("m_SourcePrefab", "m_ParentPrefab")
            .replace("m_CorrespondingSourceObject", "m_PrefabParentObject");
        QCOMPARE(Importing(withDoor().add("Main.unity", scene.toStdString())).links(),
                 "Door, on Ping → Bulb · Lamp · Flash\nO, on Pong → Bulb · Lamp · Flicker");
    }

    void aPartOfAModelCanBeCalled()
    {
        const Importing result(UnityProject()
                                   .add("Robot.fbx", "")
                                   .add("Main.unity", instance(1, "Robot", change(100, "m_Name", "Bob")) +
                                                          stripped(1, 4, 1, 100) + stripped(95, 5, 1, 9500) +
                                                          relay(6, 4, "Ping", {call(local(5), "Rebind")})));
        QCOMPARE(result.links(), "Bob, on Ping → Bob · Unity Animator · Rebind");
        QCOMPARE(result.problems(), "");
    }

    void loopsAndHugeSizesAreCutShort()
    {
        UnityProject source = withDoor();
        source.add("Loop.prefab", object(10, "Loop") + instance(1, "Loop", "", 10));
        for (int level = 0; level < 60; ++level) {
            const std::string inner = fmt::format("Level{}", level + 1);
            source.add(fmt::format("Level{}.prefab", level), object(10, "L") + instance(1, inner, "", 10));
        }
        const Importing result(source.add("Main.unity", instance(1, "Door", sized(12, "answer", 2'000'000'000))));
        QVERIFY(result.notes(Topic::PrefabTooLarge).contains("Assets/Loop.prefab in Assets/Loop.prefab"));
        QCOMPARE(result.links(), "Door, on Ping → Bulb · Lamp · Flash");
        QCOMPARE(result.problems(), "");
    }
};

CUEWIRE_TEST(InstanceTest)

} // namespace cuewire::test::unity

#include "InstanceTest.moc"
