#include "Importing.h"

#include "cuewire/format/Writer.h"

#include <fmt/format.h>

namespace cuewire::test::unity {

using cuewire::unity::Topic;

class ShapeTest : public QObject {
    Q_OBJECT

    static QString summaryOf(const Entry& entry)
    {
        QStringList words;
        for (const Key key : {Key::Type, Key::Order, Key::Fields, Key::Initial, Key::Replay, Key::Note}) {
            if (entry.has(key))
                words << (entry.text(key).empty() ? jsonOf(entry.written(key)) : shown(entry.text(key)));
        }
        return words.join(' ');
    }

    /// The links of one component of that class, with Ping in `first`, Pong in `second`, and a call in `a` and in `b`.
    static Importing withScript(std::string_view members)
    {
        const std::string fields =
            fmt::format("first: {}\na: {}\nsecond: {}\nb: {}", asset("Ping"), unityEvent({call(local(13), "Flash")}),
                        asset("Pong"), unityEvent({call(local(13), "Flicker")}));
        UnityProject source;
        if (!members.empty())
            source.add("Thing.cs", fmt::format("class Thing : MonoBehaviour {{ public Signal first, second; "
                                               "public UnityEvent a = new UnityEvent(), b; {} }}",
                                               members));
        return Importing(
            source.add("Main.unity", object(10, "O") + component(12, 10, "Thing", fields) + component(13, 10, "Lamp")));
    }

private slots:
    void classesAreKnownByTheirShape_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("expected");
        const QString generic = "abstract class Base<T> : ScriptableObject { event Action<T> fired; "
                                "public void Raise(T item) => fired?.Invoke(item); } ";
        QTest::newRow("channel")
            << "class It : ScriptableObject { public UnityAction<float> On; [TextArea] public string description; "
               "public void RaiseEvent(float f) { On.Invoke(f); } }"
            << "description: 'It''s\n  hot\n\n'"
            << "FloatGameEvent It's hot\n";
        QTest::newRow("backwards") << "class It : ScriptableObject { List<X> l; public void Raise() { Walk(); } "
                                      "void Walk() { for (int i = l.Count - 1; i >= 0; i--) l[i].Go(); } }"
                                   << ""
                                   << "GameEvent newestFirst";
        QTest::newRow("generic twice over")
            << generic + "class Base<A, B> : Base<B> {} class It : Base<int, Vector3> {}"
            << "_replayBufferSize: 2"
            << "Vector3GameEvent 2";
        QTest::newRow("empty struct") << generic + "struct Unit {} class It : Base<Unit> {}"
                                      << ""
                                      << "GameEvent";
        QTest::newRow("enum") << generic + "enum Mood { A = 1, B } class It : Base<Mood> {}"
                              << ""
                              << "IntGameEvent";
        QTest::newRow("component") << generic + "class It : Base<Lamp> {}"
                                   << ""
                                   << "ObjectGameEvent";
        QTest::newRow("foreign type") << generic + "class It : Base<Dictionary<int, string[]>> {}"
                                      << ""
                                      << "AnyGameEvent";
        QTest::newRow("struct")
            << generic + "struct Hit { public int Damage; public Color tint; int hidden; } class It : Base<Hit> {}"
            << ""
            << "StructGameEvent [{'name':'damage','type':'int'},{'name':'tint','type':'color'}]";
        QTest::newRow("two parameters")
            << "class It : ScriptableObject { Action<string, bool> on; public void Invoke(string who, bool loud = F(1, "
               "2)) {} }"
            << ""
            << "StructGameEvent [{'name':'who','type':'string'},{'name':'loud','type':'bool'}]";
        QTest::newRow("own verb") << "class It : ScriptableObject { public delegate void D(int n); D on; public void "
                                     "Shout(int n) { on(n); } }"
                                  << ""
                                  << "IntGameEvent";
        QTest::newRow("other file name") << "class Helper {} class Renamed : Signal {}"
                                         << ""
                                         << "GameEvent";
        QTest::newRow("partial")
            << "partial class It { Action on; } partial class It : ScriptableObject { public void Raise() {} }"
            << ""
            << "GameEvent";
        QTest::newRow("namespaces")
            << "using B; namespace A { class Base : ScriptableObject {} } namespace B { class Base : Signal {} } "
               "namespace C { class It : Base {} }"
            << ""
            << "GameEvent";
        QTest::newRow("code that misleads") << "\xEF\xBB\xBF// class It {\r\nclass It : ScriptableObject {\r\n string "
                                               "s = $\"{d[\"}\"]}\" + @\"\\\"; char c = '}';"
                                               "/* } */\r\n#if A\r\nvoid F() {\r\n#else\r\nvoid F(int i) "
                                               "{\r\n#endif\r\n}\r\nAction on; public void Raise() {} }"
                                            << ""
                                            << "GameEvent";
        QTest::newRow("event by name only")
            << "class It : ScriptableObject { public string eventName; public void Raise() {} }"
            << ""
            << "";
        QTest::newRow("input reader")
            << "class It : ScriptableObject { public event Action Jump, Duck; public void OnJump() { Jump(); } }"
            << ""
            << "";
        QTest::newRow("own base") << "class It : It { Action on; public void Raise() {} }"
                                  << ""
                                  << "";
        QTest::newRow("variable") << "class It : ScriptableObject { public float Value; }"
                                  << "Value: -Infinity"
                                  << "float -3.4028234663852886e+38";
        QTest::newRow("first value") << "class It : ScriptableObject { [SerializeField] int _value, _initialValue; }"
                                     << "_value: 3\n_initialValue: 7"
                                     << "int 7";
        QTest::newRow("variable that raises")
            << "class It : ScriptableObject { [SerializeField] Vector2 value; Action on; public void Raise() {} "
               "public Vector2 Value { get => value; set { Raise(); } } }"
            << "value: {x: 1, y: 2.5}"
            << "vector2 [1.0,2.5]";
        QTest::newRow("item with a value") << "class It : ScriptableObject { public int value; public Sprite icon; }"
                                           << "value: 3"
                                           << "";
    }

