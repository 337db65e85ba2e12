#include "editor/stage/EditStage.h"

#include "cuewire/edit/PrefabEdits.h"
#include "editor/commands/Drags.h"
#include "editor/commands/Offers.h"
#include "editor/document/Placement.h"
#include "editor/ui/Input.h"
#include "editor/ui/Strings.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>

namespace cuewire::editor {
namespace {

constexpr double markerReach = 12;
constexpr double gridStep = 60;
/// These lie on the stage's own dark ground, so they do not follow the theme.
const QColor selectionInk(0x5c, 0xb3, 0xff);
const QColor dropInk(0x62, 0xd5, 0x91);
const QColor markerInk(0x96, 0x9e, 0xae);

Vector2 rounded(Vector2 point, double step = 1)
{
    return {std::round(point.x / step) * step, std::round(point.y / step) * step};
}

} // namespace

EditStage::EditStage(Document& document, Session& session, EditActions& actions)
    : StageView(session, true), m_document(document), m_actions(actions), m_sketch(document)
{
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    const auto refresh = [this] {
        m_sketch.invalidate();
        update();
    };
    const auto findFolder = [this] { figurePainter().setFolder(qs(toUtf8(m_document.root()))); };
    connect(&document, &Document::changed, this, refresh);
    connect(&document, &Document::selectionChanged, this, refresh);
    connect(&document, &Document::sceneOpened, this, refresh);
    connect(&document, &Document::sceneOpened, this, &EditStage::resetView);
    connect(&document, &Document::saved, this, findFolder);
    findFolder();
}

void EditStage::resetView()
{
    m_panAndZoom.reset();
    update();
}

QTransform EditStage::camera() const
{
    return session().isPlaying() ? StageView::camera() : StageView::camera() * m_panAndZoom;
}

const Sketch::Item* EditStage::itemAt(QPointF inWidget, bool selectedOnly)
{
    return m_sketch.itemAt(toStage(inWidget), markerReach / camera().m11(), selectedOnly);
}

void EditStage::paintGrid(QPainter& painter) const
{
    const QRectF stage = stageRect();
    painter.setPen(QPen(QColor(255, 255, 255, 12), 0));
    for (int line = -8; line <= 8; ++line) {
        painter.drawLine(QLineF(line * gridStep, stage.top(), line * gridStep, stage.bottom()));
        if (std::abs(line * gridStep) < stage.bottom())
            painter.drawLine(QLineF(stage.left(), line * gridStep, stage.right(), line * gridStep));
    }
    painter.setPen(QPen(colorOf(Tone::Border), 0));
    painter.drawRect(stage);
}

void EditStage::paintOverlay(QPainter& painter, const Sketch::Item& item)
{
    const Figure& figure = *item.figure;
    const bool takesDrop = !m_dropTarget.empty() && figure.id == m_dropTarget;
    const bool isLit = item.isSelected || takesDrop;
    if (!isLit && !figure.marks.empty())
        return;
    const Vector2 shift = item.movesWithSelection ? m_dragged : Vector2();
    const QPointF centre = toWidget(figure.pose.position + shift);
    const QPolygonF outline = camera().map(outlineOf(figure).translated(shift.x, shift.y));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(!isLit ? markerInk : (takesDrop ? dropInk : selectionInk), 1.5,
                        figure.active ? Qt::SolidLine : Qt::DashLine));
    if (outline.isEmpty())
        painter.drawPolygon(QPolygonF(
            {centre + QPointF(0, -7), centre + QPointF(7, 0), centre + QPointF(0, 7), centre + QPointF(-7, 0)}));
    else
        painter.drawPolygon(outline);
    const QPointF foot = outline.isEmpty()
                             ? centre + QPointF(0, 8)
                             : QPointF(outline.boundingRect().center().x(), outline.boundingRect().bottom());
    painter.drawText(QRectF(foot + QPointF(-150, 3), QSizeF(300, lineHeight())), Qt::AlignHCenter,
                     onOneLine(qs(figure.name)));
}

