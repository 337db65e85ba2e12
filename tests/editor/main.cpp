#include "editor/ui/Startup.h"
#include "support/TestRunner.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    // Nobody's own settings or projects are touched.
    const QTemporaryDir home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    const QApplication application(argc, argv);
    cuewire::editor::setUpApplication({"test-editor", "0", "", "", ""});
    return cuewire::test::runAll(QApplication::arguments());
}
