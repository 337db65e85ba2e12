#include "Importing.h"

#include <fmt/format.h>

namespace cuewire::test::unity {

using cuewire::unity::Topic;

class CallTest : public QObject {
    Q_OBJECT

    /// O hears Ping. L has a Lamp (22), a script without source (23), an AudioSource (24) and a listener of Pong (25).
    static Importing withCalls(const std::vector<std::string>& calls, UnityProject source = {})
    {
        return Importing(
            source.add("Main.unity", object(10, "O") + relay(12, 10, "Ping", calls) + object(20, "L") +
                                         component(22, 20, "Lamp") + component(23, 20, "Absent") +
                                         "--- !u!82 &24\nAudioSource:\n  m_GameObject: {fileID: 20}\n  m_Enabled: 1\n" +
                                         relay(25, 20, "Pong", {call(local(22), "Flash")})));
    }

private slots:
    void aCallKeepsItsMeaning_data()
    {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("response");
        QTest::addColumn<QString>("codes");
        const auto row = [](const char* name, const std::string& given, const char* response, const char* codes = "") {
            QTest::newRow(name) << shown(given) << response << codes;
        };
        const std::string lamp = local(22);
        row("nothing", call(lamp, "Flash"), "L · Lamp · Flash");
        row("object", call(lamp, "Aim", 2, "m_ObjectArgument: {fileID: 11}"), "L · Lamp · Aim (O)");
        row("int", call(lamp, "Count", 3, "m_IntArgument: -3"), "L · Lamp · Count (-3)");
        row("float", call(lamp, "Dim", 4, "m_FloatArgument: 0.25"), "L · Lamp · Dim (0.25)");
        row("string", call(lamp, "Say", 5, "m_StringArgument: 007"), "L · Lamp · Say (“007”)");
        row("surrogates", call(lamp, "Say", 5, R"(m_StringArgument: "\u00E9\uD83D\uDE00")"), "L · Lamp · Say (“é😀”)");
        row("setter", call(lamp, "set_Lit", 6, "m_BoolArgument: 1"), "L · Lamp · Set Lit (true)");
        row("off", call(lamp, "Flash", 1, "", 0), "L · Lamp · Flash (off)");
        row("private", call(lamp, "Flicker"), "L · Lamp · Flicker");
        row("inherited", call(lamp, "StopAllCoroutines"), "L · Lamp · Stop All Coroutines");
        row("Unity's own", call(local(24), "Play"), "L · Unity Audio Source · Play");
        row("on the object", call(local(20), "SendMessage", 5, "m_StringArgument: Hi"),
            "L · Unity Game Object · Send Message (“Hi”)");
        row("raise", call(asset("Pong"), "Raise"), "Raise Pong");
        row("renamed", call(lamp, "Flush"), "L · Lamp · Flush", "missing-method");
        row("other parameter", call(lamp, "Dim", 3, "m_IntArgument: 1"), "L · Lamp · Dim(int) (1)", "missing-method");
        row("no such raise", call(asset("Pong"), "Fire"), "Pong · Signal · Fire", "missing-method");
        row("no source", call(local(23), "Go"), "", "unknown-method");
        row("no method", call(local(23), ""), "", "missing-method");
        row("no target", call(local(0), "Flash"), "", "missing-target");
        row("target deleted", call(local(99), "Flash"), "", "missing-target");
        row("asset deleted", call(asset("Gone"), "Raise"), "", "missing-target");
        row("no target, but off", call(local(0), "Flash", 1, "", 0), "");
    }

    void aCallKeepsItsMeaning()
    {
        QFETCH(QString, given);
        QFETCH(QString, response);
        const Importing result = withCalls({given.toStdString()});
        if (!response.isEmpty())
            QCOMPARE(result.links().section('\n', 0, 0), "O, on Ping → " + response);
        QTEST(problemCodes(result.project), "codes");
    }

    void setActiveAndEnabledAct()
    {
        const std::string off = "m_BoolArgument: 0";
        QCOMPARE(withCalls({}).played({"Ping", "Pong"}), "25.signal.answer.0");
        QCOMPARE(withCalls({call(local(20), "SetActive", 6, off)}).played({"Ping", "Pong"}),
                 "12.signal.answer.0(false)");
        QCOMPARE(withCalls({call(local(25), "set_enabled", 6, off)}).played({"Ping", "Pong"}),
                 "12.signal.answer.0(false)");
    }

