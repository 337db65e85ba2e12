#include "cuewire/core/Value.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace cuewire {
namespace {

std::optional<long double> exactNumber(const Value& value)
{
    if (const auto* whole = value.as<std::int64_t>())
        return static_cast<long double>(*whole);
    if (const auto* real = value.as<double>())
        return *real;
    return std::nullopt;
}

// Twelve digits hide the noise of binary fractions: 0.1 + 0.2 shows as 0.3.
std::string numberText(double number)
{
    return fmt::format("{:.12g}", number);
}

std::string colorText(const Color& color)
{
    const auto byte = [](double part) { return std::lround(std::clamp(part, 0.0, 1.0) * 255); };
    const std::string opaque = fmt::format("#{:02X}{:02X}{:02X}", byte(color.red), byte(color.green), byte(color.blue));
    return color.alpha >= 1 ? opaque : fmt::format("{}{:02X}", opaque, byte(color.alpha));
}

} // namespace

const Value* Struct::find(std::string_view name) const
{
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? nullptr : &found->value;
}

bool Struct::operator==(const Struct& other) const
{
    return std::ranges::is_permutation(fields, other.fields);
}

Value Value::zero(Type type)
{
    switch (type) {
    case Type::Bool: return false;
    case Type::Int: return std::int64_t{0};
    case Type::Float: return 0.0;
    case Type::String:
    case Type::Any: return std::string();
    case Type::Vector2: return Vector2{};
    case Type::Vector3: return Vector3{};
    case Type::Color: return Color{};
    case Type::Object: return ObjectRef{};
    case Type::Struct: return Struct{};
    case Type::None: break;
    }
    return {};
}

std::string toText(const Value& value, const ObjectNamer& nameOf)
{
    switch (value.type()) {
    case Type::Bool: return value.get<bool>() ? "true" : "false";
    case Type::Int: return std::to_string(value.get<std::int64_t>());
    case Type::Float: return numberText(value.get<double>());
    case Type::String: return value.get<std::string>();
    case Type::Vector2: {
        const auto& [x, y] = value.get<Vector2>();
        return fmt::format("({:.7g}, {:.7g})", x, y);
    }
    case Type::Vector3: {
        const auto& [x, y, z] = value.get<Vector3>();
        return fmt::format("({:.7g}, {:.7g}, {:.7g})", x, y, z);
    }
    case Type::Color: return colorText(value.get<Color>());
    case Type::Object:
        if (!value.get<ObjectRef>())
            return "no object";
        return nameOf ? nameOf(value.get<ObjectRef>()) : "an object";
    case Type::Struct: {
        std::vector<std::string> parts;
        for (const auto& field : value.get<Struct>().fields)
            parts.push_back(field.name + ": " + toQuotedText(field.value, nameOf));
        return joined(parts, ", ");
    }
    case Type::None:
    case Type::Any: break;
    }
    return {};
}

std::string toQuotedText(const Value& value, const ObjectNamer& nameOf)
{
    return value.type() == Type::String ? inQuotes(value.get<std::string>()) : toText(value, nameOf);
}

std::partial_ordering compare(const Value& left, const Value& right)
{
    if (left.type() == Type::Int && right.type() == Type::Int)
        return left.get<std::int64_t>() <=> right.get<std::int64_t>();
    if (const auto a = exactNumber(left), b = exactNumber(right); a && b)
        return *a <=> *b;
    if (left.type() == Type::String && right.type() == Type::String)
        return left.get<std::string>() <=> right.get<std::string>();
    return left == right ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
}

} // namespace cuewire
