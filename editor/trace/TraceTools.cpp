#include "editor/trace/TraceTools.h"

#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QAction>

namespace cuewire::editor {

TraceTools::TraceTools(const Session& session, const Project* project, std::function<void(const TraceFilter&)> onChange)
    : Box(QBoxLayout::LeftToRight), m_session(session), m_project(project), m_onChange(std::move(onChange))
{
    QLineEdit* words = makeFilterField(tr("Event, object or value"));
    words->setMinimumWidth(lineHeight() * 4);
    boxLayout().setSpacing(4);
    boxLayout().addWidget(words, 3);
    const auto addChoice = [this](const char* name, const QString& title,
                                  std::vector<PickerItem> (TraceTools::*items)()) {
        auto* button = new FlatButton(FlatButton::Style::Choice);
        button->setObjectName(name);
        button->setMaximumWidth(lineHeight() * 9);
        button->onClick([this, button, title, items] { Picker::open(*button, title, (this->*items)()); });
        boxLayout().addWidget(button, 2);
        return button;
    };
    m_event = addChoice("only-event", tr("Show what involves an event"), &TraceTools::eventItems);
    m_object = addChoice("only-object", tr("Show what involves an object"), &TraceTools::objectItems);
    m_bus = addChoice("bus", tr("Show what involves a bus"), &TraceTools::busItems);

    auto* fold = new QAction(tr("Fold Repeats"), this);
    fold->setObjectName("fold-repeats");
    fold->setCheckable(true);
    fold->setChecked(true);
    boxLayout().addWidget(buttonFor(*fold, "repeat", false));
    connect(fold, &QAction::toggled, this, [this](bool on) {
        m_filter.foldsRepeats = on;
        apply();
    });

    m_typing.setSingleShot(true);
    m_typing.setInterval(250);
    connect(&m_typing, &QTimer::timeout, this, &TraceTools::apply);
    connect(words, &QLineEdit::textChanged, this, [this](const QString& text) {
        // Putting a long trace into words is too slow to do for each letter.
        constexpr Seq quickToSearch = 10'000;
        m_filter.words = searchWords(text);
        m_session.log().end() - m_session.log().first() < quickToSearch ? apply() : m_typing.start();
    });
    connect(&session, &Session::stateChanged, this, &TraceTools::showChoices);
    showChoices();
}

void TraceTools::apply()
{
    showChoices();
    m_onChange(m_filter);
}

void TraceTools::showChoices()
{
    const auto show = [](FlatButton& button, const QString& chosen, const QString& otherwise) {
        button.set(chosen.isEmpty() ? otherwise : chosen, {}, chosen.isEmpty() ? Tone::Text : Tone::Accent);
    };
    show(*m_event, m_eventName, tr("All events"));
    show(*m_object, m_objectName, tr("All objects"));
    show(*m_bus, qs(m_filter.bus), tr("All buses"));
    const auto channels = m_session.log().legend().channels();
    m_bus->setHidden(m_filter.bus.empty() && m_session.staging().assets.busNames().empty() &&
                     std::ranges::all_of(channels, [](const ChannelInfo& each) { return each.bus.empty(); }));
}

std::vector<PickerItem> TraceTools::eventItems()
{
    std::map<Id, PickerItem> byId;
    const auto chooser = [this](const Id& id, const QString& name) {
        return [this, id, name] {
            m_filter.event = id;
            m_eventName = name;
            apply();
        };
    };
    for (const ChannelInfo& channel : m_session.log().legend().channels())
        byId[channel.id] = {.label = qs(channel.name),
                            .glyph = glyphFor(channel.kind, channel.payload.type()),
                            .choose = chooser(channel.id, qs(channel.name))};
    std::vector<PickerItem> items{{.label = tr("All events"), .choose = chooser({}, {})}};
    std::ranges::move(std::views::values(byId), std::back_inserter(items));
    std::ranges::sort(items.begin() + 1, items.end(),
                      [](const PickerItem& a, const PickerItem& b) { return a.label < b.label; });
    return items;
}

std::vector<PickerItem> TraceTools::objectItems()
{
    const auto chooser = [this](const std::optional<Address>& object, const QString& name) {
        return [this, object, name] {
            m_filter.object = object;
            m_objectName = name;
            apply();
        };
    };
    std::vector<PickerItem> items{{.label = tr("All objects"), .choose = chooser({}, {})}};
    std::vector<WiringPtr> wirings;
    for (const Tally::Table& table : m_session.tally().tables())
        wirings.push_back(table.wiring);
    if (wirings.empty() && m_project) {
        for (const AssetPtr& asset : m_project->assets().ofKind({Kind::Scene, Kind::Prefab}))
            wirings.push_back(m_project->wiring(asset));
    }
    for (const WiringPtr& wiring : wirings) {
        const Asset& asset = *wiring->asset;
        for (const ObjectRow& object : wiring->objects) {
            const QString name = qs(cuewire::objectName(*object.entry));
            items.push_back({.label = name,
                             .glyph = glyphFor(Kind::Object),
                             .group = qs(asset.name()),
                             .choose = chooser(Address{asset.id(), object.entry->id}, name)});
        }
    }
    return items;
}

std::vector<PickerItem> TraceTools::busItems()
{
    std::set<std::string> buses{{std::string()}};
    for (const std::string_view bus : m_session.staging().assets.busNames())
        buses.emplace(bus);
    for (const ChannelInfo& channel : m_session.log().legend().channels())
        buses.insert(channel.bus);
    std::vector<PickerItem> items;
    items.reserve(buses.size());
    for (const std::string& bus : buses)
        items.push_back({.label = bus.empty() ? tr("All buses") : qs(bus), .choose = [this, bus] {
                             m_filter.bus = bus;
                             apply();
                         }});
    return items;
}

} // namespace cuewire::editor
