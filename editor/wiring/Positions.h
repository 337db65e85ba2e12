#pragma once

#include "editor/canvas/Diagram.h"

#include <QHash>
#include <QSet>

namespace cuewire::editor {

/// Where the nodes of each scope stand. They are this user's own, and kept outside the project.
class Positions {
public:
    /// Takes up what was kept for this project, if nothing is known yet; so a project saved elsewhere keeps its layout.
    void setProject(const QString& settingsKey);
    void save() const;

    /// Puts each node where it was, and finds places for new ones; the first of those goes to `wish`. A new scope is
    /// arranged instead, as is a small one that is not held. Gives true if arranging moved anything.
    bool place(Diagram& diagram, const QString& scope, std::optional<QPointF> wish);
    /// The designer has had a hand in these places, so edits leave them alone. `lasting` keeps them past this sitting.
    void hold(const Diagram& diagram, const QString& scope, bool lasting);
    /// Lets go of the scope again.
    void arrangeAfresh(Diagram& diagram, const QString& scope);
    bool knows(const QString& scope, const QString& key) const { return m_boxes.value(scope).contains(key); }

private:
    void remember(const Diagram& diagram, const QString& scope);

    QString m_settingsKey;
    QHash<QString, QHash<QString, QRectF>> m_boxes;
    QSet<QString> m_held;
    QSet<QString> m_lasting;
};

} // namespace cuewire::editor
