#pragma once

#include "editor/run/Session.h"
#include "editor/ui/Picker.h"

#include <set>

namespace cuewire::editor {

/// What the watched instance of a machine is doing at the frame shown. Ids are those of the machine's own file.
struct MachineNow {
    /// Empty if nothing runs it.
    QString instance = {};
    std::set<Id> active = {};
    Id lastTransition = {};
    Id stoppedAt = {};
};

/// Which of a run's machines the chart and the timeline follow. A breakpoint turns it to the one that stopped.
class MachineWatch : public QObject {
    Q_OBJECT

public:
    static MachineWatch& of(Session& session);

    /// Null while no machine has run.
    const MachinePast* watched() const;
    /// Turns to an instance of this machine first, unless one is watched already.
    MachineNow now(const Id& machine);
    void watchObject(const Address& object);
    /// With an empty id, the instances of every machine.
    std::vector<PickerItem> instanceItems(const Id& machine);

Q_SIGNALS:
    void changed();

private:
    explicit MachineWatch(Session& session);
    void watch(std::uint32_t number);

    Session& m_session;
    std::uint32_t m_number = 0;
    /// Stands in for the number until the run has that machine, and in the next run.
    Address m_object;
};

/// "Run", for a StateMachine component at the frame shown. Empty unless it is running.
QString activeStatesOf(const Session& session, const Address& component);

} // namespace cuewire::editor
