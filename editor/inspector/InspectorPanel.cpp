#include "editor/inspector/InspectorPanel.h"

#include "editor/inspector/Cards.h"

#include <QApplication>
#include <QScrollBar>

namespace cuewire::editor {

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
        return component.listeners.count + component.outputs.count > 0;
    };
    const bool hasWiring = std::ranges::any_of(object.components.of(scene.components), isWired);
    for (const std::uint32_t row : object.components.indices()) {
        const Node component{Kind::Component, row};
        bool& folded =
            m_page.folded.try_emplace(scene.addressOf(component), hasWiring && !isWired(scene.components[row]))
                .first->second;
        if (component == selected ||
            (selected.kind != Kind::Object && selected.kind != Kind::Component && isWired(scene.components[row])))
            folded = false;
    }
}

void InspectorPanel::declarePage(editor::Box& box)
{
    const Document& document = m_page.document;
    const auto objects = document.selectedObjects();
    const AssetPtr asset = document.selectedAsset();
    // Each subject has widgets of its own, so that text being typed can never land on the next.
    QString key = "nothing";
    if (asset)
        key = "asset:" + qs(asset->id().empty() ? asset->path : asset->id());
    else if (objects.size() == 1)
        key = qs("object:" + objects[0].asset + ' ' + objects[0].entry);
    if (std::exchange(m_pageKey, key) != key)
        verticalScrollBar()->setValue(0);
    editor::Box& page = box.column(key);
    page.boxLayout().setSpacing(7);

    if (asset) {
        declareAssetPage(m_page, page, asset);
    } else if (objects.size() == 1) {
        const WiringPtr scene = document.scene();
        if (m_selectionIsNew)
            foldForSelection(*scene);
        declareObjectPage(m_page, page, {scene, scene->find(objects[0].entry)});
    } else {
        TextLabel& hint = page.text(
            "hint",
            objects.empty()
                ? tr("Select an object to see its components and wiring, or an event to see who raises and who hears "
                     "it.")
                : tr("%L1 objects are selected. Move, copy or delete them together, or select one to edit it.")
                      .arg(objects.size()),
            Tone::Muted);
        hint.setAlignment(Qt::AlignCenter);
        hint.setContentsMargins(lineHeight(), lineHeight() * 3, lineHeight(), 0);
    }
    box.stretch();
}

void InspectorPanel::refresh()
{
    m_box->declare([this](editor::Box& box) { declarePage(box); });
    if (m_selectionIsNew || !m_page.focusNext.isEmpty())
        QTimer::singleShot(0, this, &InspectorPanel::settle);
}

void InspectorPanel::settle()
{
    if (m_soon.isActive())
        return;
    // Nested layouts settle a level at a time.
    for (int level = 0; level < 8; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    const auto* page = m_box->findChild<QWidget*>(m_pageKey);
    const auto& selection = m_page.document.selection();
    const bool isNew = std::exchange(m_selectionIsNew, false) && selection.size() == 1;
    if (QWidget* card = isNew && page ? page->findChild<QWidget*>("card:" + qs(selection[0].entry)) : nullptr;
        card && !card->isAncestorOf(QApplication::focusWidget()))
        ensureWidgetVisible(card, 0, lineHeight());

    const QString name = std::exchange(m_page.focusNext, {});
    const bool clicks = std::exchange(m_page.clickNext, false);
    QWidget* widget = name.isEmpty() || !page ? nullptr : page->findChild<QWidget*>(name);
    if (!widget)
        return;
    widget->setFocus(Qt::TabFocusReason);
    ensureWidgetVisible(widget, 0, lineHeight() * 3);
    if (auto* button = qobject_cast<QAbstractButton*>(widget); button && clicks)
        button->click();
}

} // namespace cuewire::editor
