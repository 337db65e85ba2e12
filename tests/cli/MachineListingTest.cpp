#include "cli/Program.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class MachineListingTest : public QObject {
    Q_OBJECT

    static constexpr const char* bossArena = CUEWIRE_SOURCE_DIR "/assets/samples/BossArena";

private slots:
    void linksListsAMachinesResponses()
    {
        QVERIFY(runCuewire({"links", bossArena}).out.contains("Fighting, on exit → Weapons · Set Active (false)"));
    }

    void theGraphJoinsEventsToTransitions()
    {
        QVERIFY(runCuewire({"graph", bossArena}).out.contains("[label=\"Asleep → Fighting\"]"));
    }
};

CUEWIRE_TEST(MachineListingTest)

} // namespace cuewire::test

#include "MachineListingTest.moc"
