#pragma once

#include "editor/playing/MachineWatch.h"
#include "editor/trace/TimelineBar.h"

namespace cuewire::editor {

/// Under the timeline: the states that the watched machine was in. Each level of nesting has a lane, and so has each
/// parallel region.
class StateLanes : public QWidget {
public:
    StateLanes(Session& session, const TimelineBar& bar);

    struct Span {
        QRect box;
        QString name;
        std::uint32_t row = 0;
        std::uint32_t from = 0;
    };
    /// As they are painted.
    std::vector<Span> spans() const;
    /// Takes the height that the watched machine needs.
    void follow();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::optional<Span> spanAt(QPoint point) const;

    Session& m_session;
    const TimelineBar& m_bar;
    /// By the row of the state.
    std::vector<int> m_lanes;
};

} // namespace cuewire::editor
