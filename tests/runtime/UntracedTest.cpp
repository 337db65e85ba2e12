#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

/// Without a trace, turns are prepared ahead. They must fail, and go on, as they do with one.
class UntracedTest : public QObject {
    Q_OBJECT

private slots:
    void aFailedResponseIsRecordedAndTheNextStillRuns()
    {
        Playing run(object("a", hears("hit", calls("first", "b-count", "add", payload) +
                                                 calls("second", "a-count", "add", "1"))) +
                        object("b"),
                    {}, builtIns(), false);
        QCOMPARE(run.raise("hit", INT64_MAX), "");
        QCOMPARE(run.raise("hit", 1), "!overflow");
        QCOMPARE(run.count("a"), 2);
        QCOMPARE(run.count("b"), INT64_MAX);
    }

    void aConditionThatCannotBeDecidedIsRecordedOnce()
    {
        const std::string_view isPositive = "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 0}]";
        Playing run(object("a", hears("anything", calls("r", "a-count", "add", "1"), isPositive)), {}, builtIns(),
                    false);
        QCOMPARE(run.raise("anything", std::string("word")), "!type-mismatch");
        QCOMPARE(run.raise("anything", 0.5), "");
        QCOMPARE(run.raise("anything", -1), "");
        QCOMPARE(run.count("a"), 1);
    }
};

CUEWIRE_TEST(UntracedTest)

} // namespace cuewire::test

#include "UntracedTest.moc"
