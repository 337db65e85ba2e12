#pragma once

#include "cuewire/runtime/Conversions.h"

#include <tuple>

namespace cuewire {

/// Specialised for each generated struct, with `fields`: a tuple of PayloadField in the asset's order.
template <class T>
struct PayloadTraits;

template <class T, class Member>
struct PayloadField {
    std::string_view name;
    Member T::*member;

    constexpr PayloadField(std::string_view fieldName, Member T::*fieldMember) : name(fieldName), member(fieldMember) {}
    static constexpr Type type = typeFor<Member>();
};

template <class T>
concept PayloadStruct = requires { PayloadTraits<T>::fields; };

template <PayloadStruct T>
Struct toStruct(const T& payload)
{
    Struct made;
    std::apply(
        [&](const auto&... field) {
            made.fields.reserve(sizeof...(field));
            (made.fields.push_back({std::string(field.name), payload.*field.member}), ...);
        },
        PayloadTraits<T>::fields);
    return made;
}

/// The struct must have T's fields, in order.
template <PayloadStruct T>
T fromStruct(const Struct& given)
{
    T made;
    auto next = given.fields.begin();
    const auto take = [&]<class Member>(Member& member) { member = fromValue<Member>(next++->value); };
    std::apply([&](const auto&... field) { (take(made.*field.member), ...); }, PayloadTraits<T>::fields);
    return made;
}

} // namespace cuewire
