#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <QStringEncoder>
#include <QTest>

namespace cuewire::test {
namespace {

Asset sceneFrom(const QByteArray& bytes)
{
    return readAsset("Main.scene.json", Kind::Scene, bytes.toStdString());
}

QByteArray encoded(const QString& text, QStringConverter::Encoding encoding, bool withBom)
{
    return QStringEncoder(encoding, withBom ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default)(text);
}

QByteArray withThirdLine(const QByteArray& line)
{
    return "{\n\"format\": 1,\n" + line + "\n}\n";
}

} // namespace

class ReaderTest : public QObject {
    Q_OBJECT

private slots:
    void spellingDoesNotMatter_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QString text =
            "{\"format\": 1, \"id\": \"main\",\n\"objects\": [\n{\"id\": \"a\", \"name\": \"Tür 🚪\"}]}\n";
        const auto with = [&](const char* from, const char* to) { return QString(text).replace(from, to).toUtf8(); };
        QTest::newRow("UTF-8") << text.toUtf8();
        QTest::newRow("UTF-8 with BOM") << encoded(text, QStringConverter::Utf8, true);
        QTest::newRow("UTF-16LE with BOM") << encoded(text, QStringConverter::Utf16LE, true);
        QTest::newRow("UTF-16BE with BOM") << encoded(text, QStringConverter::Utf16BE, true);
        QTest::newRow("UTF-16LE") << encoded(text, QStringConverter::Utf16LE, false);
        QTest::newRow("CRLF") << with("\n", "\r\n");
        QTest::newRow("tabs") << with(": ", "\t:\t");
        QTest::newRow("trailing commas") << with("}]}", ",},],}");
        QTest::newRow("escapes") << with("ür 🚪", R"(\u00fcr \ud83d\udeaa)");
        QTest::newRow("key order") << with(R"("format": 1, "id": "main")", R"("id": "main", "format": 1)");
        QTest::newRow("defaults") << with("\"a\",", R"("a", "active": true, "parent": null, "components": [],)");
    }

    void spellingDoesNotMatter()
    {
        QFETCH(QByteArray, bytes);
        const Asset scene = sceneFrom(bytes);
        QVERIFY2(!scene.fault, scene.fault ? scene.fault->message.c_str() : "");
        QCOMPARE(scene.root.children.at(0).line, 3U);
        QCOMPARE(shown(writeAsset(scene.root)).simplified(),
                 R"({ "format": 1, "id": "main", "objects": [ { "id": "a", "name": "Tür 🚪" } ] })");
    }

