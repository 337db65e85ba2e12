#pragma once

#include "cuewire/runtime/Conversions.h"

#include <array>
#include <functional>

namespace cuewire {

// Never defined.
template <class Member, class Class>
Class* classOfMethod(Member Class::*);

/// Calls a method or a function by name. Through std::invoke, g++ 12 learns which it is too late to inline it.
template <auto Function>
struct Inlined {
    static constexpr bool isMethod = std::is_member_function_pointer_v<decltype(Function)>;

    template <class Object, class... Arguments>
        requires(isMethod && std::invocable<decltype(Function), Object&, Arguments...>)
    void operator()(Object& object, Arguments&&... arguments) const
    {
        using Class = std::remove_pointer_t<decltype(classOfMethod(Function))>;
        std::conditional_t<std::is_const_v<Object>, const Class, Class>& base = object;
        (base.*Function)(std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires(!isMethod && std::invocable<decltype(Function), Arguments...>)
    void operator()(Arguments&&... arguments) const
    {
        Function(std::forward<Arguments>(arguments)...);
    }
};

template <class... Parameters>
struct ParameterList {
    static constexpr std::size_t count = sizeof...(Parameters);
    static constexpr std::array<Type, count> types{typeFor<std::remove_cvref_t<Parameters>>()...};
    static constexpr bool allWirable = (Wirable<std::remove_cvref_t<Parameters>> && ...);

    template <auto Method, class T>
    static void call(void* target, [[maybe_unused]] const Value* args)
    {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            Inlined<Method>()(*static_cast<T*>(target), fromValue<std::remove_cvref_t<Parameters>>(args[I])...);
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
