#include "support/Playing.h"
#include "support/Property.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// A ^ in a file starts the line that the problem should name.
struct Marked {
    Files files;
    QString place;
};

Marked withPlaceOfMark(Files files)
{
    QString place;
    for (auto& [path, text] : files) {
        if (const std::size_t at = text.find('^'); at != std::string::npos) {
            place = shown(fmt::format("{}:{}", path, std::ranges::count(text.substr(0, at), '\n') + 2));
            text[at] = '\n';
        }
    }
    return {std::move(files), place};
}

void addRow(const char* name, const char* code, const char* says, const std::string& text, const char* file = "")
{
    QTest::newRow(name) << code << says << shown(text) << file;
}

void addLinkRow(const char* name, const char* code, const char* says, const std::string& keys)
{
    addRow(name, code, says, object("a", hears("hit", response("r", "^" + keys))));
}

} // namespace

class ProblemTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsLocated_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("says");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("file");
        const std::string add = "'target': 'a-count', 'method': 'add', ";
        addLinkRow("raise of nothing", "missing-event", "Did you mean “ping”", "'raise': 'pnig'");
        addLinkRow("raise of a variable", "missing-event", "is no event", "'raise': 'health'");
        addLinkRow("target", "missing-target", "Did you mean “a-count”", "'target': 'a-cont', 'method': 'reset'");
        addLinkRow("component", "missing-target", "has no Label",
                   "'target': 'a', 'component': 'Label', 'method': 'show'");
        addLinkRow("bus", "missing-target", "on the bus", "'bus': 'audio', 'method': 'mute'");
        addLinkRow("property", "missing-target", "no property",
                   add + "'args': [{'from': 'property', 'target': 'a-count', 'name': 'x'}]");
        addLinkRow("method", "missing-method", "Did you mean “add”", "'target': 'a-count', 'method': 'ad'");
        addLinkRow("argument", "type-mismatch", "must be a whole number, but is a decimal", add + "'args': [1.5]");
        addLinkRow("argument count", "type-mismatch", "takes 1 value, but is given 2", add + "'args': [1, 2]");
        addLinkRow("payload", "type-mismatch", "must be text", "'raise': 'word', 'args': [{'from': 'payload'}]");
        addLinkRow("field", "type-mismatch", "no field", add + "'args': [{'from': 'payload', 'field': 'x'}]");
        addLinkRow("struct", "type-mismatch", "victim", "'raise': 'damage', 'args': [{'struct': {'amount': 1}}]");
        addLinkRow("huge number", "invalid-value", "out of range", add + "'args': [9223372036854775808]");
        addLinkRow("negative delay", "invalid-value", "not negative", "'raise': 'ping', 'delay': -1");
        addLinkRow("delayed call", "invalid-value", "Only a raise", add + "'args': [1], 'delay': 1");
        addLinkRow("address", "invalid-value", "“to” must", "'raise': 'ping', 'to': {'path': 'Arena'}");
        addLinkRow("operator", "invalid-value", "“op”", "'raise': 'ping', 'if': [{'left': 1, 'op': '=', 'right': 1}]");
        addLinkRow("key in a link", "unknown-key", "Did you mean “delay”", "'raise': 'ping', 'dealy': 1");
        addRow("listener", "missing-event", "not in the project", object("a", "{'id': 'l', ^'event': 'gone'}"));
        addRow("on", "type-mismatch", "an object is needed", object("a", hears("ping", says("r"), "^'on': 'a-log'")));
        addRow("shape", "invalid-value", "true or false", object("a", {}, "^'active': 'no'"));
        addRow("stray", "invalid-value", "list of entries", "{'id': 'a', ^'components': 3}");
        addRow("no id", "invalid-value", "has no id", "^{'name': 'A'}");
        addRow("reserved id", "invalid-value", "not allowed", "^{'id': 'self'}");
        addRow("same id", "duplicate-id", "on line 2 and to the object on line 3", "{'id': 'a'}, ^{'id': 'a'}");
        addRow("parent", "missing-target", "Its parent", "{'id': 'a', ^'parent': 'b'}");
        addRow("parent loop", "parent-cycle", "a in b in a",
               "{'id': 'a', ^'parent': 'b'},\n{'id': 'b', 'parent': 'a'}");
        addRow("type", "unknown-component", "Did you mean “Counter”",
               object("a", {}, {}, "{'id': 'c', ^'type': 'Conter'}"));
        addRow("setting", "type-mismatch", "Value must be",
               object("a", {}, {}, component("c", "Counter", "^'properties': {'value': 'x'}")));
        addRow("output", "missing-event", "no output",
               object("a", {}, {}, component("c", "Counter", "'outputs': {^'chnged': [" + says("r") + "]}")));
        addRow("loop", "event-cycle", "Ping → Pong → Ping",
               object("a", hears("ping", raises("there", "pong")) + "{'id': 'l', 'event': 'pong', 'responses': [^" +
                               raises("back", "ping") + "]}"));
        addRow("cannot wake", "cannot-wake", "While inactive",
               object("a",
                      "{'id': 'l', 'event': 'ping', 'responses': [^" + calls("r", "self", "setActive", "true") + "]}",
                      "'active': false"));
        addRow("event type", "invalid-value", "IntGameEvent", asset("x", "^'type': 'IntEvent'"), "In/X.event.json");
        addRow("order", "invalid-value", "newestFirst", asset("x", "'type': 'GameEvent', ^'order': 'new'"),
               "X.event.json");
        addRow("initial", "type-mismatch", "initial value", asset("x", "'type': 'int', ^'initial': 'a'"),
               "X.variable.json");
        addRow("copied file", "duplicate-id", "Ping.event.json and Z.event.json",
               "^" + asset("ping", "'type': 'GameEvent'"), "Z.event.json");
        addRow("start scene", "missing-target", "scene “gone”", "{'format': 1, ^'startScene': 'gone'}", "cuewire.json");
        addRow("syntax", "syntax", "colon", "{'format': 1, ^'id' 'x'}", "X.set.json");
        addRow("newer", "newer-format", "Update", "{^'format': 2}", "X.prefab.json");
    }

    void eachIsLocated()
    {
        QFETCH(QString, code);
        QFETCH(QString, says);
        QFETCH(QString, text);
        QFETCH(QString, file);
        const auto [files, place] = withPlaceOfMark(
            file.isEmpty() ? filesWith(text.toStdString()) : filesWith({}, {{file.toStdString(), text.toStdString()}}));
        const Project project = projectOf(files);
        const QString lines = problemLines(project);
        QVERIFY2(lines.startsWith(place + ": ") && lines.contains(says), qPrintable(place + " expected in " + lines));
        QCOMPARE(problemCodes(project), code);
        const bool isWarning = code.startsWith("unknown") || code == "event-cycle" || code == "cannot-wake";
        QCOMPARE(hasErrors(project.problems()), !isWarning);
    }

    void neitherOfTwoTwinsIsPicked()
    {
        Playing run(object("a", hears("pong", calls("r", "twin", "destroy")) + hears("ping", says("s"))) +
                        "{'id': 'twin'}, {'id': 'twin'}",
                    {{"Copy.event.json", asset("ping", "'type': 'GameEvent'")}});
        QCOMPARE(run.words().split(' '), QStringList(4, "!duplicate-id"));
        QCOMPARE(run.raise("pong"), "");
        QCOMPARE(failureOf([&] { run.raise("ping"); }), "missing-event");
    }

    void aLoopThatEndsIsNoProblem()
    {
        const std::string listeners = hears("ping", raises("a1", "ping", "'delay': 'nextFrame'")) +
                                      hears("pong", raises("a2", "pong"), "'once': true") +
                                      hears("health", changes("a3", "health", "clamp", "0, 5")) +
                                      hears("boom", raises("a4", "boom", "'enabled': false"));
        QCOMPARE(problemLines(projectOf(filesWith(object("a", listeners)))), "");
    }

    void aLoopAcrossFilesIsFound()
    {
        const Project project = projectOf(
            filesWith(object("a", hears("ping", changes("there", "health", "add", "1"))),
                      {{"Hud.scene.json", withObjects("hud", object("b", hears("health", raises("back", "ping"))))}}));
        QCOMPARE(problemCodes(project), "event-cycle");
    }

    void problemsFollowChangesToOtherFiles()
    {
        Project project = projectOf(filesWith(object("a", hears("hit", calls("r", "a-count", "add", payload)))));
        QCOMPARE(problemCodes(project), "");
        const Asset hit = project.take("Hit.event.json");
        QCOMPARE(problemCodes(project), "missing-event");
        project.put({hit.path, Entry::make(Kind::Event, "hit", {{Key::Type, "StringGameEvent"}})});
        QCOMPARE(problemCodes(project), "type-mismatch");
        project.put({hit.path, Entry::make(Kind::Event, "other", {{Key::Type, "IntGameEvent"}})});
        QCOMPARE(problemCodes(project), "missing-event");
        project.put(hit);
        QCOMPARE(problemCodes(project), "");
    }
};

CUEWIRE_TEST(ProblemTest)

} // namespace cuewire::test

#include "ProblemTest.moc"
