#include "editor/player/EventList.h"

#include "editor/ui/Rows.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QScrollArea>

namespace cuewire::editor {

EventList::EventList(Session& session)
    : m_session(session), m_raising(session, [this] { m_soon.start(); }), m_filter(makeFilterField(tr("Find an event")))
{
    auto* box = new Box;
    box->boxLayout().setContentsMargins(8, 2, 8, 8);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(box);
    setMinimumWidth(lineHeight() * 17);
    layOutPanel(*this, {m_filter}, *area);

    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, [this, box] { box->declare([this](Box& each) { declareEvents(each); }); });
    connect(m_filter, &QLineEdit::textChanged, &m_soon, qOverload<>(&QTimer::start));
    connect(&session, &Session::countsChanged, &m_soon, qOverload<>(&QTimer::start));
}

void EventList::declareEvents(Box& box)
{
    constexpr std::size_t mostShown = 60;
    const QStringList words = searchWords(m_filter->text());
    auto events = m_session.staging().assets.ofKind({Kind::Event});
    std::erase_if(events, [&](const AssetPtr& event) {
        return !payloadOf(event->root) || !matchesSearch(qs(event->name()), words);
    });
    std::ranges::sort(events, {}, &Asset::name);
    const auto& tables = m_session.tally().tables();

    for (const AssetPtr& event : events | std::views::take(mostShown)) {
        Box& card = box.card("event:" + qs(event->name()));
        Box& title = card.row("title");
        FlatButton& name = title.button("name", FlatButton::Style::Quiet, qs(event->name()), glyphFor(*event));
        name.setTip(qs(event->root.text(Key::Note))).setFocusPolicy(Qt::NoFocus);
        title.stretch();
        title.text("count", timesText(m_session.tally().timesRaised(event->id())), Tone::Good, TextLabel::Style::Elided)
            .setContentsMargins(0, 0, 4, 0);
        const bool hasValue = payloadOf(event->root)->type() != Type::None;
        m_raising.declare(hasValue ? card.row("raising") : title, *event,
                          tables.empty() ? nullptr : tables.front().wiring);
    }
    if (events.size() > mostShown)
        box.text("more", tr("There are %L1 more. Type above to find them.").arg(events.size() - mostShown),
                 Tone::Muted);
    else if (events.empty())
        box.text("none",
                 words.isEmpty() ? tr("This project has no events. Create some in the editor.")
                                 : tr("No event matches."),
                 Tone::Muted);
    box.stretch();
}

} // namespace cuewire::editor
