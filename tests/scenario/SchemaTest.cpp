#include "cuewire/format/Reader.h"
#include "cuewire/project/Scenario.h"
#include "cuewire/schema/Warnings.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QDirIterator>
#include <QProcess>
#include <QTest>
#include <QUrl>

namespace cuewire::test {
namespace {

constexpr const char* schemaFolder = CUEWIRE_SOURCE_DIR "/assets/schemas";

constexpr const char* declarations = R"({'format': 1, 'id': 'game', 'types': [{
    'id': 'door', 'name': 'Door', 'category': 'Level', 'formerly': ['Gate'], 'partial': true,
    'properties': [{'name': 'speed', 'type': 'float', 'initial': 1.5, 'minimum': 0, 'setter': 'hurry'},
                   {'name': 'creak', 'type': 'string', 'refers': 'sound', 'note': 'On opening.'},
                   {'name': 'opensOn', 'type': 'event', 'role': 'hears', 'method': 'open', 'payload': 'none'}],
    'methods': [{'name': 'open', 'formerly': ['unbar'], 'inCode': true}, {'name': 'lock', 'parameters': [{'name': 'key', 'type': 'int'}]}],
    'outputs': [{'name': 'opened', 'payload': 'object'}]}]})";

const std::map<Kind, std::string_view>& definitionNames()
{
    static const std::map<Kind, std::string_view> names{{Kind::Project, "project"},
                                                        {Kind::Event, "event"},
                                                        {Kind::Variable, "variable"},
                                                        {Kind::Set, "set"},
                                                        {Kind::Scene, "scene"},
                                                        {Kind::Prefab, "prefab"},
                                                        {Kind::Machine, "machine"},
                                                        {Kind::Declarations, "components"},
                                                        {Kind::Scenario, "test"},
                                                        {Kind::Object, "object"},
                                                        {Kind::Component, "component"},
                                                        {Kind::Listener, "listener"},
                                                        {Kind::Link, "link"},
                                                        {Kind::State, "state"},
                                                        {Kind::Transition, "transition"},
                                                        {Kind::Slot, "slot"},
                                                        {Kind::Local, "local"},
                                                        {Kind::Port, "port"},
                                                        {Kind::Declaration, "declaration"}};
    return names;
}

const Data& definitions()
{
    static const Data schema = *readData(*FolderSource(schemaFolder).read("entries.schema.json"));
    return schema["definitions"];
}

const Data& resolved(const Data& schema)
{
    return schema["$ref"].isNull() ? schema : definitions()[fileNameOf(schema["$ref"].text())];
}

template <class Items, class Name>
QString sortedNames(const Items& items, Name name)
{
    QStringList names;
    for (const auto& item : items)
        names << shown(std::invoke(name, item));
    names.sort();
    return names.join(' ');
}

/// Empty for a key that has several forms.
std::string_view typeFor(KeyShape shape)
{
    static constexpr std::array<std::string_view, 8> types{"boolean", "integer", "string", "array",
                                                           "object",  "",        "array",  "object"};
    return types.at(static_cast<std::size_t>(shape));
}

