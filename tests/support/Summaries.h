#pragma once

#include "support/MemoryProject.h"

#include <QString>

// Text that QCOMPARE can show.

namespace cuewire::test {

inline QString shown(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// On one line, with ' for ".
QString jsonOf(const Data& data);
/// Separated by spaces.
QString problemCodes(const Project& project);
/// "FILE:LINE: MESSAGE", a line each.
QString problemLines(const Project& project);
/// Every folder, and every file in its standard layout.
QString standardLayoutOf(const Project& project);

} // namespace cuewire::test
