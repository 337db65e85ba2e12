#include "fuzz/targets/Target.h"
#include "support/TestRunner.h"

#include <QDir>
#include <QTest>

namespace cuewire::test {

/// Runs each target on its seeds, and on the inputs with which it once failed.
class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void isSurvived_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("input");
        for (const auto& [name, target] : fuzzTargets()) {
            const auto seeds = target.seeds();
            QVERIFY2(!seeds.empty(), name.c_str());
            for (std::size_t number = 0; number < seeds.size(); ++number)
                QTest::addRow("%s/seed-%zu", name.c_str(), number + 1)
                    << name.c_str() << QByteArray::fromStdString(seeds[number]);
        }
        const QDir inputs(CUEWIRE_SOURCE_DIR "/tests/fuzz/inputs");
        for (const QString& target : inputs.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            for (const QFileInfo& found : QDir(inputs.filePath(target)).entryInfoList(QDir::Files)) {
                QFile file(found.filePath());
                QVERIFY(file.open(QIODevice::ReadOnly));
                QTest::newRow(qPrintable(target + '/' + found.fileName())) << target << file.readAll();
            }
        }
    }

    void isSurvived()
    {
        QFETCH(QString, target);
        QFETCH(QByteArray, input);
        try {
            fuzzTargets().at(target.toStdString()).run(input.toStdString());
        } catch (const std::exception& error) {
            QFAIL(error.what());
        }
    }
};

CUEWIRE_TEST(ReplayTest)

} // namespace cuewire::test

#include "ReplayTest.moc"
