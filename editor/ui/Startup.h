#pragma once

#include <QCommandLineParser>

namespace cuewire::editor {

struct ProgramInfo {
    const char* name;
    const char* version;
    const char* description;
    const char* argument;
    const char* argumentHelp;
};

/// Before there is an application, so that --help and --version need no display. Gives the exit status if the program
/// has no more to do.
std::optional<int> parseCommandLine(QCommandLineParser& parser, const ProgramInfo& program, int argc, char** argv);

/// Names, icon and theme. Call it once the application exists.
void setUpApplication(const ProgramInfo& program);

} // namespace cuewire::editor
