#include "editor/watch/WatchPanel.h"

#include "cuewire/schema/Literals.h"
#include "editor/playing/Following.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"
#include "editor/watch/Plot.h"

#include <QScrollArea>
#include <QSplitter>

namespace cuewire::editor {
namespace {

QString durationText(double seconds)
{
    if (seconds >= 1)
        return QObject::tr("%L1 s").arg(seconds, 0, 'f', 1);
    return seconds >= 1e-3 ? QObject::tr("%L1 ms").arg(seconds * 1e3, 0, 'f', seconds < 0.1 ? 1 : 0)
                           : QObject::tr("%L1 µs").arg(seconds * 1e6, 0, 'f', seconds < 1e-5 ? 1 : 0);
}

} // namespace

WatchPanel::WatchPanel(Document& document, Session& session)
    : m_document(document), m_session(session), m_filter(makeFilterField(tr("Find a variable or an event"))),
      m_variables(new Box), m_table(new RowTable(true)),
      m_model(new LookModel(this, {tr("Event"), tr("Raised"), tr("Time"), tr("Each")}))
{
    m_variables->setObjectName("variables");
    m_variables->boxLayout().setContentsMargins(8, 0, 8, 8);
    m_variables->boxLayout().setSpacing(3);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(m_variables);
    auto* left = new QWidget;
    layOutPanel(*left, {m_filter}, *area);

    m_table->setObjectName("hot");
    m_table->setModel(m_model);
    m_table->setColumnShares({1, -4.2, -4, -4});
    m_table->setHint(tr("In play, each event shows here with its count and its time, the most costly first."));
    m_table->onChoose([this](int row) { m_document.select({m_heat[row].event->address()}); });
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(left);
    splitter->addWidget(m_table);
    splitter->setSizes({lineHeight() * 26, lineHeight() * 22});
    layOutPanel(*this, {}, *splitter);
    setFocusProxy(m_filter);

    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &WatchPanel::refresh);
    const auto soon = [this] { m_soon.start(); };
    for (const auto signal : {&Session::stateChanged, &Session::countsChanged, &Session::valuesChanged})
        connect(&session, signal, this, soon);
    connect(m_filter, &QLineEdit::textChanged, this, soon);
    connect(&document, &Document::changed, this, [this] {
        m_allVariables.reset();
        m_soon.start();
    });
}

void WatchPanel::paintEvent(QPaintEvent* /*event*/)
{
    if (m_isStale)
        m_soon.start();
}

void WatchPanel::refresh()
{
    // A dock behind another's tab counts as visible, but has no region.
    m_isStale = visibleRegion().isEmpty();
    if (m_isStale)
        return;
    m_variables->declare([this](Box& box) { declareVariables(box); });
    listEvents();
}

void WatchPanel::declareVariable(Box& row, const Asset& variable)
{
    Box& title = row.row("title");
    title.setFixedWidth(lineHeight() * 8);
    title.button("name", FlatButton::Style::Quiet, qs(variable.name()), glyphFor(variable))
        .setTip(qs(variable.name()))
        .onClick([this, address = variable.address()] { m_document.select({address}); })
        .setFocusPolicy(Qt::NoFocus);
    title.stretch();
    const ValueType type = payloadOf(variable.root).value_or(Type::None);
    const bool isPlotted = heightOf(type.zero()).has_value();
    Box& fields = row.row(isPlotted ? "plotted" : "fields");
    declareVariableNow(fields, m_session, variable);
    fields.setEnabled(m_session.isPlaying());
    if (isPlotted) {
        fields.setFixedWidth(lineHeight() * 5);
        row.item<Plot>("plot", m_session)
            .set(variable.id(), toValue(variable.root.data(Key::Initial), type).value_or(type.zero()));
    }
    row.weigh(1);
    declareBreakpoint(row, "breakpoint", m_session, m_document.project(), variable.address(),
                      [this] { m_soon.start(); });
}

void WatchPanel::declareVariables(Box& box)
{
    constexpr std::size_t mostShown = 30;
    if (!m_allVariables) {
        m_allVariables = m_document.assets().ofKind({Kind::Variable});
        std::ranges::sort(*m_allVariables, {}, &Asset::name);
    }
    const QStringList words = searchWords(m_filter->text());
    std::size_t matching = 0;
    for (const AssetPtr& variable : *m_allVariables) {
        if (matchesSearch(qs(variable->name()), words) && ++matching <= mostShown)
            declareVariable(box.row("variable:" + qs(variable->id())), *variable);
    }
    if (matching > mostShown)
        box.text("more", tr("There are %L1 more. Type above to find them.").arg(matching - mostShown), Tone::Muted);
    else if (matching == 0)
        box.text("none",
                 words.isEmpty() ? tr("Create a variable in Assets to watch, change and plot it in play.")
                                 : tr("No variable matches."),
                 Tone::Muted);
    else if (!m_session.isPlaying())
        box.text("idle", tr("Press Play to watch and change them."), Tone::Muted);
    box.stretch();
}

void WatchPanel::listEvents()
{
    const QStringList words = searchWords(m_filter->text());
    std::vector<Heat> heat;
    for (const auto& [id, count] : m_session.tally().events()) {
        AssetPtr event = count.raised > 0 ? m_document.assets().find(id) : nullptr;
        if (event && matchesSearch(qs(event->name()), words))
            heat.push_back({std::move(event), count.raised, m_session.secondsIn(id)});
    }
    std::ranges::stable_sort(heat, std::greater(), &Heat::seconds);
    m_heat = std::move(heat);
    m_model->setRows(m_heat.size(), [this](int row, int column) { return lookOf(row, column); });
}

RowLook WatchPanel::lookOf(int row, int column) const
{
    const auto& [event, raises, seconds] = m_heat[row];
    switch (column) {
    case 0: return {.text = qs(event->name()), .glyph = glyphFor(*event), .tip = qs(event->name())};
    case 1: return {.text = QLocale().toString(static_cast<qulonglong>(raises))};
    case 2: return {.text = durationText(seconds), .tip = tr("In its deliveries, with all that they led to at once")};
    default: return {.text = durationText(seconds / static_cast<double>(raises)), .tone = Tone::Muted};
    }
}

} // namespace cuewire::editor
