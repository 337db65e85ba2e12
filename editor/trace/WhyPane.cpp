#include "editor/trace/WhyPane.h"

#include "cuewire/wiring/Words.h"
#include "editor/trace/TraceModel.h"
#include "editor/ui/Strings.h"

#include <QScrollArea>

namespace cuewire::editor {

WhyPane::WhyPane(Session& session, const Project* project,
                 std::function<void(const std::optional<Address>&, Seq)> reveal)
    : m_session(session), m_project(project), m_reveal(std::move(reveal)), m_box(new Box),
      m_heading(new TextLabel(TextLabel::Style::Title))
{
    setObjectName("why");
    setMinimumWidth(lineHeight() * 13);
    m_heading->setObjectName("question");
    auto* close = new FlatButton;
    close->setObjectName("close-why");
    close->set({}, {"close"}).setTip(tr("Close")).onClick([this] { hide(); });
    m_box->boxLayout().setContentsMargins(8, 0, 8, 6);
    m_box->boxLayout().setSpacing(1);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(m_box);
    m_heading->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    layOutPanel(*this, {m_heading, close}, *area);
    hide();

    m_askTimer.setInterval(300);
    connect(&m_askTimer, &QTimer::timeout, this, &WhyPane::askAgain);
    connect(&session, &Session::answered, this, &WhyPane::answer);
    connect(&session, &Session::breakpointsChanged, this, [this] {
        if (!isHidden() && !m_link && m_session.stoppedSeq() != 0)
            explainRecord(m_session.stoppedSeq());
    });
    connect(&session, &Session::traceCleared, this, [this] {
        m_chain = {};
        m_link ? refresh() : hide();
    });
}

void WhyPane::explainRecord(Seq seq)
{
    m_link.reset();
    m_askTimer.stop();
    m_silence = {};
    m_subject.clear();
    m_chain = causesOf(m_session.log(), seq);
    const bool isLink = !m_chain.causes.empty() && m_chain.causes[0].record.kind == Record::Kind::Invoke;
    m_heading->set(isLink ? tr("Why did this fire?") : tr("What led to this?"));
    refresh();
    show();
}

void WhyPane::explainLink(const Address& link)
{
    m_link = link;
    m_silence = {};
    m_chain = {};
    m_subject.clear();
    refresh();
    show();
    m_askTimer.start();
    if (!m_session.askAbout(link))
        answer(link, std::nullopt);
}

void WhyPane::askAgain()
{
    if (isHidden())
        m_askTimer.stop();
    else if (m_link && isVisible() && m_session.isPlaying())
        m_session.askAbout(*m_link);
}

WiringPtr WhyPane::wiringOf(const Id& asset) const
{
    if (m_project)
        return m_project->wiring(asset);
    for (const Tally::Table& table : m_session.tally().tables()) {
        if (table.wiring->asset->id() == asset)
            return table.wiring;
    }
    return nullptr;
}

std::vector<WiringPtr> WhyPane::mentioning(const Id& asset) const
{
    if (m_project)
        return m_project->mentioning(asset);
    std::vector<WiringPtr> played;
    for (const Tally::Table& table : m_session.tally().tables())
        played.push_back(table.wiring);
    return played;
}

void WhyPane::answer(const Address& link, const std::optional<LinkState>& state)
{
    if (m_link != link)
        return;
    const WiringPtr wiring = wiringOf(link.asset);
    const Node node = wiring ? wiring->find(link.entry) : Node();
    if (node.kind != Kind::Link) {
        m_silence = {tr("This link is no longer in the project.").toStdString()};
        m_fired = false;
        m_chain = {};
        return refresh();
    }
    const Tally& tally = m_session.tally();
    const Id heard = heardBy(*wiring, wiring->links[node.row]);
    m_subject = qs(placeText(*wiring, node) + " → " + responseText(*wiring, wiring->entryOf(node)));
    m_silence = explainSilence({*wiring, node.row, state, tally, m_session.log().legend(),
                                tally.timesRaised(heard) == 0 ? mentioning(heard) : std::vector<WiringPtr>(),
                                &m_session.log().states()});
    m_fired = firedAtLastChance(*wiring, node.row, tally);
    // A chain that was read in time stays after its records have gone from the trace.
    const Seq last = tally.countOf(link).value_or(LinkCount()).lastInvoke;
    if (last != 0 && (m_chain.causes.empty() || m_chain.causes[0].seq != last))
        m_chain = causesOf(m_session.log(), last);
    m_heading->set(m_fired ? tr("Why did this fire?") : tr("Why didn't it fire?"));
    refresh();
}

void WhyPane::declareAnswer(Box& box)
{
    constexpr std::size_t mostLeads = 8;
    constexpr std::size_t mostCauses = 40;
    const auto declareLine = [&](const QString& key, const QString& text, const Glyph& glyph, const QString& tip,
                                 const std::optional<Address>& address, Seq seq) {
        Box& row = box.row("row " + key);
        row.button(key, FlatButton::Style::Quiet, onOneLine(text), glyph)
            .setTip(tip)
            .onClick([this, address, seq] { m_reveal(address, seq); })
            .setFixedHeight(lineHeight() + 3);
        row.stretch();
    };
    if (!m_subject.isEmpty())
        box.text("subject", m_subject, Tone::Muted, TextLabel::Style::Elided).setToolTip(plainTip(m_subject));
    if (!m_silence.sentence.empty())
        box.text("reason", (m_fired ? tr("From here on: ") : QString()) + qs(m_silence.sentence), Tone::Warning);
    for (const Silence::Lead& lead : m_silence.leads | std::views::take(mostLeads))
        declareLine("lead", qs(lead.text), {"right", Tone::Accent}, tr("Go there"), lead.address, 0);
    if (!m_chain.origin.empty())
        box.text("origin", (m_link && !m_fired ? tr("It has fired before. ") : QString()) + qs(m_chain.origin));
    int place = 0;
    for (const Cause& cause : m_chain.causes | std::views::take(mostCauses) | std::views::reverse)
        declareLine(QString("cause %1").arg(place++), qs(cause.words.what),
                    glyphFor(cause.record, m_session.log().legend()),
                    (tr("Frame %1").arg(cause.record.frame) + '\n' + qs(cause.words.what + '\n' + cause.words.remark))
                        .trimmed(),
                    cause.subject, cause.seq);
    if (m_chain.causes.size() > mostCauses)
        box.text("more", tr("These are the last %1 of %2 steps.").arg(mostCauses).arg(m_chain.causes.size()),
                 Tone::Muted);
    box.stretch();
}

void WhyPane::refresh()
{
    m_box->declare([this](Box& box) { declareAnswer(box); });
}

} // namespace cuewire::editor
