#include "editor/shell/SceneBar.h"

#include "editor/commands/Offers.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {

SceneBar::SceneBar(Document& document, Session& session, std::function<void()> fitStage)
    : Box(QBoxLayout::LeftToRight), m_document(document), m_session(session), m_fitStage(std::move(fitStage))
{
    setGround(Tone::Header, {}, 0);
    boxLayout().setContentsMargins(8, 2, 6, 2);
    connect(&document, &Document::changed, this, [this] {
        m_editedInPlay = true;
        refresh();
    });
    connect(&session, &Session::traceCleared, this, [this] { m_editedInPlay = false; });
    connect(&document, &Document::sceneOpened, this, &SceneBar::refresh);
    connect(&session, &Session::stateChanged, this, &SceneBar::refresh);
    refresh();
}

void SceneBar::refresh()
{
    const AssetPtr open = m_document.assets().find(m_document.sceneId());
    if (open && open->kind() == Kind::Scene)
        m_lastScene = open->id();
    declare([&](Box& bar) {
        if (const AssetPtr back = m_document.assets().find(m_lastScene); back && back != open)
            bar.button("back", FlatButton::Style::Link, tr("‹ Back to %1").arg(qs(back->name()))).onClick([this] {
                m_document.openScene(Id(m_lastScene));
            });
        declareChoice(bar, "scene", open ? qs(open->name()) : tr("No scene"), open ? glyphFor(*open) : Glyph(),
                      tr("Open a scene or a prefab"),
                      [this] {
                          return assetItems(m_document, {Kind::Scene, Kind::Prefab},
                                            [this](const Id& id) { m_document.openScene(id); });
                      })
            .setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        bar.stretch();
        if (!m_session.isPlaying()) {
            bar.button("fit", FlatButton::Style::Quiet, {}, {"fit"})
                .setTip(tr("Fit the stage (F)"))
                .onClick(m_fitStage);
        } else if (m_editedInPlay) {
            bar.button("restart-now", FlatButton::Style::Link, tr("Restart to play your changes"),
                       {"restart", Tone::Warning}, Tone::Warning)
                .onClick([this] { m_session.start(); });
        } else {
            bar.text("playing", tr("Playing %1").arg(qs(m_session.staging().scene->name())), Tone::Good,
                     TextLabel::Style::Elided);
        }
    });
}

} // namespace cuewire::editor
