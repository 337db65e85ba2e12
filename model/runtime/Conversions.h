#pragma once

#include "cuewire/core/Value.h"
#include "cuewire/runtime/Failure.h"

#include <utility>

// Between C++ types and Values, for components' members and for typed events.

namespace cuewire {

template <class T>
constexpr Type typeFor()
{
    if constexpr (std::is_void_v<T>)
        return Type::None;
    else if constexpr (std::same_as<T, bool>)
        return Type::Bool;
    else if constexpr (std::integral<T>)
        return Type::Int;
    else if constexpr (std::floating_point<T>)
        return Type::Float;
    else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>)
        return Type::String;
    else if constexpr (std::same_as<T, Vector2>)
        return Type::Vector2;
    else if constexpr (std::same_as<T, Vector3>)
        return Type::Vector3;
    else if constexpr (std::same_as<T, Color>)
        return Type::Color;
    else if constexpr (std::same_as<T, ObjectRef>)
        return Type::Object;
    else if constexpr (std::same_as<T, Struct>)
        return Type::Struct;
    else
        return Type::Any;
}

/// A type that designers can see, as opposed to a game's own.
template <class T>
concept Wirable = typeFor<T>() != Type::Any || std::same_as<T, Value>;

/// A T from what code gives for one. A whole number that is out of T's range fails, where C++ would wrap.
template <class T, class Given>
decltype(auto) converted(const Given& given)
{
    if constexpr (std::same_as<T, Given>) {
        return given;
    } else {
        if constexpr (typeFor<T>() == Type::Int) {
            if (!std::in_range<T>(+given))
                failWithOverflow();
        }
        return static_cast<T>(given);
    }
}

/// What a Value holds for a T.
template <class T>
decltype(auto) stored(const T& content)
{
    if constexpr (typeFor<T>() == Type::Int) {
        if (!std::in_range<std::int64_t>(content))
            failWithOverflow();
        return static_cast<std::int64_t>(content);
    } else if constexpr (typeFor<T>() == Type::Float) {
        return static_cast<double>(content);
    } else if constexpr (std::same_as<T, std::string_view>) {
        return std::string(content);
    } else {
        return content;
    }
}

/// The value must be of T's type, which the compiler or `conform` has seen to.
template <class T>
decltype(auto) fromValue(const Value& value)
{
    if constexpr (std::same_as<T, Value>) {
        return value;
    } else if constexpr (typeFor<T>() == Type::Int) {
        if (!std::in_range<T>(value.get<std::int64_t>()))
            failWithOverflow();
        return static_cast<T>(value.get<std::int64_t>());
    } else if constexpr (typeFor<T>() == Type::Float) {
        return static_cast<T>(value.get<double>());
    } else if constexpr (typeFor<T>() == Type::String) {
        return value.get<std::string>();
    } else if constexpr (Wirable<T>) {
        return value.get<T>();
    } else {
        return *static_cast<const T*>(value.get<Opaque>().object.get());
    }
}

} // namespace cuewire
