#include "editor/hierarchy/SpawnedList.h"

#include "editor/ui/Strings.h"

#include <QHeaderView>

namespace cuewire::editor {

SpawnedList::SpawnedList(Document& document, const Session& session) : m_session(session), m_model(new LookModel(this))
{
    setObjectName("spawned");
    setModel(m_model);
    setSelectionMode(NoSelection);
    viewport()->setCursor(Qt::PointingHandCursor);
    onChoose([this, &document](int row) {
        if (const Address prefab = m_prefabs[row].first->address(); document.project().entry(prefab))
            document.select({prefab});
    });
    for (const auto signal : {&Session::countsChanged, &Session::stateChanged})
        connect(&session, signal, this, &SpawnedList::refresh);
    hide();
}

void SpawnedList::refresh()
{
    constexpr std::size_t mostShownAtOnce = 3;
    m_prefabs.clear();
    for (const Tally::Table& table : m_session.tally().tables()) {
        // One with none left keeps its row, or the list would flicker with each bullet.
        if (m_session.isPlaying() && table.wiring->asset->kind() == Kind::Prefab)
            m_prefabs.emplace_back(table.wiring->asset, table.present);
    }
    m_model->setRows(m_prefabs.size(), [this](int row, int) {
        const auto& [prefab, present] = m_prefabs[row];
        return RowLook{.text = QString("%1  ×%2").arg(qs(prefab->name()), QString::number(present)),
                       .glyph = glyphFor(Kind::Prefab),
                       .tone = present > 0 ? Tone::Accent : Tone::Muted,
                       .detail = tr("spawned"),
                       .tip = tr("How many there are now. Click for the prefab.")};
    });
    setFixedHeight(static_cast<int>(std::min(m_prefabs.size(), mostShownAtOnce)) *
                   verticalHeader()->defaultSectionSize());
    setHidden(m_prefabs.empty());
}

} // namespace cuewire::editor
