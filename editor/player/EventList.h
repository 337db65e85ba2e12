#pragma once

#include "editor/playing/Raising.h"

#include <QLineEdit>

namespace cuewire::editor {

/// The project's events, each with a value field and a Raise button.
class EventList : public QWidget {
public:
    explicit EventList(Session& session);

private:
    void declareEvents(Box& box);

    Session& m_session;
    QTimer m_soon;
    Raising m_raising;
    QLineEdit* m_filter;
};

} // namespace cuewire::editor
