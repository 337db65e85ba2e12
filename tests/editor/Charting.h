#pragma once

#include "Studio.h"

#include "editor/machine/ChartView.h"
#include "support/MachineFiles.h"

namespace cuewire::test {

/// A studio that knows its way round a machine's chart. Points are on the screen.
class Charting : public Studio {
public:
    /// With the Guard machine showing.
    explicit Charting(const Files& files = guardFiles());

    static editor::ChartView& view() { return find<editor::ChartView>("chart"); }
    static const editor::ChartState& state(const QString& name);
    static QPoint titleOf(const QString& name);
    static QPoint edgeOf(const QString& name);
    /// Of the arrow that leaves that state.
    static QPoint labelFrom(const QString& name);
    /// By the shares of the view's width and height.
    static QPoint spot(double x, double y);
    static QString activeStates();

    void doubleClick(QPoint onScreen);
    /// "Move → Idle on Stop", for each of the machine's.
    QStringList transitions(const Id& machine = "guard") const;
};

} // namespace cuewire::test
