#include "cuewire/save/SavedValues.h"

#include <cmath>

namespace cuewire {
namespace {

/// No instance ever has this serial.
constexpr ObjectRef goneObject{noRow - 1, 0};

Data savedReals(std::initializer_list<double> numbers)
{
    Data::List items;
    for (const double number : numbers)
        items.push_back(savedReal(number));
    return Data::list(std::move(items));
}

const Data& itemAt(const Data& list, std::size_t place)
{
    return place < list.items().size() ? list.items()[place] : Data::null();
}

const Id& componentIdOf(const Machine& machine)
{
    return machine.component->instance->wiring->components[machine.component->row].entry->id;
}

} // namespace

Data savedReal(double number)
{
    if (std::isfinite(number))
        return number;
    return Data().with("real", std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

double restoredReal(const Data& saved)
{
    const std::string_view name = saved["real"].text();
    if (name.empty())
        return saved.number().value_or(0);
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return name == "nan" ? std::numeric_limits<double>::quiet_NaN() : name == "inf" ? infinity : -infinity;
}

std::uint64_t restoredCount(const Data& saved, std::uint64_t most)
{
    const auto* count = saved.as<std::int64_t>();
    return count && *count > 0 ? std::min(static_cast<std::uint64_t>(*count), most) : 0;
}

std::string savedKeyOf(const Wiring& wiring, const ListenerRow& listener)
{
    const bool isField = listener.inCode && listener.event != noRow;
    return isField ? listener.entry->id + ' ' + wiring.assets[listener.event].id : listener.entry->id;
}

Data ValueSaver::object(ObjectRef ref) const
{
    const ObjectState* state = m_engine.population.object(ref);
    if (!state)
        return ref ? "gone" : "none";
    return Data::list(
        {static_cast<std::int64_t>(m_engine.population.placeOf(state->instance->serial)), state->info().entry->id});
}

Data ValueSaver::scope(const Scope& scope) const
{
    return Data::list({static_cast<std::int64_t>(m_engine.population.placeOf(scope.instance.serial)),
                       scope.machine ? componentIdOf(*scope.machine) : Id()});
}

Data ValueSaver::value(const Value& value) const
{
    switch (value.type()) {
    case Type::Bool: return value.get<bool>();
    case Type::Int: return value.get<std::int64_t>();
    case Type::Float: return savedReal(value.get<double>());
    case Type::String: return value.get<std::string>();
    case Type::Vector2: return savedReals({value.get<Vector2>().x, value.get<Vector2>().y});
    case Type::Vector3: return savedReals({value.get<Vector3>().x, value.get<Vector3>().y, value.get<Vector3>().z});
    case Type::Color: {
        const auto& [red, green, blue, alpha] = value.get<Color>();
        return savedReals({red, green, blue, alpha});
    }
    case Type::Object: return Data().with("object", object(value.get<ObjectRef>()));
    case Type::Struct: {
        Data::List fields;
        for (const auto& [name, field] : value.get<Struct>().fields)
            fields.push_back(Data::list({name, this->value(field)}));
        return Data().with("struct", Data::list(std::move(fields)));
    }
    default: return Data::map({});
    }
}

Data ValueSaver::addressee(const Envelope& envelope) const
{
    switch (envelope.audience) {
    case Audience::Object: return Data().with("object", object(envelope.addressee));
    case Audience::Children: return Data().with("children", object(envelope.addressee));
    case Audience::Path: return Data().with("path", m_engine.addresses.patternOf(envelope));
    case Audience::Machines:
        return Data().with("machines", object(envelope.addressee)).with("name", m_engine.addresses.patternOf(envelope));
    case Audience::Everyone: return {};
    default: break;
    }
    const auto in = m_engine.machines.scopeOf(envelope);
    if (!in)
        return Data::map({});
    const Data to = Data().with("in", scope(*in));
    if (envelope.audience == Audience::Components) {
        const std::uint32_t link = in->wiring.linkAddressing({envelope.addressee.index, envelope.count});
        return link == noRow ? Data::map({}) : to.with("componentsOf", in->wiring.links[link].entry->id);
    }
    return to.with(envelope.audience == Audience::Host ? "hostOf" : "machineOf",
                   envelope.scope == rootState ? Id() : in->wiring.chart.states[envelope.scope].entry->id);
}

Data ValueSaver::raise(const PendingRaise& raise) const
{
    const Channel& channel = *raise.channel;
    if (channel.info.id.empty())
        return {};
    return Data::map(
               {{"event", channel.info.id}, {"sender", object(raise.envelope.sender)}, {"value", value(raise.payload)}})
        .with("to", addressee(raise.envelope))
        .with("passedOnBy",
              raise.envelope.forwarder == 0 ? Data() : static_cast<std::int64_t>(raise.envelope.forwarder));
}

Instance* ValueRestorer::instance(const Data& place) const
{
    const std::size_t number = restoredCount(itemAt(place, 0));
    return itemAt(place, 0).is<std::int64_t>() && number < m_instances.size() ? m_instances[number] : nullptr;
}

ObjectRef ValueRestorer::object(const Data& saved) const
{
    const Instance* holder = instance(saved);
    const Node node = holder ? holder->wiring->find(itemAt(saved, 1).text()) : Node();
    if (node.kind == Kind::Object)
        return holder->objects[node.row].ref();
    return saved.text() == "none" ? ObjectRef() : goneObject;
}

std::optional<Scope> ValueRestorer::scope(const Data& saved) const
{
    Instance* holder = instance(saved);
    const std::string_view component = itemAt(saved, 1).text();
    if (!holder || component.empty())
        return holder ? std::optional<Scope>(*holder) : std::nullopt;
    const Node node = holder->wiring->find(component);
    Machine* machine = node.kind == Kind::Component ? holder->components[node.row].machine : nullptr;
    return machine ? std::optional<Scope>(*machine) : std::nullopt;
}

Value ValueRestorer::value(const Data& saved) const
{
    const auto real = [&](std::size_t place) { return restoredReal(itemAt(saved, place)); };
    if (saved.is<bool>())
        return *saved.as<bool>();
    if (saved.is<std::int64_t>())
        return *saved.as<std::int64_t>();
    if (saved.is<double>() || !saved["real"].isNull())
        return restoredReal(saved);
    if (saved.is<std::string>())
        return *saved.as<std::string>();
    if (saved.items().size() == 2)
        return Vector2{real(0), real(1)};
    if (saved.items().size() == 3)
        return Vector3{real(0), real(1), real(2)};
    if (saved.items().size() == 4)
        return Color{real(0), real(1), real(2), real(3)};
    if (!saved["object"].isNull())
        return object(saved["object"]);
    if (saved["struct"].isNull())
        return {};
    Struct fields;
    for (const Data& field : saved["struct"].items())
        fields.fields.push_back({std::string(itemAt(field, 0).text()), value(itemAt(field, 1))});
    return fields;
}

std::optional<Value> ValueRestorer::valueOfType(const Data& saved, const ValueType& type) const
{
    Value restored = value(saved);
    return !saved.isNull() && type.conform(restored) ? std::optional(std::move(restored)) : std::nullopt;
}

std::optional<Envelope> ValueRestorer::envelope(const Data& to) const
{
    if (to.isNull())
        return Envelope();
    if (!to["object"].isNull() || !to["children"].isNull())
        return Envelope{.audience = to["object"].isNull() ? Audience::Children : Audience::Object,
                        .addressee = object(to[to["object"].isNull() ? "children" : "object"])};
    if (!to["machines"].isNull())
        return m_engine.addresses.toMachines(object(to["machines"]), to["name"].text());
    if (!to["path"].isNull()) {
        try {
            return m_engine.addresses.toPath(to["path"].text());
        } catch (const Failure&) {
            return std::nullopt;
        }
    }
    const auto in = scope(to["in"]);
    if (const Node link = in ? in->wiring.find(to["componentsOf"].text()) : Node(); link.kind == Kind::Link) {
        const LinkRow& row = in->wiring.links[link.row];
        const Rows rows = row.broken || row.sending == noRow ? Rows() : in->wiring.sendings[row.sending].components;
        return Envelope{.audience = Audience::Components, .addressee = {in->serial, rows.first}, .count = rows.count};
    }
    const std::string_view stateId = to[to["hostOf"].isNull() ? "machineOf" : "hostOf"].text();
    const Node state = stateId.empty() ? Node{Kind::State, rootState} : in ? in->wiring.find(stateId) : Node();
    if (!in || !in->machine || state.kind != Kind::State)
        return std::nullopt;
    return Envelope{.audience = to["hostOf"].isNull() ? Audience::OwnMachine : Audience::Host,
                    .scope = static_cast<std::uint16_t>(state.row),
                    .addressee = in->object(0)->ref(),
                    .count = in->machine->identity};
}

std::optional<PendingRaise> ValueRestorer::raise(const Data& saved) const
{
    Channel* channel = m_engine.channels.find(saved["event"].text());
    auto payload = channel ? valueOfType(saved["value"], channel->info.payload) : std::nullopt;
    auto addressed = envelope(saved["to"]);
    if (!payload || !addressed)
        return std::nullopt;
    addressed->sender = object(saved["sender"]);
    addressed->forwarder = restoredCount(saved["passedOnBy"], INT64_MAX);
    return PendingRaise{channel, std::move(*payload), *addressed};
}

} // namespace cuewire
