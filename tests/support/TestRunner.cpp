#include "support/TestRunner.h"

#include <QTest>

#include <map>

namespace cuewire::test {
namespace {

auto& testClasses()
{
    static std::map<QString, std::unique_ptr<QObject> (*)()> classes;
    return classes;
}

} // namespace

bool addTest(const QMetaObject& type, std::unique_ptr<QObject> (*make)())
{
    return testClasses().emplace(QString(type.className()).section("::", -1), make).second;
}

int runAll(QStringList arguments)
{
    const QString only = testClasses().contains(arguments.value(1)) ? arguments.takeAt(1) : QString();
    int failures = 0;
    for (const auto& [name, make] : testClasses()) {
        if (only.isEmpty() || name == only)
            failures += QTest::qExec(make().get(), arguments);
    }
    return failures == 0 && !testClasses().empty() ? 0 : 1;
}

} // namespace cuewire::test