void EditStage::paintEvent(QPaintEvent* event)
{
    if (session().isPlaying())
        return StageView::paintEvent(event);
    QPainter painter(this);
    beginStage(painter);
    paintGrid(painter);
    const QRectF inView = camera().inverted().mapRect(QRectF(rect()));
    for (const Sketch::Item& item : m_sketch.items()) {
        if (!item.movesWithSelection && !inView.intersects(outlineOf(*item.figure).boundingRect()))
            continue;
        painter.setTransform(item.movesWithSelection ? QTransform::fromTranslate(m_dragged.x, m_dragged.y) * camera()
                                                     : camera());
        painter.setOpacity(item.figure->active ? 1 : 0.6);
        figurePainter().paint(painter, *item.figure);
    }
    painter.resetTransform();
    painter.setOpacity(1);
    painter.setFont(scaledFont(0.9));
    for (const Sketch::Item& item : m_sketch.items())
        paintOverlay(painter, item);
    if (m_gesture == Gesture::Band) {
        painter.setPen(selectionInk);
        painter.setBrush(colorOf(Tone::Accent, 0.12));
        painter.drawRect(QRectF(m_pressedAt, m_pointer));
    }
    if (const WiringPtr scene = m_document.scene(); !scene || scene->objects.empty()) {
        painter.setFont(font());
        painter.setPen(markerInk);
        painter.drawText(camera().mapRect(stageRect()), Qt::AlignCenter | Qt::TextWordWrap,
                         scene ? tr("Right-click to add an object.\nThen drag an event from Assets onto it.")
                               : tr("Create a scene in Assets to begin."));
    }
}

void EditStage::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = m_pointer = event->position();
    m_gesture = Gesture::Press;
}

void EditStage::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - std::exchange(m_pointer, event->position());
    if (m_gesture == Gesture::Press &&
        (m_pointer - m_pressedAt).manhattanLength() >= QApplication::startDragDistance() / 2.0) {
        if (!event->buttons().testFlag(Qt::LeftButton)) {
            m_gesture = Gesture::Pan;
        } else if (!extendsSelection(*event) && itemAt(m_pressedAt)) {
            // What is selected wins over what lies in front of it, so that anything can be moved.
            if (!itemAt(m_pressedAt, true))
                click(m_pressedAt, false);
            m_gesture = Gesture::Move;
        } else {
            m_gesture = Gesture::Band;
        }
    }
    if (m_gesture == Gesture::Pan)
        m_panAndZoom *= QTransform::fromTranslate(moved.x(), moved.y());
    else if (m_gesture == Gesture::Move)
        m_dragged = rounded(toStage(m_pointer) - toStage(m_pressedAt),
                            event->modifiers().testFlag(Qt::ControlModifier) ? 10 : 1);
    if (m_gesture != Gesture::None)
        update();
}

void EditStage::mouseReleaseEvent(QMouseEvent* event)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    if (gesture == Gesture::Move)
        moveSelection(std::exchange(m_dragged, {}));
    else if (gesture == Gesture::Band)
        selectInBand(extendsSelection(*event));
    else if (gesture == Gesture::Press && event->button() == Qt::LeftButton)
        click(m_pressedAt, extendsSelection(*event));
    else if (gesture == Gesture::Press && event->button() == Qt::RightButton)
        showMenu(m_pressedAt);
    update();
}

void EditStage::click(QPointF at, bool adding)
{
    std::vector<Address> selection = adding ? m_document.selectedObjects() : std::vector<Address>();
    if (const Sketch::Item* item = itemAt(at); item && std::erase(selection, m_sketch.pickedBy(*item)) == 0)
        selection.push_back(m_sketch.pickedBy(*item));
    m_document.select(std::move(selection));
}

