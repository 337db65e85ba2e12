#include "editor/shell/SceneTabs.h"

#include "editor/commands/Offers.h"
#include "editor/document/Personal.h"
#include "editor/ui/Strings.h"

#include <QSettings>

namespace cuewire::editor {

SceneTabs::SceneTabs(Document& document) : Box(QBoxLayout::LeftToRight), m_document(document)
{
    boxLayout().setContentsMargins(0, 2, 0, 2);
    const QSettings settings;
    for (const QString& id : settings.value(personalKey(m_document, "openScenes")).toStringList())
        m_open.push_back(id.toStdString());
    document.openScene(settings.value(personalKey(m_document, "currentScene")).toString().toStdString());
    connect(&document, &Document::sceneOpened, this, &SceneTabs::refresh);
    connect(&document, &Document::changed, this, [this](const Edits& edits) {
        if (touchesFiles(edits))
            refresh();
    });
    refresh();
}

void SceneTabs::refresh()
{
    // Following links can open many; the oldest make way.
    constexpr std::size_t mostOpen = 6;
    if (std::ranges::count(m_open, m_document.sceneId()) == 0)
        m_open.push_back(m_document.sceneId());
    std::erase_if(m_open, [this](const Id& id) { return !m_document.assets().find(id); });
    if (m_open.size() > mostOpen)
        m_open.erase(m_open.begin());

    QStringList ids;
    declare([&](Box& bar) {
        bar.stretch();
        for (const Id& id : m_open) {
            ids << qs(id);
            declareTab(bar, *m_document.assets().find(id));
        }
        FlatButton& more = bar.button("open-scene", FlatButton::Style::Quiet, {}, {"plus", Tone::Text});
        more.setTip(tr("Open another scene or a prefab")).onClick([this, &more] {
            Picker::open(more, tr("Open a scene or a prefab"),
                         assetItems(m_document, {Kind::Scene, Kind::Prefab},
                                    [this](const Id& id) { m_document.openScene(id); }));
        });
    });
    if (!m_document.isCopy()) {
        keepSetting(personalKey(m_document, "openScenes"), ids);
        keepSetting(personalKey(m_document, "currentScene"), qs(m_document.sceneId()));
    }
}

void SceneTabs::declareTab(Box& bar, const Asset& scene)
{
    const bool isCurrent = scene.id() == m_document.sceneId();
    Box& tab = bar.row("tab:" + qs(scene.name()));
    tab.boxLayout().setSpacing(0);
    tab.setGround(isCurrent ? Tone::Selection : Tone::Header, isCurrent ? Tone::Selection : Tone::Border, 5);
    tab.button("show", FlatButton::Style::Quiet, qs(scene.name()), glyphFor(scene),
               isCurrent ? Tone::Text : Tone::Muted)
        .setTip(tr("Edit and play %1").arg(qs(scene.name())))
        .onClick([this, id = scene.id()] { m_document.openScene(id); });
    if (m_open.size() > 1)
        tab.button("close", FlatButton::Style::Quiet, {}, {"close"})
            .setTip(tr("Close its tab; your edits stay"))
            .onClick([this, id = scene.id()] { closeScene(id); });
}

void SceneTabs::closeScene(const Id& id)
{
    std::erase(m_open, id);
    if (id == m_document.sceneId())
        m_document.openScene(Id(m_open.back()));
    refresh();
}

} // namespace cuewire::editor
