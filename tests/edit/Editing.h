#pragma once

#include "support/SceneText.h"
#include "support/Summaries.h"

#include "cuewire/edit/Draft.h"

namespace cuewire::test {

/// A project with an undo stack, as the editor has one.
class Editing {
public:
    /// See filesWith.
    explicit Editing(std::string_view objects, Files more = {});

    Project project;
    /// Of the last change that was made.
    Change last;

    /// Gives the reason if it is refused.
    QString apply(const std::function<void(Draft&)>& command);
    /// False if there is nothing left to undo or redo, or it cannot be done.
    bool undo() { return replay(m_undo, m_redo); }
    bool redo() { return replay(m_redo, m_undo); }

    const Asset& file(std::string_view id) const { return *project.assets().find(id); }
    /// With prefabs expanded, as JSON; "absent" if there is no such entry.
    QString value(const Address& address, Key key) const;
    /// In hierarchy order, as "a(b c) d".
    QString hierarchy(std::string_view assetId = "main") const;

private:
    bool replay(std::vector<Edits>& from, std::vector<Edits>& to);

    IdMaker m_ids{1};
    std::vector<Edits> m_undo;
    std::vector<Edits> m_redo;
};

inline Address inMain(std::string_view entry = {})
{
    return {"main", Id(entry)};
}

/// A scene with outputs, conditions, struct fields, nested prefabs, parameters and links in and out of them.
Editing busyProject();

} // namespace cuewire::test
