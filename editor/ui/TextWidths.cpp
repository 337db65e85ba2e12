#include "editor/ui/TextWidths.h"

#include <QCache>
#include <QFontMetricsF>

namespace cuewire::editor {

double textWidth(const QFont& font, const QString& text)
{
    constexpr qsizetype mostCharactersKept = 200'000;
    // Not by the QFont itself, which must not outlive the application.
    static QCache<std::pair<std::size_t, QString>, double> widths(mostCharactersKept);
    // A font's hash leaves out its size in points.
    const std::pair key(qHashMulti(0, font, font.pointSizeF()), text);
    if (const double* known = widths.object(key))
        return *known;
    const double width = QFontMetricsF(font).horizontalAdvance(text);
    widths.insert(key, new double(width), text.size() + 1);
    return width;
}

QString fittedText(const QFont& font, const QString& text, double width)
{
    return textWidth(font, text) <= width ? text : QFontMetricsF(font).elidedText(text, Qt::ElideRight, width);
}

} // namespace cuewire::editor
