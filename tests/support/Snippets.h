#pragma once

#include <QStringList>

namespace cuewire::test {

/// The C++ and CMake snippets of a page that no file in these folders has, white space aside. Paths start at the top
/// of the repository. A page without snippets counts as missing itself.
QStringList snippetsMissing(const QString& page, const QStringList& folders);

} // namespace cuewire::test
