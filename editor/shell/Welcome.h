#pragma once

#include "editor/ui/Box.h"

namespace cuewire::editor {

/// The first screen.
class Welcome : public Box {
    Q_OBJECT

public:
    Welcome();

Q_SIGNALS:
    void newRequested();
    void importRequested();
    /// With no path, the designer is asked for one.
    void openRequested(const QString& path);
    void sampleRequested(const QString& name);

private:
    void declareSamples(Box& box);
    void declareRecent(Box& box);
};

/// Each folder in it is a sample project.
QString samplesFolder();

} // namespace cuewire::editor
