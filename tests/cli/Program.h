#pragma once

#include "cuewire/core/Data.h"

#include <QStringList>

#include <filesystem>

namespace cuewire::test {

struct Outcome {
    /// -1 if it crashed or did not end.
    int status = -1;
    QString out;
    QString err;

    /// The output as JSON, whole or line by line. Null for what is not JSON.
    Data json() const;
    std::vector<Data> jsonLines() const;
};

Outcome runProgram(const QString& program, const QStringList& arguments);
/// Runs the built `cuewire`.
Outcome runCuewire(const QStringList& arguments);
Outcome runCuewire(const QString& command, const std::filesystem::path& project, const QStringList& options = {});

} // namespace cuewire::test
