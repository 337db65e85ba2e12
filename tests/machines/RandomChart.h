#pragma once

#include "support/Property.h"

#include <vector>

namespace cuewire::test {

/// A state machine that Cuewire's format and SCXML can both say. SCXML's events e0, e1, … are Hit with that payload,
/// so that conditions take part.
class RandomChart {
public:
    static constexpr int events = 4;

    explicit RandomChart(Dice& dice);

    std::string asMachine() const;
    std::string asScxml() const;

private:
    enum Cue : int { Eventless = -1, Finished = -2 };
    struct Transition {
        int cue = 0;
        std::vector<int> targets;
    };
    struct State {
        int parent = -1;
        std::string kind = "state";
        /// -1 for the first child.
        int initial = -1;
        std::vector<Transition> transitions = {};
    };

    void addChildren(Dice& dice, int parent, int depth);
    void addTransitions(Dice& dice, int source);
    /// Of two regions' conflicting transitions, the W3C algorithm takes the earlier, but Qt the one from further down.
    bool mayMeetQtsTieBreak(int source, const Transition& transition) const;
    int depthOf(int state) const;
    bool isInside(int state, int outer) const;
    bool isHistory(int state) const;
    bool fitTogether(int a, int b) const;
    std::vector<int> statesInside(int outer) const;
    std::string scxmlOf(int state) const;

    /// The first is the root, whose transitions are the global ones.
    std::vector<State> m_states{1};
};

} // namespace cuewire::test
