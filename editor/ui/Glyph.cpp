#include "editor/ui/Glyph.h"

#include "cuewire/schema/Types.h"
#include "editor/ui/Strings.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace cuewire::editor {
namespace {

QPixmap rendered(const Glyph& glyph, int pixels)
{
    const QColor color = colorOf(glyph.tone);
    const QString key = QString("%1 %2 %3 %4").arg(glyph.name).arg(color.rgba()).arg(pixels).arg(glyph.framed);
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap))
        return pixmap;
    pixmap = QPixmap(pixels, pixels);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    const QRectF whole = pixmap.rect();
    const double inset = glyph.framed ? pixels * 0.17 : 0;
    if (glyph.framed)
        QSvgRenderer(QString(":/icons/variable.svg")).render(&painter, whole);
    QSvgRenderer(":/icons/" + glyph.name + ".svg").render(&painter, whole.adjusted(inset, inset, -inset, -inset));
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(whole, color);
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(std::move(glyph)) {}
    void paint(QPainter* painter, const QRect& rect, QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        m_glyph.paint(*painter, rect);
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        return rendered(m_glyph, size.height());
    }
    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

private:
    Glyph m_glyph;
};

} // namespace

void Glyph::paint(QPainter& painter, const QRectF& box) const
{
    if (name.isEmpty())
        return;
    const double side = std::min({box.width(), box.height(), static_cast<double>(lineHeight())});
    const double scale = painter.deviceTransform().m11();
    const QPixmap pixmap = rendered(*this, std::max(1, qRound(side * scale)));
    const QRectF place(QPointF(std::round(box.center().x() - side / 2), std::round(box.center().y() - side / 2)),
                       QSizeF(side, side));
    painter.drawPixmap(place, pixmap, pixmap.rect());
}

QIcon Glyph::icon() const
{
    return QIcon(new GlyphEngine(*this));
}

Glyph glyphFor(Type type)
{
    return {"payload-" + qs(infoOf(type).name), toneOf(type)};
}

Glyph glyphFor(Kind kind, Type type)
{
    switch (kind) {
    case Kind::Event: return glyphFor(type);
    case Kind::Variable: return {glyphFor(type).name, toneOf(type), true};
    case Kind::Set: return {"set", Tone::OfObject};
    case Kind::Project: return {"folder"};
    case Kind::Machine: return {"machine", Tone::Good};
    case Kind::Declarations: return {"component"};
    case Kind::Scene: return {"scene"};
    case Kind::Prefab: return {"prefab", Tone::Accent};
    default: break;
    }
    if (type != Type::None)
        return glyphFor(type);
    return kind == Kind::Stray ? Glyph() : Glyph{kind == Kind::Link ? "link" : qs(nounFor(kind))};
}

Glyph glyphFor(const Asset& asset)
{
    if (asset.fault)
        return {"error", Tone::Bad};
    return glyphFor(asset.kind(), payloadOf(asset.root).value_or(Type::None).type());
}

} // namespace cuewire::editor