/// What the `jsonschema` program says of the files, a verdict for each.
QString verdictsOn(const QString& schema, const QStringList& files)
{
    QStringList arguments{"--output", "pretty", "--base-uri",
                          QUrl::fromLocalFile(QString(schemaFolder) + '/').toString()};
    for (const QString& file : files)
        arguments << "--instance" << file;
    QProcess validator;
    validator.setProcessChannelMode(QProcess::MergedChannels);
    validator.start("jsonschema", arguments << QString("%1/%2.schema.json").arg(schemaFolder, schema));
    return validator.waitForFinished(120'000) ? QString::fromUtf8(validator.readAll())
                                              : "jsonschema: " + validator.errorString();
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachEntryHasTheKeysOfItsFieldList()
    {
        for (std::size_t number = 0; number < static_cast<std::size_t>(Kind::Stray); ++number) {
            const auto kind = static_cast<Kind>(number);
            if (kind == Kind::Script)
                continue;
            const Data& properties = definitions()[definitionNames().at(kind)]["properties"];
            QCOMPARE(sortedNames(properties.members(), &Data::Member::key),
                     sortedNames(keysOf(kind), [](Key key) { return infoOf(key).name; }));
            for (const Key key : keysOf(kind)) {
                const KeyInfo& info = infoOf(key);
                const Data& schema = resolved(properties[info.name]);
                const bool hasDefault =
                    info.fallback.number() || info.fallback.is<bool>() || !info.fallback.text().empty();
                QVERIFY2(info.shape == KeyShape::Free || schema["type"].text() == typeFor(info.shape),
                         std::string(info.name).c_str());
                QCOMPARE(jsonOf(schema["default"]), jsonOf(hasDefault ? info.fallback : Data()));
                if (info.shape == KeyShape::Entries)
                    QCOMPARE(shown(fileNameOf(schema["items"]["$ref"].text())),
                             shown(definitionNames().at(info.holds)));
            }
        }
    }

    void theStepsTypesAndWarningsAreThoseOfTheCode()
    {
        const auto steps = definitions()["step"]["oneOf"].items();
        QCOMPARE(steps.size(), stepForms().size());
        for (const StepForm& form : stepForms()) {
            std::vector<std::string_view> keys = form.keys;
            keys.insert(keys.end(), {"note", form.isExpectation() ? "expect" : form.word});
            QCOMPARE(
                sortedNames(steps[static_cast<std::size_t>(form.kind)]["properties"].members(), &Data::Member::key),
                sortedNames(keys, std::identity()));
        }
        QCOMPARE(sortedNames(definitions()["event"]["properties"]["type"]["enum"].items(), &Data::text),
                 sortedNames(allTypes(), &TypeInfo::eventName));
        std::vector<TypeInfo> ofVariables;
        std::ranges::copy_if(allTypes(), std::back_inserter(ofVariables),
                             [](const TypeInfo& info) { return typeNamed(info.name).has_value(); });
        QCOMPARE(sortedNames(definitions()["typeName"]["enum"].items(), &Data::text),
                 sortedNames(ofVariables, &TypeInfo::name));
        QCOMPARE(sortedNames(definitions()["ignore"]["items"]["enum"].items(), &Data::text),
                 sortedNames(warningCodes, &Code::name));
    }

    void aValidatorTakesTheSamplesAndRefusesASlip_data()
    {
        QTest::addColumn<QString>("schema");
        QTest::addColumn<QString>("slip");
        const auto row = [](const char* schema, const char* slip) { QTest::newRow(schema) << schema << slip; };
        row("project", "'stepsPerSecond': 0");
        row("event", "'id': 'a', 'type': 'IntEvent'");
        row("variable", "'id': 'self', 'type': 'int'");
        row("set", "'id': 'a', 'nte': ''");
        row("scene", "'id': 'a', 'objects': [{'id': 'b', 'components': [{'id': 'c', 'type': 'Button', 'outputs': "
                     "{'clicked': [{'id': 'd', 'raise': 'e', 'args': [{'from': 'paylod'}]}]}}]}]");
        row("prefab", "'id': 'a', 'objects': [{'id': 'b', 'active': 'no'}]");
        row("machine", "'id': 'a', 'states': [{'id': 'b', 'transitions': [{'id': 'c', 'after': -1}]}]");
        row("components",
            "'id': 'a', 'types': [{'id': 'b', 'name': 'B', 'properties': [{'name': 'c', 'type': 'number'}]}]");
        row("test", "'id': 'a', 'steps': [{'expect': 'invoked', 'link': 'b', 'times': -1}]");
    }
    void aValidatorTakesTheSamplesAndRefusesASlip()
    {
        QFETCH(const QString, schema);
        QFETCH(const QString, slip);
        QStringList files;
        const QString pattern = schema == "project" ? "cuewire.json" : "*." + schema + ".json";
        for (const char* folder : {"/assets", "/tests/formats", "/tests/cases/patterns", "/tests/cases/machines"}) {
            for (QDirIterator found(QString(CUEWIRE_SOURCE_DIR) + folder, {pattern}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 found.hasNext();)
                files << found.next();
        }
        // It holds slips on purpose.
        files.removeAll(CUEWIRE_SOURCE_DIR "/tests/formats/1/Scenes/Damaged.scene.json");
        const TempFolder slipped(
            {{"slip.json", "{'format': 1, " + slip.toStdString() + "}"}, {"components.json", declarations}});
        if (schema == "components")
            files << shown(toUtf8(slipped.path("components.json")));
        QVERIFY(!files.isEmpty());
        const QString verdicts = verdictsOn(schema, files + QStringList(shown(toUtf8(slipped.path("slip.json")))));
        QVERIFY2(verdicts.count("[SUCCESS]") == files.size(), qPrintable(verdicts));
        QVERIFY2(verdicts.contains(QRegularExpression(R"(\[ValidationError\]===\(.*slip\.json\))")),
                 qPrintable(verdicts));
    }
};

CUEWIRE_TEST(SchemaTest)

} // namespace cuewire::test

#include "SchemaTest.moc"