    void faults_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("code");
        QTest::addColumn<uint>("line");
        QTest::addColumn<QString>("cause");
        const auto onThirdLine = [](const char* name, const QByteArray& line, const char* cause) {
            QTest::newRow(name) << withThirdLine(line) << "syntax" << 3U << cause;
        };
        QTest::newRow("empty") << QByteArray(" \n") << "syntax" << 1U << "empty";
        QTest::newRow("cut off") << QByteArray("{\n\"format\": 1,\n\"id\": \"ma") << "syntax" << 3U << "cut off";
        QTest::newRow("zeroed") << QByteArray(64, '\0') << "syntax" << 1U << "NUL";
        QTest::newRow("text after the end") << QByteArray("{\"format\": 1}\n}") << "syntax" << 2U << "follows";
        QTest::newRow("NUL after the end") << QByteArray("{\"format\": 1}\n\0x", 16) << "syntax" << 2U << "NUL";
        QTest::newRow("no group") << QByteArray("[]") << "invalid-value" << 1U << "one group";
        QTest::newRow("no format") << QByteArray("{}") << "invalid-value" << 1U << "\"format\": 1";
        QTest::newRow("format with a point")
            << QByteArray("{\"format\": 1.0}") << "invalid-value" << 1U << "decimal number (1.0)";
        QTest::newRow("format as text") << QByteArray("{\"format\": \"1\"}") << "invalid-value" << 1U << "has text";
        QTest::newRow("newer") << QByteArray("{\n\"format\": 2, \"objects\": 7}") << "newer-format" << 2U << "format 2";
        QTest::newRow("deep") << withThirdLine("\"x\": " + QByteArray(100'000, '[')) << "too-large" << 3U << "nest";
        onThirdLine("merge conflict", "<<<<<<< HEAD\n\"id\": \"a\"\n=======\n\"id\": \"b\"\n>>>>>>> x",
                    "merge conflict");
        onThirdLine("missing comma", R"("id": "ü" "note": "")", "Column 11: A comma");
        onThirdLine("comment", "// mine", "no comments");
        onThirdLine("single quotes", "\"id\": 'a'", "double quotes");
        onThirdLine("NaN", R"("x": NaN)", "no NaN");
        onThirdLine("no-break space", "\"x\":\u00A0 1", "no-break space");
        onThirdLine("Markdown", "```", "Markdown");
        onThirdLine("Latin-1", "\"note\": \"T\xFCr\"", "UTF-8");
        onThirdLine("backslash", R"("note": "C:\Users")", "backslash");
        onThirdLine("NUL escape", R"("note": "\u0000")", "no character");
        onThirdLine("low surrogate", R"("note": "\udc00")", "no character");
        onThirdLine("high surrogate", R"("note": "\ud800x")", "no character");
        onThirdLine("repeated key", R"("format": 1)", "twice");
        onThirdLine("repeated unknown key", R"("x": 1, "x": 2)", "twice");
        onThirdLine("repeated key in a value", R"("x": {"y": 1, "z": 1, "y": 2})", "twice");
        onThirdLine("repeated output", R"("objects": [{"components": [{"outputs": {"a": [{}], "a": []}}]}])", "twice");
    }

    void faults()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, code);
        QFETCH(uint, line);
        QFETCH(QString, cause);
        const Asset scene = sceneFrom(bytes);
        QVERIFY(scene.fault);
        QVERIFY2(shown(scene.fault->message).contains(cause), scene.fault->message.c_str());
        QCOMPARE(shown(scene.fault->code.name), code);
        QCOMPARE(scene.fault->file, "Main.scene.json");
        QCOMPARE(scene.fault->line, line);
    }

    void aFileCutAnywhereIsRefused()
    {
        const QString text =
            R"({"format": 1, "id": "ü🚪", "objects": [{"id": "a", "active": false, "x": [-1.5e3, null]}]})";
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const QByteArray bytes = encoded(text, encoding, true);
            QVERIFY(!sceneFrom(bytes).fault);
            for (qsizetype size = 0; size + 1 < bytes.size(); ++size)
                QVERIFY2(sceneFrom(bytes.first(size)).fault, qPrintable(QString::number(size)));
        }
    }

    void escapesAreReadBesideOtherCharacters()
    {
        const Data read = *readData("{\"a\\u0062\": [\"é\\n\\\"\\/€\", \"plain é\", \"\\ud83d\\ude00\", \"\", -12]}");
        QVERIFY(read["ab"] == Data::list({"é\n\"/€", "plain é", "😀", "", -12}));
    }

    void numbersAreExact()
    {
        const auto number = [](const char* digits) { return *readData(digits); };
        QVERIFY(number("9223372036854775807") == Data(INT64_MAX));
        QVERIFY(number("-9223372036854775808") == Data(INT64_MIN));
        QVERIFY(number("9007199254740993") == Data(std::int64_t{9'007'199'254'740'993}));
        QVERIFY(number("9223372036854775808") == Data(Data::HugeNumber{"9223372036854775808"}));
        QVERIFY(number("0.30000000000000004") == Data(0.1 + 0.2));
        QVERIFY(number("2.2250738585072011e-308") == Data(2.2250738585072011e-308));
        QVERIFY(number("1.7976931348623157E+308") == Data(1.7976931348623157e308));
        QVERIFY(number("5e-324") == Data(5e-324));
        QVERIFY(number("0.0e-30") == Data(0.0));
        QVERIFY(number("1.0").is<double>());
    }
};

CUEWIRE_TEST(ReaderTest)

} // namespace cuewire::test

#include "ReaderTest.moc"
