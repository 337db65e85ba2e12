#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace {

std::optional<Value> vectorOrColor(std::span<const Data> items, Type wanted)
{
    std::array<double, 4> parts{0, 0, 0, 1};
    if (items.size() < 2 || items.size() > parts.size())
        return std::nullopt;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto number = items[i].number();
        if (!number)
            return std::nullopt;
        parts.at(i) = *number;
    }
    if (items.size() == 2)
        return Vector2{parts[0], parts[1]};
    if (items.size() == 3 && wanted != Type::Color)
        return Vector3{parts[0], parts[1], parts[2]};
    return Color{parts[0], parts[1], parts[2], parts[3]};
}

std::optional<Value> objectValue(std::string_view id, const ObjectFinder& findObject)
{
    if (id.empty())
        return ObjectRef{};
    const auto object = findObject ? findObject(id) : std::nullopt;
    return object ? std::optional<Value>(*object) : std::nullopt;
}

std::optional<Value> structValue(const Data& literal, const ValueType& wanted, const ObjectFinder& findObject)
{
    const bool wrapped = literal.members().size() == 1 && literal["struct"].is<Data::Map>();
    Struct result;
    for (const auto& [name, given] : (wrapped ? literal["struct"] : literal).members()) {
        const StructField* field = wanted.field(name);
        auto value = toValue(given, field ? field->type : Type::Any, findObject);
        if (!value)
            return std::nullopt;
        result.fields.push_back({name, std::move(*value)});
    }
    return result;
}

std::optional<Value> naturalValue(const Data& literal, const ValueType& wanted, const ObjectFinder& findObject)
{
    if (const auto* flag = literal.as<bool>())
        return *flag;
    if (const auto* whole = literal.as<std::int64_t>())
        return *whole;
    if (const auto* real = literal.as<double>())
        return *real;
    if (const auto* text = literal.as<std::string>())
        return *text;
    if (literal.is<Data::List>())
        return vectorOrColor(literal.items(), wanted.type());
    if (!literal.is<Data::Map>())
        return std::nullopt;
    if (wanted.type() != Type::Struct && literal.members().size() == 1 && literal["object"].is<std::string>())
        return objectValue(literal["object"].text(), findObject);
    return structValue(literal, wanted, findObject);
}

// Whole parts are written without a point, which keeps positions short.
Data numberList(std::initializer_list<double> parts)
{
    constexpr double largestExact = 1e15;
    Data::List items;
    for (const double part : parts) {
        const bool whole = std::abs(part) < largestExact && part == std::trunc(part);
        items.push_back(whole ? Data(static_cast<std::int64_t>(part)) : Data(part));
    }
    return Data::list(std::move(items));
}

Data dataFor(const Value& value, const ObjectIdGiver& idOf, bool wrapStructs)
{
    switch (value.type()) {
    case Type::Bool: return value.get<bool>();
    case Type::Int: return value.get<std::int64_t>();
    case Type::Float: return value.get<double>();
    case Type::String: return value.get<std::string>();
    case Type::Vector2: return numberList({value.get<Vector2>().x, value.get<Vector2>().y});
    case Type::Vector3: return numberList({value.get<Vector3>().x, value.get<Vector3>().y, value.get<Vector3>().z});
    case Type::Color: {
        const auto& [red, green, blue, alpha] = value.get<Color>();
        return numberList({red, green, blue, alpha});
    }
    case Type::Object: {
        const ObjectRef object = value.get<ObjectRef>();
        return Data::map({{"object", object && idOf ? idOf(object) : Id()}});
    }
    case Type::Struct: {
        Data::Map members;
        for (const auto& field : value.get<Struct>().fields)
            members.push_back({field.name, dataFor(field.value, idOf, wrapStructs)});
        const Data plain = Data::map(std::move(members));
        return wrapStructs ? Data::map({{"struct", plain}}) : plain;
    }
    case Type::None:
    case Type::Any: break;
    }
    return {};
}

} // namespace

std::optional<Value> toValue(const Data& literal, const ValueType& wanted, const ObjectFinder& findObject)
{
    auto value = naturalValue(literal, wanted, findObject);
    if (!value || !wanted.conform(*value))
        return std::nullopt;
    return value;
}

Data toLiteral(const Value& value, const ObjectIdGiver& idOf)
{
    return dataFor(value, idOf, true);
}

Data toPlainData(const Value& value, const ObjectIdGiver& idOf)
{
    return dataFor(value, idOf, false);
}

std::string phraseFor(const Data& literal)
{
    if (literal.is<Data::HugeNumber>())
        return "a number that is out of range";
    // A label would show 1.0 as 1, which hides why it is no whole number.
    if (const auto* real = literal.as<double>(); real && *real == std::trunc(*real) && std::abs(*real) < 1e15)
        return fmt::format("{} ({:.1f})", infoOf(Type::Float).phrase, *real);
    if (const auto value = toValue(literal, Type::Any))
        return fmt::format("{} ({})", infoOf(value->type()).phrase, toQuotedText(*value));
    if (literal.isNull())
        return "nothing";
    return literal.is<Data::List>() ? "a list" : "a group of keys";
}

} // namespace cuewire
