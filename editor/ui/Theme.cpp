#include "editor/ui/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QSettings>
#include <QStyleFactory>
#include <QToolTip>

#include <array>

namespace cuewire::editor {
namespace {

struct ToneColors {
    const char* name;
    QRgb dark;
    QRgb light;
};

// In the order of Tone.
constexpr std::array<ToneColors, 25> toneColors{{
    {"canvas", 0x191b21, 0xe6e9ef},  {"panel", 0x1f222a, 0xf6f7f9},     {"header", 0x272b34, 0xe9ecf1},
    {"card", 0x282c36, 0xffffff},    {"field", 0x16181d, 0xffffff},     {"border", 0x393f4c, 0xc9ced8},
    {"hover", 0x313744, 0xdde3ec},   {"selection", 0x2f4571, 0xc9dffb}, {"text", 0xe4e7ed, 0x1d222b},
    {"muted", 0x969eae, 0x5d6675},   {"accent", 0x5cb3ff, 0x0f66c4},    {"good", 0x62d591, 0x14793f},
    {"warning", 0xe8b451, 0x946200}, {"bad", 0xf57c7c, 0xc22f2f},       {"none", 0xe8b451, 0xa66d00},
    {"bool", 0xdf8df0, 0x9a2fb3},    {"int", 0x5cb3ff, 0x0f66c4},       {"float", 0xb196f7, 0x6f45d1},
    {"string", 0xa5d76a, 0x4b7d0d},  {"vector2", 0x4fd6d0, 0x087f7a},   {"vector3", 0x7fa2f0, 0x3a56b0},
    {"color", 0xf59566, 0xc0501a},   {"object", 0x8fd9f5, 0x14749a},    {"struct", 0xd2b48f, 0x80603a},
    {"any", 0xc3c9d4, 0x555e6c},
}};

Theme activeTheme = Theme::Dark;

QPalette paletteOfTheme()
{
    QPalette palette(colorOf(Tone::Header), colorOf(Tone::Panel));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, colorOf(Tone::Text));
        palette.setColor(QPalette::Disabled, role, colorOf(Tone::Muted, 0.6));
    }
    palette.setColor(QPalette::Base, colorOf(Tone::Field));
    palette.setColor(QPalette::AlternateBase, colorOf(Tone::Card));
    palette.setColor(QPalette::Highlight, colorOf(Tone::Selection));
    palette.setColor(QPalette::PlaceholderText, colorOf(Tone::Muted));
    palette.setColor(QPalette::ToolTipBase, colorOf(Tone::Card));
    palette.setColor(QPalette::Link, colorOf(Tone::Accent));
    return palette;
}

QString styleSheetOfTheme()
{
    QFile file(":/Theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (std::size_t tone = 0; tone <= static_cast<std::size_t>(Tone::Bad); ++tone)
        sheet.replace(QString("@") + toneColors.at(tone).name, colorOf(static_cast<Tone>(tone)).name());
    return sheet;
}

} // namespace

void applyTheme(Theme theme)
{
    activeTheme = theme;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(QStyleFactory::create("Fusion"));
        QFont font = QApplication::font();
        if (QFontDatabase::hasFamily("Inter"))
            font.setFamily("Inter");
        font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOfTheme());
    qApp->setStyleSheet(styleSheetOfTheme());
}

Theme currentTheme()
{
    return activeTheme;
}

Theme preferredTheme()
{
    return QSettings().value("theme").toString() == "light" ? Theme::Light : Theme::Dark;
}

void setPreferredTheme(Theme theme)
{
    QSettings().setValue("theme", theme == Theme::Light ? "light" : "dark");
    applyTheme(theme);
}

QColor colorOf(Tone tone, double opacity)
{
    const ToneColors& colors = toneColors.at(static_cast<std::size_t>(tone));
    QColor color(activeTheme == Theme::Dark ? colors.dark : colors.light);
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

Tone toneOf(Type type)
{
    return static_cast<Tone>(static_cast<int>(Tone::OfNone) + static_cast<int>(type));
}

QColor toQColor(const Color& color)
{
    const auto part = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
    return QColor::fromRgbF(part(color.red), part(color.green), part(color.blue), part(color.alpha));
}

int lineHeight()
{
    return QFontMetrics(QApplication::font()).height();
}

int controlHeight()
{
    return lineHeight() + 10;
}

QFont scaledFont(double factor, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace cuewire::editor
