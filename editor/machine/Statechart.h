#pragma once

#include "editor/ui/Glyph.h"

#include "cuewire/project/Project.h"
#include <QPainterPath>

namespace cuewire::editor {

// A machine as boxes and arrows: what is drawn, and where.

/// A response, or a transition that stays, written in its state's box.
struct ChartLine {
    Id id;
    /// Fainter, before the text.
    QString lead;
    QString text;
    Tone tone = Tone::Text;
    bool isSelected = false;
    bool isLast = false;
    bool hasStopMark = false;
};

struct ChartState {
    Id id;
    QString name;
    StateKind kind = StateKind::Plain;
    int parent = -1;
    std::vector<int> children = {};
    std::vector<ChartLine> lines = {};
    QString tip = {};
    std::optional<Tone> trouble = {};
    bool isInitial = false;
    bool holdsStates = true;
    /// From its parent's origin. Laying out gives every state one.
    std::optional<QPointF> position = {};
    /// What the positions of its children count from.
    QPointF origin = {};
    QRectF box = {};
    bool isSelected = false;
    bool isActive = false;
    bool hasStopMark = false;
    bool isCurrent = false;
};

/// One for each target of a transition.
struct ChartArrow {
    Id id;
    /// A global transition has no source, and may have no target.
    int from = -1;
    int to = -1;
    /// As written, which may be a state of a template.
    Id target = {};
    QString label = {};
    Glyph glyph = {};
    Tone tone = Tone::Muted;
    QString tip = {};
    bool isDashed = false;
    QPainterPath path = {};
    QRectF labelBox = {};
    bool isSelected = false;
    bool isLast = false;
    bool hasStopMark = false;
    bool isCurrent = false;
    /// How often the run has taken it, on any object.
    QString count = {};
};

struct Statechart {
    /// Parents come before their children.
    std::vector<ChartState> states;
    std::vector<ChartArrow> arrows;
    std::vector<int> tops;

    /// -1 for none, here and below.
    int indexOf(std::string_view id) const;
    /// The innermost. With `skipsSelected`, the selected states and all in them are not there.
    int stateAt(QPointF point, bool skipsSelected = false) const;
    int edgeAt(QPointF point, double reach) const;
    /// By its label, or near its line.
    int arrowAt(QPointF point, double reach) const;
    int lineAt(int state, QPointF point) const;

    bool isWithin(int state, int outer) const;
    bool isInSelection(int state) const;
    QPointF originOf(int state) const { return state < 0 ? QPointF() : states[state].origin; }
    QRectF titleBox(int state) const;
    QRectF lineBox(int state, int line) const;
};

/// The machine's own states: a template shows as the state that runs it. Nothing is placed yet.
Statechart chartOf(const Wiring& machine);

/// Positions in a file are for lines of text 16 high, so that a chart looks the same to everyone.
double chartScale();
double titleHeight();
/// Of a state's title and lines.
double headHeightOf(const ChartState& state);

} // namespace cuewire::editor
