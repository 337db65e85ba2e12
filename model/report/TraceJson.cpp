#include "cuewire/report/TraceJson.h"

#include "cuewire/format/Writer.h"
#include "cuewire/report/MachineWords.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

class RecordWriter {
public:
    RecordWriter(const Legend& legend, const Record& record, std::span<const Value> values)
        : m_legend(legend), m_record(record), m_values(values), m_wiring(legend.wiring(record.instance))
    {
    }

    std::string line(Seq seq, bool withWords)
    {
        m_line.add("seq", static_cast<std::int64_t>(seq))
            .add("frame", std::int64_t{m_record.frame})
            .add("kind", recordKindNames.at(static_cast<std::size_t>(m_record.kind)))
            .add("cause", m_record.cause == 0 ? Data() : Data(static_cast<std::int64_t>(m_record.cause)));
        switch (m_record.kind) {
        case Record::Kind::Raise: addRaise(); break;
        case Record::Kind::Signal: addSignal(); break;
        case Record::Kind::Invoke: addInvoke(); break;
        case Record::Kind::Skip: addSkip(); break;
        case Record::Kind::Log: m_line.add("text", plain(m_values[0])).add("object", objectId(m_record.row)); break;
        case Record::Kind::Error: addError(); break;
        case Record::Kind::Enter:
        case Record::Kind::Exit: addMachine().add("state", stateId(m_record.row)); break;
        case Record::Kind::Transition: addTransition(); break;
        case Record::Kind::Unhandled: addUnhandled(); break;
        case Record::Kind::Switch: addSwitch(); break;
        }
        if (withWords || isOfMachines(m_record)) {
            const RecordWords words = m_legend.wordsFor(m_record, m_values);
            m_line.add("what", words.what).add("remark", words.remark);
        }
        return m_line.text();
    }

private:
    Data plain(const Value& value) const
    {
        return toPlainData(value, [this](ObjectRef object) { return m_legend.idOf(object); });
    }
    Data idOrNull(ObjectRef object) const { return object ? Data(m_legend.idOf(object)) : Data(); }
    Data objectId(std::uint32_t row) const { return idOrNull({m_record.instance, row}); }

    void addRaise()
    {
        const ChannelInfo& channel = m_legend.channel(m_record.row);
        m_line.add("event", channel.id).add("name", channel.name).add("value", plain(m_values[0]));
        m_line.add("sender", idOrNull(m_values[1].get<ObjectRef>()));
        if (m_values.size() > 2)
            m_line.add("to", m_values[2].type() == Type::Object ? idOrNull(m_values[2].get<ObjectRef>())
                                                                : plain(m_values[2]));
        if (!channel.bus.empty())
            m_line.add("bus", channel.bus);
    }

    void addSignal()
    {
        const OutputRow& output = m_wiring->outputs[m_record.row];
        const ComponentRow& component = m_wiring->components[output.component];
        m_line.add("object", objectId(component.object)).add("component", component.entry->id);
        m_line.add("output", output.name).add("value", plain(m_values[0]));
    }

    void addPlaceOfLink()
    {
        const LinkRow& link = m_wiring->links[m_record.row];
        m_line.add("link", link.entry->id).add("file", m_wiring->asset->path).add("object", objectId(link.object));
        if (const MachinePlace* place = m_legend.placeOf(m_record.instance))
            m_line.add("machine", place->component().entry->id);
    }

    void addInvoke()
    {
        auto args = m_values.subspan(m_wiring ? 0 : 1);
        if (m_wiring) {
            const LinkRow& link = m_wiring->links[m_record.row];
            args = args.first(link.args.count);
            addPlaceOfLink();
            m_line.add("objectName", m_legend.nameOf({m_record.instance, link.object}))
                .add("trigger", triggerText(*m_wiring, link));
            m_line.add("response", actionText(*m_wiring, *link.entry));
        } else {
            m_line.add("link", plain(m_values[0])).add("file", {}).add("object", {});
        }
        Data::List list;
        for (const Value& value : args)
            list.push_back(plain(value));
        m_line.add("args", Data::list(std::move(list)));
    }

    Data stateId(std::uint32_t row) const { return row == rootState ? Data() : m_wiring->chart.states[row].entry->id; }
    template <class Rows>
    Data stateIds(const Rows& rows) const
    {
        Data::List ids;
        for (const auto& row : rows)
            ids.push_back(stateId(static_cast<std::uint32_t>(row)));
        return Data::list(std::move(ids));
    }
    Data activeStates() const
    {
        return stateIds(m_values | std::views::transform([](const Value& row) { return row.get<std::int64_t>(); }));
    }

    JsonLine& addMachine()
    {
        const MachinePlace* place = m_legend.placeOf(m_record.instance);
        m_line.add("machine", place ? Data(place->component().entry->id) : Data());
        return place ? m_line.add("file", m_wiring->asset->path).add("object", objectId(0)) : m_line;
    }

    void addTransition()
    {
        const Chart& chart = m_wiring->chart;
        const TransitionRow& transition = chart.transitions[m_record.row];
        const ListenerRow& listener = m_wiring->listeners[m_record.row];
        addMachine().add("transition", listener.entry->id);
        m_line.add("event", listener.event == noRow ? Data() : Data(m_wiring->assets[listener.event].id));
        m_line.add("state", stateId(transition.source))
            .add("through", stateIds(statesPassed(chart, m_record, m_values)));
        m_line.add("targets", stateIds(transition.targets.of(chart.targets)));
    }

    void addUnhandled()
    {
        const ChannelInfo& channel = m_legend.channel(m_record.row);
        addMachine().add("event", channel.id).add("name", channel.name);
        if (m_wiring)
            m_line.add("states", activeStates());
        else
            m_line.add("count", plain(m_values[0]));
    }

    void addSwitch()
    {
        static constexpr std::array changes{"start", "resume", "stop"};
        addMachine().add("change", changes.at(m_record.detail));
        if (static_cast<MachineSwitch>(m_record.detail) == MachineSwitch::Resume)
            m_line.add("states", activeStates());
    }

    void addSkip()
    {
        static constexpr std::array reasons{"condition", "condition",   "destroyed", "muted",
                                            "held",      "reactivated", "no-host"};
        m_line.add("reason", reasons.at(m_record.detail));
        if (!m_wiring)
            m_line.add("event", m_legend.channel(m_record.row).id);
        else if (static_cast<SkipReason>(m_record.detail) == SkipReason::ListenerCondition)
            m_line.add("listener", m_wiring->listeners[m_record.row].entry->id).add("file", m_wiring->asset->path);
        else
            addPlaceOfLink();
        m_line.add("message", m_legend.wordsFor(m_record, m_values).remark);
    }

    void addError()
    {
        m_line.add("code", plain(m_values[0])).add("message", plain(m_values[1]));
        // An error in a script is mended there, not at the link that called it.
        if (m_values.size() > 2)
            m_line.add("file", plain(m_values[2])).add("line", plain(m_values[3]));
        else if (m_wiring)
            addPlaceOfLink();
    }

    const Legend& m_legend;
    const Record& m_record;
    std::span<const Value> m_values;
    const Wiring* m_wiring;
    JsonLine m_line;
};

} // namespace

std::string toJsonLines(const TraceBatch& batch, const Legend& legend, bool withWords)
{
    std::string lines;
    Seq seq = batch.firstSeq;
    for (const Record& record : batch.records)
        lines.append(RecordWriter(legend, record, batch.valuesOf(record)).line(seq++, withWords)).append("\n");
    return lines;
}

} // namespace cuewire
