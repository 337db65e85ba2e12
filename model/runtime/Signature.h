#pragma once

#include "cuewire/runtime/Conversions.h"

#include <array>
#include <functional>

namespace cuewire {

template <class... Parameters>
struct ParameterList {
    static constexpr std::size_t count = sizeof...(Parameters);
    static constexpr std::array<Type, count> types{typeFor<std::remove_cvref_t<Parameters>>()...};
    static constexpr bool allWirable = (Wirable<std::remove_cvref_t<Parameters>> && ...);

    template <auto Method, class T>
    static void call(void* target, [[maybe_unused]] const Value* args)
    {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            std::invoke(Method, *static_cast<T*>(target), fromValue<std::remove_cvref_t<Parameters>>(args[I])...);
        }(std::make_index_sequence<count>());
    }
};

// A method is a member function, or a function whose first parameter is the object. These are never defined.
template <class Returns, class Class, class... Parameters>
ParameterList<Parameters...> parametersOfMethod(Returns (Class::*)(Parameters...));
template <class Returns, class Class, class... Parameters>
ParameterList<Parameters...> parametersOfMethod(Returns (Class::*)(Parameters...) const);
template <class Returns, class Class, class... Parameters>
ParameterList<Parameters...> parametersOfMethod(Returns (*)(Class&, Parameters...));

template <auto Method>
using Signature = decltype(parametersOfMethod(Method));

} // namespace cuewire
