#pragma once

#include "cuewire/schema/Asset.h"
#include "editor/ui/Theme.h"

#include <QIcon>
#include <QMetaType>

namespace cuewire::editor {

/// One of assets/icons, in a tone. It follows the theme, and is sharp at any scale.
struct Glyph {
    QString name = {};
    Tone tone = Tone::Muted;
    /// In a rounded frame, as variables are.
    bool framed = false;

    explicit operator bool() const { return !name.isEmpty(); }
    /// Centred, at the size of a line of text unless the box is smaller.
    void paint(QPainter& painter, const QRectF& box) const;
    QIcon icon() const;
};

Glyph glyphFor(Type type);
Glyph glyphFor(Kind kind, Type type = Type::None);
Glyph glyphFor(const Asset& asset);

} // namespace cuewire::editor

Q_DECLARE_METATYPE(cuewire::editor::Glyph)
