#include "Program.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <QDir>
#include <QTest>

namespace cuewire::test {
namespace {

QStringList textsOf(const Data& list)
{
    QStringList texts;
    for (const Data& item : list.items())
        texts += shown(item.text());
    return texts;
}

/// LINK(ARGS) without the filler argument ".", +STATE, -STATE or unhandled. Empty for other records.
QString wordFor(const Data& record)
{
    const std::string_view kind = record["kind"].text();
    if (kind == "enter" || kind == "exit")
        return (kind == "enter" ? '+' : '-') + shown(record["state"].text());
    if (kind != "invoke")
        return kind == "unhandled" ? "unhandled" : "";
    QStringList args;
    for (const Data& arg : record["args"].items()) {
        if (arg != Data("."))
            args += shown(writeData(arg));
    }
    return shown(record["link"].text()) + (args.empty() ? "" : '(' + args.join(',') + ')');
}

} // namespace

class CaseTest : public QObject {
    Q_OBJECT

private slots:
    void plays_data()
    {
        QTest::addColumn<QString>("folder");
        const QDir cases(CUEWIRE_SOURCE_DIR "/tests/cases");
        constexpr auto folders = QDir::Dirs | QDir::NoDotAndDotDot;
        for (const QString& group : cases.entryList(folders)) {
            for (const QString& name : QDir(cases.filePath(group)).entryList(folders))
                QTest::addRow("%s/%s", qPrintable(group), qPrintable(name)) << cases.filePath(group + '/' + name);
        }
    }

    void plays()
    {
        QFETCH(QString, folder);
        const Data wanted = *readData(*FolderSource(pathFromUtf8(folder.toStdString())).read("case.json"));
        const Outcome outcome = runCuewire(QStringList{"play", folder, "--trace", "jsonl"} + textsOf(wanted["play"]));
        QStringList words;
        QStringList errors;
        for (const Data& record : outcome.jsonLines()) {
            QVERIFY(!record.isNull());
            if (const QString word = wordFor(record); !word.isEmpty())
                words += word + (record["frame"] == Data(0) ? "" : '@' + jsonOf(record["frame"]));
            else if (record["kind"] == Data("error"))
                errors += shown(record["code"].text());
        }
        const QStringList expected = textsOf(wanted["expect"]);
        // A leading "..." stands for any beginning.
        if (expected.value(0) == "...")
            words = QStringList("...") + words.mid(words.size() + 1 - expected.size());
        QStringList expectedErrors = textsOf(wanted["errors"]);
        expectedErrors.sort();
        errors.sort();
        QCOMPARE(words.join(' '), expected.join(' '));
        QCOMPARE(errors, expectedErrors);
        QCOMPARE(outcome.status, errors.empty() ? 0 : 1);
    }
};

CUEWIRE_TEST(CaseTest)

} // namespace cuewire::test

#include "CaseTest.moc"
