#pragma once

#include "editor/run/Session.h"
#include "editor/ui/Box.h"

namespace cuewire::editor {

/// The value fields and Raise buttons with which a person raises events and fires outputs by hand. It remembers what
/// they typed.
class Raising {
public:
    /// `refresh` must declare the fields again.
    Raising(Session& session, std::function<void()> refresh) : m_session(session), m_refresh(std::move(refresh)) {}

    /// Adds them to a row. `objects` are those that an object payload can be.
    void declare(Box& row, const Asset& event, const WiringPtr& objects);
    void declare(Box& row, const Address& component, const OutputInfo& output, const WiringPtr& objects);

private:
    void declareSender(Box& row, const std::string& key, const ValueType& payload, const WiringPtr& objects,
                       const QString& verb, const std::function<void(const Data&)>& send);

    Session& m_session;
    std::function<void()> m_refresh;
    std::map<std::string, Data> m_values;
};

/// "3×", or nothing for 0.
QString timesText(std::uint64_t count);

} // namespace cuewire::editor
