#pragma once

#include "cuewire/core/Geometry.h"

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace cuewire {

/// A parameter or a payload declares Any to take every other type. Among values, only an Opaque one has it.
enum class Type : std::uint8_t { None, Bool, Int, Float, String, Vector2, Vector3, Color, Object, Struct, Any };

/// Each part is from 0 to 1.
struct Color {
    double red = 1;
    double green = 1;
    double blue = 1;
    double alpha = 1;
    bool operator==(const Color&) const = default;
};

/// An object of a running world. It is safe to keep: after the object is gone, it never means another.
struct ObjectRef {
    std::uint32_t instance = 0;
    std::uint32_t index = 0;
    explicit operator bool() const { return instance != 0; }
    auto operator<=>(const ObjectRef&) const = default;
};

/// A game's own C++ object, on its way between listeners in code.
struct Opaque {
    std::shared_ptr<const void> object;
    bool operator==(const Opaque&) const = default;
};

class Value;

struct Struct {
    struct Field;
    std::vector<Field> fields;
    const Value* find(std::string_view name) const;
    bool operator==(const Struct& other) const;
};

/// A payload, an argument or a property during a run.
class Value {
public:
    using Variant = std::variant<std::monostate, bool, std::int64_t, double, std::string, Vector2, Vector3, Color,
                                 ObjectRef, Struct, Opaque>;

    Value() = default;
    template <class T>
        requires(!std::same_as<std::remove_cvref_t<T>, Value> && std::constructible_from<Variant, T>)
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the check does not read constraints.
    Value(T&& content) : m_content(std::forward<T>(content))
    {
    }
    static Value zero(Type type);

    Type type() const { return static_cast<Type>(m_content.index()); }
    template <class T>
    const T* as() const
    {
        return std::get_if<T>(&m_content);
    }
    /// The value must hold a T.
    template <class T>
    const T& get() const
    {
        return std::get<T>(m_content);
    }
    /// Cheaper than assigning a Value, as it builds none.
    template <class T>
    void set(T&& content)
    {
        m_content = std::forward<T>(content);
    }
    bool operator==(const Value&) const = default;

private:
    Variant m_content;
};

struct Struct::Field {
    std::string name;
    Value value;
    bool operator==(const Field&) const = default;
};

using ObjectNamer = std::function<std::string(ObjectRef)>;

/// The value as a label or a log shows it.
std::string toText(const Value& value, const ObjectNamer& nameOf = {});
/// As toText, with strings in quotes, for argument lists.
std::string toQuotedText(const Value& value, const ObjectNamer& nameOf = {});

/// Ints and floats compare exactly with each other, and strings by their bytes. Other values are equal or unordered.
std::partial_ordering compare(const Value& left, const Value& right);

} // namespace cuewire
