#pragma once

#include <QObject>
#include <QStringList>

#include <memory>

namespace cuewire::test {

bool addTest(const QMetaObject& type, std::unique_ptr<QObject> (*make)());

/// Runs every test class of the program. A first argument that names one runs it alone; the rest go to Qt Test.
int runAll(QStringList arguments);

} // namespace cuewire::test

#define CUEWIRE_TEST(Class)                                                                                            \
    static const bool added##Class = cuewire::test::addTest(                                                           \
        Class::staticMetaObject, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
