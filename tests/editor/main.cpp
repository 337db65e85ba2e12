#include "editor/ui/Startup.h"
#include "support/TestRunner.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    // Nobody's own settings or projects are touched.
    const QTemporaryDir home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    // Nor their speakers.
    qputenv("PULSE_SERVER", "unix:" + home.filePath("none").toUtf8());
    // Qt Test passes a test's exception on, and its crash handler can then loop on the abort.
    std::set_terminate([] {
        try {
            if (const auto thrown = std::current_exception())
                std::rethrow_exception(thrown);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "%s\n", error.what());
        }
        std::_Exit(1);
    });
    const QApplication application(argc, argv);
    cuewire::editor::setUpApplication({"test-editor", "0", "", "", ""});
    return cuewire::test::runAll(QApplication::arguments());
}
