#pragma once

#include "cli/Program.h"
#include "support/TempFolder.h"

namespace cuewire::test {

/// A project in a real git repository that has Cuewire's drivers, and none of the user's own settings.
class Repository : public TempFolder {
public:
    /// They are committed on the branch main, and the branch theirs starts there too.
    explicit Repository(const Files& files, const std::string& projectFolder = {});

    Outcome git(const QStringList& arguments) const;
    /// Switches to the branch, and stays there.
    void commitOn(const QString& branch, const Files& files) const;
};

} // namespace cuewire::test