    void thePayloadIsPassedOn()
    {
        UnityProject source;
        source
            .add("Pairs.cs",
                 "class Pairs : ScriptableObject { Action<int, string> on; public void Raise(int n, string s) {} }")
            .add("Ear.cs", "class Ear : MonoBehaviour { public Pairs pairs; public Both heard; class Both : "
                           "UnityEvent<int, string> {} "
                           "public void Take(int a) {} public void Take(int a, string b) {} }")
            .addAsset("In", "Pairs")
            .addAsset("Out", "Pairs")
            .add("Main.unity",
                 object(10, "O") +
                     component(12, 10, "Ear",
                               fmt::format("pairs: {}\nheard: {}", asset("In"),
                                           unityEvent({call(local(12), "Take", 0), call(asset("Out"), "Raise", 0)}))));
        const Importing result(source);
        QCOMPARE(result.problems(), "");
        QCOMPARE(
            Playing(result.project.assets()).raise(guidOf("In"), Struct{{{"n", 4}, {"s", "x"}}}).section(' ', 0, 0),
            "12.pairs.heard.0(4,x)");
    }

    void variablesAreChanged()
    {
        UnityProject source;
        source
            .add("Number.cs", "class Number : ScriptableObject { public float Value; public void SetValue(float f) {} "
                              "public void SetValue(Number n) {} public void ApplyChange(float f) {} }")
            .addAsset("Health", "Number", "Value: 1")
            .addAsset("Most", "Number", "Value: 9");
        const Importing result = withCalls({call(asset("Health"), "SetValue", 2, "m_ObjectArgument: " + asset("Most")),
                                            call(asset("Health"), "ApplyChange", 4, "m_FloatArgument: -0.5")},
                                           source);
        Playing playing(result.project.assets());
        playing.raise(guidOf("Ping"));
        QCOMPARE(playing.world().valueOf(guidOf("Health")), Value(8.5));
    }

    void aVariableRaisesItsChangedEventUnlessResetSilently()
    {
        UnityProject source;
        source
            .add("IntVariable.cs",
                 "class IntVariable : ScriptableObject { public int Value; public Signal Changed; public void "
                 "SetValue(int i) {} public void Reset(bool shouldTriggerEvents = false) {} }")
            .addAsset("Health", "IntVariable", "Value: 1\nChanged: " + asset("Pong"));
        const auto raisesPong = [&](const std::string& given) {
            const Importing result = withCalls({given}, source);
            return result.links().contains("Raise Pong") && result.problems().isEmpty();
        };
        QVERIFY(raisesPong(call(asset("Health"), "SetValue", 3, "m_IntArgument: 2")));
        QVERIFY(raisesPong(call(asset("Health"), "Reset", 6, "m_BoolArgument: 1")));
        QVERIFY(!raisesPong(call(asset("Health"), "Reset", 6, "m_BoolArgument: 0")));
    }

    void otherAssetsAreCalledAndHaveCallsOfTheirOwn()
    {
        UnityProject source;
        source.add("Quest.cs", "class Quest : ScriptableObject { public UnityEvent done; public void Begin() {} }")
            .addAsset("Rescue", "Quest", "done: " + unityEvent({call(asset("Pong"), "Raise")}));
        const Importing result = withCalls({call(asset("Rescue"), "Begin")}, source);
        QCOMPARE(result.objects(), "O L Unity Assets Unity Assets/Rescue");
        QCOMPARE(result.links("unity-scriptable-objects"), "Rescue, on Quest · Done → Raise Pong");
        QCOMPARE(result.problems(), "");
    }

    void scriptsDoNotTakeTheNamesOfBuiltInTypes()
    {
        const std::string trigger =
            fmt::format("m_Delegates:\n- eventID: 2\n  callback: {}", unityEvent({call(local(12), "Start")}));
        const Importing result(UnityProject()
                                   .add("Timer.cs", "class Timer : MonoBehaviour { void Start() {} }")
                                   .add("Main.unity", object(10, "O") + component(12, 10, "Timer") +
                                                          component(13, 10, "Button", trigger)));
        QCOMPARE(result.links(), "O, on Unity Button · Pointer Down → O · Timer Script · Start");
        QCOMPARE(result.problems(), "");
    }

    void callsInAFieldThatIsGoneAreOnlyReported()
    {
        const Importing result(UnityProject().add(
            "Main.unity",
            object(10, "O") + component(12, 10, "Lamp", "old: " + unityEvent({call(local(0), "Flash")}))));
        QCOMPARE(result.links(), "");
        QCOMPARE(result.notes(Topic::LeftoverCalls), "Assets/Main.unity");
    }
};

CUEWIRE_TEST(CallTest)

} // namespace cuewire::test::unity

#include "CallTest.moc"
