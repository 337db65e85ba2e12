#pragma once

#include "editor/machine/Statechart.h"

namespace cuewire::editor {

/// Gives each state its box. A parent grows round its children, states with no position are arranged, and those that
/// would overlap are moved apart.
void layOutStates(Statechart& chart);
/// Finds each arrow a way, and its label a place, clear of the boxes and of each other where that can be done.
void routeArrows(Statechart& chart);

/// Where the first child of a state goes, so that the state's own corner stays.
QPointF firstChildPosition(const ChartState& parent);
QSizeF labelSizeOf(const ChartArrow& arrow);
QFont chartTitleFont();
QFont chartSmallFont();

} // namespace cuewire::editor
