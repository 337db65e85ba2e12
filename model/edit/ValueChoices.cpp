#include "cuewire/edit/Choices.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

class ValueList {
public:
    explicit ValueList(const ValueType& wanted) : m_wanted(wanted) {}

    void add(std::string label, std::string group, const ValueType& type, Data value, Kind kind = Kind::Stray)
    {
        if (type.type() != Type::None && m_wanted.accepts(type))
            choices.push_back({{std::move(label), std::move(group), {}, kind, type.type()}, std::move(value)});
    }
    std::vector<ValueChoice> choices;

private:
    const ValueType& m_wanted;
};

void addConstants(ValueList& list, const ValueType& wanted)
{
    if (wanted.type() == Type::Object)
        return;
    if (wanted.type() != Type::Any)
        return list.add(wanted.type() == Type::Struct ? "Field by field" : "Constant", "Fixed", wanted,
                        defaultValue(wanted));
    for (const Type type :
         {Type::String, Type::Int, Type::Float, Type::Bool, Type::Vector2, Type::Vector3, Type::Color})
        list.add("Constant: " + std::string(infoOf(type).phrase), "Fixed", type, defaultValue(type));
}

void addProperties(ValueList& list, const Wiring& wiring, std::uint32_t object, const char* group)
{
    for (const std::uint32_t row : wiring.objects[object].components.indices()) {
        const ComponentRow& component = wiring.components[row];
        for (const PropertyInfo& property :
             component.type ? component.type->properties : std::span<const PropertyInfo>()) {
            const Data value =
                Data::map({{"from", "property"}, {"target", component.entry->id}, {"name", property.name}});
            if (component.entry->kind != Kind::Local)
                list.add(valueText(wiring, value), group, property.type, value, Kind::Component);
        }
    }
}

void addLocals(ValueList& list, const Wiring& wiring)
{
    for (const Entry& local : wiring.asset->root.childrenIn(Key::Locals))
        list.add(objectName(local), "This machine's variables", declaredTypeOf(local).value_or(Type::None),
                 Data::map({{"from", "property"}, {"target", local.id}, {"name", "value"}}), Kind::Variable);
}

void addFoundProperties(ValueList& list, const Project& project, const Wiring& wiring, const Data& object)
{
    for (const ComponentType& type : project.catalog().types()) {
        for (const PropertyInfo& property : type.properties) {
            const Data value = Data::map(
                {{"from", "property"}, {"target", object}, {"component", type.name}, {"name", property.name}});
            list.add(valueText(wiring, value), "Of an object found during the run", property.type, value,
                     Kind::Component);
        }
    }
}

void addRandom(ValueList& list, Type wanted)
{
    const auto add = [&](const char* label, Type type, Data lowest, Data highest) {
        list.add(label, "Random", type,
                 Data::map({{"from", "random"}, {"min", std::move(lowest)}, {"max", std::move(highest)}}));
    };
    if (wanted != Type::Float)
        add("Random whole number", Type::Int, 1, 6);
    add("Random decimal number", Type::Float, 0.0, 1.0);
    add("Random point", Type::Vector2, Data::list({-100, -100}), Data::list({100, 100}));
}

} // namespace

Data valueFrom(std::string_view source)
{
    return Data::map({{"from", source}});
}

Data defaultValue(const ValueType& type)
{
    if (type.type() == Type::Object)
        return valueFrom(selfId);
    if (type.type() != Type::Struct)
        return toLiteral(type.zero());
    Data fields = Data::map({});
    for (const StructField& field : type.fields())
        fields = fields.with(field.name, defaultValue(field.type));
    return Data::map({{"struct", fields}});
}

std::vector<ValueChoice> valueChoices(const Project& project, const LinkSite& site, const ValueType& wanted)
{
    const Wiring& wiring = *site.wiring;
    ValueList list(wanted);
    std::vector<Data> foundObjects;
    const auto addHeard = [&](const ValueType& type, const Data& value) {
        list.add(valueText(wiring, value), "From what triggers it", type, value);
        if (type.type() == Type::Object)
            foundObjects.push_back(value);
    };
    addHeard(site.payload, valueFrom("payload"));
    for (const StructField& field : site.payload.fields())
        addHeard(field.type, valueFrom("payload").with("field", field.name));
    if (site.hearsEvent)
        addHeard(Type::Object, valueFrom("sender"));
    if (site.hearsEvent && site.payload.type() == Type::Any)
        addHeard(Type::String, valueFrom("event"));
    addLocals(list, wiring);
    addConstants(list, wanted);
    list.add("this object", "Fixed", Type::Object, valueFrom(selfId), Kind::Object);

    for (const AssetPtr& asset : project.assets().ofKind({Kind::Variable, Kind::Set})) {
        if (!project.assets().find(asset->id()))
            continue;
        const std::string name(asset->name());
        if (asset->kind() == Kind::Set)
            list.add("size of " + name, "Variables and sets", Type::Int, valueFrom("count").with("asset", asset->id()),
                     Kind::Set);
        else
            list.add(name, "Variables and sets", payloadOf(asset->root).value_or(Type::None),
                     valueFrom("variable").with("asset", asset->id()), Kind::Variable);
    }
    addProperties(list, wiring, site.object,
                  wiring.isMachine() ? "Properties of its slots" : "Properties of this object");
    addRandom(list, wanted.type());
    for (const ObjectRow& object : wiring.objects | std::views::drop(wiring.isMachine() ? 1 : 0))
        list.add(objectName(*object.entry), "Objects", Type::Object, Data::map({{"object", object.entry->id}}),
                 Kind::Object);
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row) {
        if (row != site.object)
            addProperties(list, wiring, row, "Properties of other objects");
    }
    for (const Data& object : foundObjects)
        addFoundProperties(list, project, wiring, object);
    return std::move(list.choices);
}

ValueType typeOfValue(const Project& project, const LinkSite& site, const Data& value)
{
    const std::string_view from = value["from"].text();
    if (from == "payload" && value["field"].isNull())
        return site.payload.type() == Type::None ? Type::Any : site.payload;
    if (const StructField* field = from == "payload" ? site.payload.field(value["field"].text()) : nullptr)
        return field->type;
    if (const AssetPtr variable = from == "variable" ? project.assets().find(value["asset"].text()) : nullptr)
        return payloadOf(variable->root).value_or(Type::Any);
    if (from == "property") {
        const Node node = site.wiring->find(value["target"].text());
        const ComponentType* type = node.kind == Kind::Component ? site.wiring->components[node.row].type
                                                                 : project.catalog().find(value["component"].text());
        const PropertyInfo* property = type ? findNamed(type->properties, value["name"].text()) : nullptr;
        return property ? property->type : Type::Any;
    }
    if (from == "random")
        return value["max"].is<double>() ? Type::Float : typeOfValue(project, site, value["min"]);
    if (from == selfId || from == "sender" || value["object"].is<std::string>())
        return Type::Object;
    if (from == "count" || from == "event")
        return from == "count" ? Type::Int : Type::String;
    const auto constant = value.is<Data::Map>() ? std::nullopt : toValue(value, Type::Any);
    return constant ? constant->type() : Type::Any;
}

} // namespace cuewire
