#pragma once

#include "cuewire/project/Project.h"
#include "editor/trace/TraceModel.h"
#include "editor/ui/Picker.h"

namespace cuewire::editor {

/// The fields and pickers that narrow the trace.
class TraceTools : public Box {
public:
    TraceTools(const Session& session, const Project* project, std::function<void(const TraceFilter&)> onChange);
    const TraceFilter& filter() const { return m_filter; }

private:
    std::vector<PickerItem> eventItems();
    std::vector<PickerItem> objectItems();
    std::vector<PickerItem> busItems();
    void apply();
    void showChoices();

    const Session& m_session;
    const Project* m_project;
    std::function<void(const TraceFilter&)> m_onChange;
    TraceFilter m_filter;
    QString m_eventName;
    QString m_objectName;
    QTimer m_typing;
    FlatButton* m_event;
    FlatButton* m_object;
    FlatButton* m_bus;
};

} // namespace cuewire::editor
