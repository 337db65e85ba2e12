#pragma once

#include "support/Playing.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"
#include "support/UnityText.h"

#include "cuewire/unity/Import.h"

#include <QTest>

namespace cuewire::test::unity {

/// A Unity project, imported in memory and read back.
class Importing {
public:
    explicit Importing(const UnityProject& source);

    cuewire::unity::Imported imported;
    Project project;

    /// The asset of that name; an empty entry if there is none.
    const Entry& named(std::string_view name) const;
    /// A scene's or prefab's links, with its instances expanded, as "PLACE → RESPONSE", a line each. Those that are off
    /// end in " (off)", and blanks are left out.
    QString links(std::string_view name = "Main") const;
    /// Each object's path, with ! after one that is inactive itself.
    QString objects(std::string_view name = "Main") const;
    QString problems() const { return problemLines(project); }
    /// The subjects under a topic of the report.
    QString notes(cuewire::unity::Topic topic) const;
    /// The links that raising the events in the start scene invokes, in the words of `Playing`.
    QString played(const std::vector<std::string>& events) const;
};

} // namespace cuewire::test::unity
