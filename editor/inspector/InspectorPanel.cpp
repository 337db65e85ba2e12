#include "editor/inspector/InspectorPanel.h"

#include "cuewire/edit/StateEdits.h"
#include "editor/commands/EditActions.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/Flash.h"
#include "editor/inspector/MachineCards.h"

#include <QApplication>
#include <QScrollBar>

#include <QResizeEvent>
#include <numeric>

namespace cuewire::editor {
namespace {

/// A row or a card stands for the first field in it.
QWidget* firstFocusableIn(QWidget* widget)
{
    if (!widget || widget->focusPolicy() != Qt::NoFocus)
        return widget;
    for (QWidget* inner : widget->findChildren<QWidget*>()) {
        if (inner->isVisible() && (inner->focusPolicy() & Qt::TabFocus) != 0)
            return inner;
    }
    return widget;
}

/// Those of the last page stay, hidden, until they are deleted.
QWidget* showingChild(const QWidget& parent, const QString& name)
{
    const auto named = parent.findChildren<QWidget*>(name);
    const auto found = std::ranges::find_if(named, [&](const QWidget* each) { return each->isVisibleTo(&parent); });
    return found == named.end() ? nullptr : *found;
}

/// With some lines below it too, where the next thing to fill in usually is.
void scrollTo(QScrollArea& area, const QWidget& widget, int linesBelow)
{
    const int top = widget.mapTo(area.widget(), QPoint()).y();
    area.ensureVisible(0, top + widget.height() + lineHeight() * linesBelow, 0, 0);
    area.ensureVisible(0, top - lineHeight() / 2, 0, 0);
}

} // namespace

InspectorPanel::InspectorPanel(Document& document, Session& session, EditActions& actions)
    : m_page{document, session, actions, {session, [this] { m_soon.start(); }}, [this] { m_soon.start(); }},
      m_box(new editor::Box)
{
    setObjectName("inspector");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(lineHeight() * 19);
    m_box->boxLayout().setContentsMargins(8, 8, 8, 8);
    setWidget(m_box);

    // Later, so that no widget is declared again inside its own handler.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &InspectorPanel::refresh);
    connect(&document, &Document::changed, this, m_page.refresh);
    connect(&document, &Document::sceneOpened, this, m_page.refresh);
    connect(&session, &Session::stateChanged, this, m_page.refresh);
    connect(&session, &Session::countsChanged, this, m_page.refresh);
    connect(&document, &Document::selectionChanged, this, [this] {
        m_selectionIsNew = true;
        m_soon.start();
    });
    connect(&document, &Document::revealed, this, [this](const std::vector<Address>& changed) {
        m_changed = changed;
        m_soon.start();
    });
    connect(&actions, &EditActions::changeValueRequested, this, [this] {
        const auto& selection = m_page.document.selection();
        m_page.focusNext = selection.size() == 1 ? "arg:" + qs(selection[0].entry) + " 0" : "arg 0";
        m_soon.start();
    });
    refresh();
}

void InspectorPanel::addComponent()
{
    m_page.focusNext = "add-component";
    m_page.clickNext = true;
    m_soon.start();
}

void InspectorPanel::foldForSelection(const Wiring& scene)
{
    const Node selected = scene.find(m_page.document.selection()[0].entry);
    const ObjectRow& object = scene.objects[scene.objectOf(selected)];
    const auto isWired = [](const ComponentRow& component) {
        return component.listeners.count + component.outputs.count > 0 ||
               component.entry->text(Key::Type) == machineComponentName;
    };
    const bool hasWiring = std::ranges::any_of(object.components.of(scene.components), isWired);
    // A component that came with a new link has yet to be set up.
    const auto calls = [&](std::uint32_t row) {
        return selected.kind == Kind::Link && scene.links[selected.row].aim.at == Aim::At::Component &&
               scene.links[selected.row].aim.row == row;
    };
    for (const std::uint32_t row : object.components.indices()) {
        const Node component{Kind::Component, row};
        bool& folded =
            m_page.folded
                .try_emplace(scene.addressOf(component), hasWiring && !isWired(scene.components[row]) && !calls(row))
                .first->second;
        if (component == selected ||
            (selected.kind != Kind::Object && selected.kind != Kind::Component && isWired(scene.components[row])))
            folded = false;
    }
}

void InspectorPanel::unfold(const Wiring& scene, const Address& address)
{
    Node node = address.asset == scene.asset->id() && !address.isAsset() ? scene.find(address.entry) : Node();
    while (node.kind == Kind::Link || node.kind == Kind::Listener)
        node = scene.find(parentOf(scene, node).entry);
    if (node.kind == Kind::Component)
        m_page.folded[scene.addressOf(node)] = false;
}

void InspectorPanel::declarePage(editor::Box& box)
{
    const Document& document = m_page.document;
    const auto objects = document.selectedObjects();
    const AssetPtr asset = document.selectedAsset();
    const auto& selection = document.selection();
    const auto links = selection.size() > 1 ? linksAt(document.project(), selection) : std::vector<PlacedLink>();
    const bool ofLinks = !links.empty() && links.size() == selection.size();
    const AssetPtr machine = asset || selection.empty() ? nullptr : machineAt(document.project(), selection[0]);
    // Each subject has widgets of its own, so that text being typed can never land on the next.
    QString key = "nothing";
    if (asset)
        key = "asset:" + qs(asset->id().empty() ? asset->path : asset->id());
    else if (ofLinks || objects.size() > 1)
        key = QString("several:%1")
                  .arg(std::accumulate(
                      selection.begin(), selection.end(), std::size_t{0},
                      [](std::size_t hash, const Address& each) { return qHashMulti(hash, each.asset, each.entry); }));
    else if (machine)
        key = qs("asset:" + machine->id() + machinePageOf(*machine, selection[0]));
    else if (objects.size() == 1)
        key = qs("object:" + objects[0].asset + ' ' + objects[0].entry);
    if (std::exchange(m_pageKey, key) != key)
        verticalScrollBar()->setValue(0);
    editor::Box& page = box.column(key);
    page.boxLayout().setSpacing(7);

    if (asset) {
        declareAssetPage(m_page, page, asset);
    } else if (ofLinks) {
        declareLinksPage(m_page, page, links);
    } else if (objects.size() > 1) {
        declareGroupPage(m_page, page, document.scene(), objects);
    } else if (machine) {
        declareMachinePage(m_page, page, machine);
    } else if (objects.size() == 1) {
        const WiringPtr scene = document.scene();
        if (m_selectionIsNew)
            foldForSelection(*scene);
        for (const Address& address : m_changed)
            unfold(*scene, address);
        declareObjectPage(m_page, page, {scene, scene->find(objects[0].entry)});
    } else {
        TextLabel& hint = page.text(
            "hint",
            tr("Select an object to see its components and wiring, or an event to see who raises and who hears it."),
            Tone::Muted);
        hint.setAlignment(Qt::AlignCenter);
        hint.setContentsMargins(lineHeight(), lineHeight() * 3, lineHeight(), 0);
    }
    box.stretch();
}

void InspectorPanel::refresh()
{
    m_box->declare([this](editor::Box& box) { declarePage(box); });
    if (m_selectionIsNew || !m_changed.empty() || !m_page.focusNext.isEmpty())
        QTimer::singleShot(0, this, &InspectorPanel::settle);
}

void InspectorPanel::flashChanges(QWidget& page)
{
    constexpr std::size_t mostFlashed = 20;
    const auto changed = std::exchange(m_changed, {});
    const auto cards = page.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    QList<QWidget*> lit;
    for (const Address& address : changed | std::views::take(mostFlashed)) {
        const auto shared = std::ranges::find_if(cards, [&](const QWidget* card) {
            return card->property(standsForProperty).toStringList().contains(qs(address.entry));
        });
        QWidget* card = shared == cards.end() ? showingChild(page, "card:" + qs(address.entry)) : *shared;
        if (card && !lit.contains(card))
            lit << card;
    }
    if (!lit.isEmpty())
        ensureWidgetVisible(lit[0], 0, lineHeight());
    else if (!changed.empty())
        lit << &page;
    for (QWidget* widget : lit)
        flashWidget(*widget);
}

void InspectorPanel::scrollToSelection()
{
    const QWidget* page = showingChild(*m_box, m_pageKey);
    const auto& selection = m_page.document.selection();
    const QWidget* card =
        page && selection.size() == 1 ? page->findChild<QWidget*>("card:" + qs(selection[0].entry)) : nullptr;
    if (card && !card->isAncestorOf(QApplication::focusWidget()))
        scrollTo(*this, *card, 3);
}

void InspectorPanel::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    // As when the stage opens below it. Under the pointer, nothing may move.
    if (event->size().height() < event->oldSize().height() && !underMouse())
        scrollToSelection();
}

void InspectorPanel::settle()
{
    if (m_soon.isActive())
        return;
    // Nested layouts settle a level at a time.
    for (int level = 0; level < 8; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QWidget* page = showingChild(*m_box, m_pageKey);
    if (std::exchange(m_selectionIsNew, false))
        scrollToSelection();
    if (page)
        flashChanges(*page);

    const QString name = std::exchange(m_page.focusNext, {});
    const bool clicks = std::exchange(m_page.clickNext, false);
    QWidget* widget = name.isEmpty() || !page ? nullptr : firstFocusableIn(showingChild(*page, name));
    if (!widget)
        return;
    widget->setFocus(Qt::TabFocusReason);
    scrollTo(*this, *widget, 5);
    if (auto* button = qobject_cast<QAbstractButton*>(widget); button && clicks)
        button->click();
}

} // namespace cuewire::editor