    void classesAreKnownByTheirShape()
    {
        QFETCH(QString, code);
        QFETCH(QString, fields);
        const Importing result(
            UnityProject().add("It.cs", code.toStdString()).addAsset("One", "It", fields.toStdString()));
        QTEST(summaryOf(result.named("One")), "expected");
        QCOMPARE(result.problems(), "");
    }

    void theSourceShowsWhichResponseAnswersWhichEvent()
    {
        const Importing result =
            withScript("void OnEnable() { first.On += Late; second.AddListener(() => a?.Invoke()); } "
                       "void Late() { Later(); } void Later() { b.Invoke(); }");
        QCOMPARE(result.links(), "O, on Ping → O · Lamp · Flicker\nO, on Pong → O · Lamp · Flash");
    }

    void withoutSourceAResponseAnswersTheEventBeforeIt()
    {
        QCOMPARE(withScript("").links(), "O, on Ping → O · Lamp · Flash\nO, on Pong → O · Lamp · Flicker");
    }

    void anEventThatCodeUsesIsAFieldWithItsRole()
    {
        const Importing result = withScript("Signal First => first; void Go() { First?.Raise(); a.Invoke(); } "
                                            "void OnEnable() { second.On += Wake; } void Wake() {}");
        const ComponentType& type = *result.project.catalog().find("Thing");
        QVERIFY(type.properties[0].heardBy.empty() && !type.properties[0].onlyNamesEvent);
        QCOMPARE(type.properties[1].heardBy, "Wake");
        QCOMPARE(result.imported.report.listeners, 0U);
        QCOMPARE(result.played({"Ping", "Pong"}), "12");
    }

    void listenersInListsAndBehindReferencesAreFound()
    {
        const std::string flash = unityEvent({call(local(13), "Flash")});
        const Importing result(
            UnityProject()
                .add("Hub.cs", "class Hub : MonoBehaviour { public Pair[] pairs; class Pair { public Signal e; public "
                               "UnityEvent r; } }")
                .add("Main.unity",
                     object(10, "O") + component(13, 10, "Lamp") +
                         component(12, 10, "Hub",
                                   fmt::format("pairs:\n- e: {}\n  r: {}\n- r: {}\n  e: {}", asset("Ping"), flash,
                                               flash, asset("Pong"))) +
                         component(14, 10, "Absent",
                                   fmt::format("r: {}\n_previouslyRegisteredEvent: {}\nwrap: {{_usage: 0, _event: {}}}",
                                               flash, asset("Ping"), asset("Pong"))) +
                         component(15, 10, "Absent",
                                   fmt::format("r: {}\nwrap: {{_usage: 1, _event: {}}}", flash, asset("Ping")))));
        QCOMPARE(result.played({"Ping"}), "12.pairs0E.pairs0R.0");
        QCOMPARE(result.played({"Pong"}), "12.pairs1E.pairs1R.0 14.wrap.r.0");
        QCOMPARE(result.notes(Topic::Instancer), "Assets/Main.unity");
    }

    void anEventWithoutSourceIsKnownByItsUseOrByLentScripts()
    {
        UnityProject source;
        source.addAsset("Score", "Packaged").addAsset("Chooser", "Other", "next: " + asset("Score"));
        source.add("Main.unity", object(10, "O") + button(12, 10,
                                                          {call(asset("Score"), "Raise", 3, "m_IntArgument: 4"),
                                                           call(asset("Chooser"), "Raise")}));
        const Importing guessed(source);
        QCOMPARE(summaryOf(guessed.named("Score")), "AnyGameEvent");
        QCOMPARE(summaryOf(guessed.named("Chooser")), "");
        QCOMPARE(guessed.notes(Topic::GuessedEvent), "Assets/Score.asset");

        source.files["PackageCache/kit/Packaged.cs"] =
            "class Packaged : ScriptableObject { Action<int> on; public void Raise(int n) {} }";
        source.files["PackageCache/kit/Packaged.cs.meta"] = "guid: " + guidOf("Packaged");
        QCOMPARE(summaryOf(Importing(source).named("Score")), "IntGameEvent");
    }
};

CUEWIRE_TEST(ShapeTest)

} // namespace cuewire::test::unity

#include "ShapeTest.moc"
