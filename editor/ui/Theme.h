#pragma once

#include "cuewire/core/Value.h"

#include <QColor>
#include <QFont>

namespace cuewire::editor {

/// Every colour of the windows, by what it is for.
enum class Tone : std::uint8_t {
    Canvas,
    Panel,
    Header,
    Card,
    Field,
    Border,
    Hover,
    Selection,
    Text,
    Muted,
    Accent,
    Good,
    Warning,
    Bad,
    // One for each Type, in its order.
    OfNone,
    OfBool,
    OfInt,
    OfFloat,
    OfString,
    OfVector2,
    OfVector3,
    OfColor,
    OfObject,
    OfStruct,
    OfAny,
};

enum class Theme : std::uint8_t { Dark, Light };

/// For the whole application.
void applyTheme(Theme theme);
Theme currentTheme();
/// The theme is a personal setting that the editor and the player share.
Theme preferredTheme();
void setPreferredTheme(Theme theme);

QColor colorOf(Tone tone, double opacity = 1);
Tone toneOf(Type type);
QColor toQColor(const Color& color);

/// The height of a line of text, which all sizes are reckoned in.
int lineHeight();
int controlHeight();
QFont scaledFont(double factor, QFont::Weight weight = QFont::Normal);

} // namespace cuewire::editor
