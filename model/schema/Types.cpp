#include "cuewire/schema/Types.h"

#include "cuewire/core/Text.h"

#include <algorithm>
#include <array>

namespace cuewire {
namespace {

constexpr std::array<TypeInfo, 11> typeInfos{{
    {Type::None, "none", "GameEvent", "no value"},
    {Type::Bool, "bool", "BoolGameEvent", "true or false"},
    {Type::Int, "int", "IntGameEvent", "a whole number"},
    {Type::Float, "float", "FloatGameEvent", "a decimal number"},
    {Type::String, "string", "StringGameEvent", "text"},
    {Type::Vector2, "vector2", "Vector2GameEvent", "a 2D vector"},
    {Type::Vector3, "vector3", "Vector3GameEvent", "a 3D vector"},
    {Type::Color, "color", "ColorGameEvent", "a colour"},
    {Type::Object, "object", "ObjectGameEvent", "an object"},
    {Type::Struct, "struct", "StructGameEvent", "a struct"},
    {Type::Any, "any", "AnyGameEvent", "any value"},
}};

std::optional<ValueType> structTypeOf(const Entry& event)
{
    std::vector<StructField> fields;
    for (const Data& field : event.data(Key::Fields).items()) {
        const std::string_view name = field["name"].text();
        const auto type = typeNamed(field["type"].text());
        if (!type || name.empty() || std::ranges::count(fields, name, &StructField::name) > 0)
            return std::nullopt;
        fields.push_back({std::string(name), *type});
    }
    return ValueType(std::move(fields));
}

} // namespace

std::span<const TypeInfo> allTypes()
{
    return typeInfos;
}

const TypeInfo& infoOf(Type type)
{
    return typeInfos.at(static_cast<std::size_t>(type));
}

std::optional<Type> typeNamed(std::string_view name)
{
    const auto* found = std::ranges::find(typeInfos, name, &TypeInfo::name);
    if (found == typeInfos.end() || found->type == Type::None || found->type == Type::Struct)
        return std::nullopt;
    return found->type;
}

std::optional<Type> typeOfEventNamed(std::string_view eventName)
{
    const auto* found = std::ranges::find(typeInfos, eventName, &TypeInfo::eventName);
    return found == typeInfos.end() ? std::nullopt : std::optional(found->type);
}

ValueType::ValueType(std::vector<StructField> fields)
    : m_type(Type::Struct), m_fields(std::make_shared<const std::vector<StructField>>(std::move(fields)))
{
}

std::span<const StructField> ValueType::fields() const
{
    return m_fields ? std::span(*m_fields) : std::span<const StructField>();
}

const StructField* ValueType::field(std::string_view name) const
{
    const auto all = fields();
    const auto found = std::ranges::find(all, name, &StructField::name);
    return found == all.end() ? nullptr : &*found;
}

std::string ValueType::phrase() const
{
    if (fields().empty())
        return std::string(infoOf(m_type).phrase);
    std::vector<std::string> parts;
    for (const StructField& each : fields())
        parts.push_back(each.name + " (" + std::string(infoOf(each.type).phrase) + ")");
    return "a struct with " + joined(parts, ", ");
}

bool ValueType::accepts(const ValueType& given) const
{
    if (m_type == Type::None || given.m_type == Type::None)
        return m_type == given.m_type;
    if (m_type == Type::Any || given.m_type == Type::Any || (m_type == Type::Float && given.m_type == Type::Int))
        return true;
    if (m_type != given.m_type || fields().size() != given.fields().size())
        return false;
    return std::ranges::all_of(fields(), [&](const StructField& wanted) {
        const StructField* other = given.field(wanted.name);
        return other && ValueType(wanted.type).accepts(other->type);
    });
}

bool ValueType::conform(Value& value) const
{
    if (m_type == Type::Any)
        return value.type() != Type::None;
    if (m_type == Type::Float && value.type() == Type::Int)
        value.set(static_cast<double>(value.get<std::int64_t>()));
    if (m_type != value.type())
        return false;
    if (m_type != Type::Struct)
        return true;

    const Struct& given = value.get<Struct>();
    if (given.fields.size() != fields().size())
        return false;
    Struct conformed;
    conformed.fields.reserve(fields().size());
    for (const StructField& wanted : fields()) {
        const Value* part = given.find(wanted.name);
        if (!part)
            return false;
        conformed.fields.push_back({wanted.name, *part});
        if (!ValueType(wanted.type).conform(conformed.fields.back().value))
            return false;
    }
    value.set(std::move(conformed));
    return true;
}

Value ValueType::zero() const
{
    if (m_type != Type::Struct)
        return Value::zero(m_type);
    Struct zeros;
    for (const StructField& each : fields())
        zeros.fields.push_back({each.name, Value::zero(each.type)});
    return zeros;
}

std::optional<ValueType> payloadOf(const Entry& asset)
{
    std::optional<Type> type;
    if (asset.kind == Kind::Set)
        type = Type::Object;
    else if (asset.kind == Kind::Variable)
        type = typeNamed(asset.text(Key::Type));
    else if (asset.kind == Kind::Event)
        type = typeOfEventNamed(asset.text(Key::Type));
    if (!type)
        return std::nullopt;
    return *type == Type::Struct ? structTypeOf(asset) : ValueType(*type);
}

} // namespace cuewire
