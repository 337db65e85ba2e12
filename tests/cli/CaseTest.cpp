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

/// LINK(ARGS)@FRAME, without the filler argument "." and without frame 0.
QString wordFor(const Data& invoke)
{
    QStringList args;
    for (const Data& arg : invoke["args"].items()) {
        if (arg != Data("."))
            args += shown(writeData(arg));
    }
    return shown(invoke["link"].text()) + (args.empty() ? "" : '(' + args.join(',') + ')') +
           (invoke["frame"] == Data(0) ? "" : '@' + jsonOf(invoke["frame"]));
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
            if (record["kind"] == Data("invoke"))
                words += wordFor(record);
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
