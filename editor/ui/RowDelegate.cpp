#include "editor/ui/Rows.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextWidths.h"

namespace cuewire::editor {
namespace {

constexpr int cellPadding = 8;

void paintElided(QPainter& painter, const QRect& area, const QString& text, Tone tone)
{
    constexpr qsizetype longestShown = 400;
    painter.setPen(colorOf(tone));
    painter.drawText(area, Qt::AlignVCenter,
                     fittedText(painter.font(), onOneLine(text.left(longestShown)), area.width()));
}

/// Gives what is left of the area.
QRect paintLead(QPainter& painter, QRect area, const RowLook& look)
{
    painter.setPen(colorOf(Tone::Border));
    for (int level = 0; level < look.depth; ++level) {
        painter.drawLine(area.left() + lineHeight() / 2, area.top(), area.left() + lineHeight() / 2, area.bottom());
        area.setLeft(area.left() + lineHeight());
    }
    for (const Glyph* glyph : {&look.twisty, &look.glyph}) {
        if (!*glyph && (glyph != &look.twisty || !look.keepsRoomForTwisty))
            continue;
        glyph->paint(painter, QRect(area.left(), area.top(), lineHeight(), std::min(area.height(), controlHeight())));
        area.setLeft(area.left() + lineHeight() + (glyph == &look.twisty ? 0 : 6));
    }
    return area;
}

QRect paintDetail(QPainter& painter, QRect area, const RowLook& look)
{
    if (!look.detail.isEmpty()) {
        const int width = std::min(qRound(textWidth(painter.font(), look.detail)) + 1, area.width() / 2);
        paintElided(painter, QRect(area.right() - width + 1, area.top(), width, area.height()), look.detail,
                    look.detailTone);
        area.setRight(area.right() - width - 4);
    }
    if (look.detailGlyph) {
        look.detailGlyph.paint(painter,
                               QRect(area.right() - lineHeight() + 3, area.top(), lineHeight() - 2, area.height()));
        area.setRight(area.right() - lineHeight());
    }
    return area.adjusted(0, 0, look.detail.isEmpty() ? 0 : -4, 0);
}

} // namespace

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto look = index.data(LookRole).value<RowLook>();
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, colorOf(Tone::Selection));
    const bool inTree = qobject_cast<const QTreeView*>(option.widget) != nullptr;
    QRect area = paintLead(*painter, option.rect.adjusted(inTree ? 2 : cellPadding, 0, -cellPadding, 0), look);
    painter->setFont(option.font);
    if (!look.secondLine.isEmpty()) {
        painter->setFont(scaledFont(0.92));
        paintElided(*painter, area.adjusted(0, controlHeight() - 6, 0, -2), look.secondLine, Tone::Muted);
        painter->setFont(option.font);
        area.setHeight(controlHeight());
    }
    area = paintDetail(*painter, area, look);
    QFont font = scaledFont(look.isHeading ? 0.84 : 1, look.isHeading || look.bold ? QFont::DemiBold : QFont::Normal);
    font.setItalic(look.italic);
    painter->setFont(font);
    paintElided(*painter, area, look.isHeading ? look.text.toUpper() : look.text,
                look.isHeading ? Tone::Muted : look.tone);
    painter->restore();
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const
{
    return {lineHeight() * 4, controlHeight() - 1};
}

void RowDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                       const QModelIndex& /*index*/) const
{
    editor->setGeometry(option.rect.adjusted(lineHeight() + 3, 1, -4, -1));
}

} // namespace cuewire::editor