void EditStage::selectInBand(bool adding)
{
    const auto before = adding ? m_document.selectedObjects() : std::vector<Address>();
    std::set<Address> selection(before.begin(), before.end());
    const QRectF band = camera().inverted().mapRect(QRectF(m_pressedAt, m_pointer).normalized());
    for (const Sketch::Item& item : m_sketch.items()) {
        const Figure& figure = *item.figure;
        if (figure.marks.empty() ? band.contains(figure.pose.position.x, figure.pose.position.y)
                                 : band.contains(outlineOf(figure).boundingRect()))
            selection.insert(instanceOf(m_sketch.addressOf(figure)));
    }
    m_document.select({selection.begin(), selection.end()});
}

void EditStage::moveSelection(Vector2 by)
{
    if (const auto objects = m_document.selectedObjects(); !objects.empty() && by != Vector2())
        m_document.change(tr("Move"), [&](Draft& draft) { moveObjects(draft, m_document, objects, by); });
}

void EditStage::wheelEvent(QWheelEvent* event)
{
    if (session().isPlaying())
        return;
    const double zoom = m_panAndZoom.m11();
    const double factor = std::clamp(zoom * std::pow(1.0015, event->angleDelta().y()), 0.05, 20.0) / zoom;
    const QPointF at = event->position();
    m_panAndZoom *= QTransform().translate(at.x(), at.y()).scale(factor, factor).translate(-at.x(), -at.y());
    update();
}

void EditStage::keyPressEvent(QKeyEvent* event)
{
    const double step = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    switch (session().isPlaying() ? 0 : event->key()) {
    case Qt::Key_Left: return moveSelection({-step, 0});
    case Qt::Key_Right: return moveSelection({step, 0});
    case Qt::Key_Up: return moveSelection({0, -step});
    case Qt::Key_Down: return moveSelection({0, step});
    case Qt::Key_F: return resetView();
    case Qt::Key_Escape:
        if (std::exchange(m_gesture, Gesture::None) == Gesture::None)
            m_document.select({});
        m_dragged = {};
        return update();
    default: StageView::keyPressEvent(event);
    }
}

void EditStage::showMenu(QPointF at)
{
    if (!itemAt(at, true))
        click(at, false);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillObjectMenu(
        *menu->addMenu(tr("Add Object")), m_document, [this] { return Address{m_document.sceneId()}; },
        rounded(toStage(at)));
    menu->addAction(tr("Fit the Stage") + "\tF", this, &EditStage::resetView);
    menu->addSeparator();
    m_actions.fillMenu(*menu);
    menu->popup(mapToGlobal(at.toPoint()));
}

void EditStage::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!session().isPlaying() && droppableAssetIn(*event->mimeData(), m_document));
}

void EditStage::dragMoveEvent(QDragMoveEvent* event)
{
    const AssetPtr asset = droppableAssetIn(*event->mimeData(), m_document);
    const bool isPrefab = asset && asset->kind() == Kind::Prefab;
    const Sketch::Item* item = isPrefab ? nullptr : itemAt(event->position());
    m_dropTarget = item ? item->figure->id : Id();
    event->setAccepted(isPrefab || item);
    update();
}

void EditStage::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    m_dropTarget.clear();
    update();
}

void EditStage::dropEvent(QDropEvent* event)
{
    const AssetPtr asset = droppableAssetIn(*event->mimeData(), m_document);
    const Address target{m_document.sceneId(), std::exchange(m_dropTarget, {})};
    update();
    if (!asset)
        return;
    event->accept();
    // A popup cannot take the mouse while the drag still holds it.
    QTimer::singleShot(0, this, [this, asset, target, at = event->position()] {
        if (asset->kind() == Kind::Prefab)
            m_document.change(tr("Add Prefab"),
                              [&](Draft& draft) { addInstance(draft, {target.asset}, *asset, rounded(toStage(at))); });
        else
            offerResponses(m_document, *this, mapToGlobal(at.toPoint()), target, *asset);
    });
}

} // namespace cuewire::editor
