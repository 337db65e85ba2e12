#pragma once

#include "cuewire/runtime/Event.h"
#include "cuewire/runtime/PayloadStruct.h"

namespace cuewire {

/// Is the same to a designer: any integer is an int, but no int is a float.
template <class Given, class T>
concept SameKindAs = std::same_as<Given, T> || (typeFor<T>() != Type::Any && typeFor<Given>() == typeFor<T>());

template <class Given, class T>
concept ExactPayloadFor =
    PayloadFor<Given, T> && (SameKindAs<Given, T> || std::same_as<T, Value> || std::same_as<T, std::string>);

// The parameters of a handler, after the object if it has one. These are never defined.
template <class Returns, class... Parameters>
ParameterList<Parameters...> parametersOfHandler(Returns (*)(Parameters...));
template <class Callable>
auto parametersOfHandler(const Callable&) -> decltype(parametersOfMethod(&Callable::operator()));
template <class T, class... Parameters>
std::bool_constant<(SameKindAs<std::remove_cvref_t<Parameters>, T> && ...)> allAre(ParameterList<Parameters...>);

template <class Function, class T>
concept TakesAnotherKind = !decltype(allAre<T>(parametersOfHandler(std::declval<Function>())))::value;
template <auto Method, class T>
concept MethodTakesAnotherKind = !decltype(allAre<T>(parametersOfMethod(Method)))::value;

/// Takes nothing, `auto`, or the payload's own type.
template <class Function, class T>
concept ExactHandlerFor = HandlerFor<Function, T> && !TakesAnotherKind<Function, T>;
template <auto Method, class T, class Object>
concept ExactMethodFor = HandlerFor<decltype(Method), T, Object> && !MethodTakesAnotherKind<Method, T>;

/// The listening half of a generated handle. `Base` carries a T, or a Struct in place of a generated struct.
template <class T, class Base>
class ExactListenable : public Base {
public:
    explicit ExactListenable(const Base& handle) : Base(handle) {}
    using EventBase::unregisterListener;

    template <ExactHandlerFor<T> Function>
    Connection registerListener(Function function, ListenOptions options = {}) const
    {
        return Base::registerListener(adapted(std::move(function)), std::move(options));
    }
    template <auto Method, class Object>
        requires ExactMethodFor<Method, T, Object>
    Connection registerListener(Object& object, ListenOptions options = {}) const
    {
        return Base::template registerListener<adapted<Method, Object>()>(object, std::move(options));
    }
    template <auto Function>
        requires ExactHandlerFor<decltype(Function), T>
    Connection registerListener(ListenOptions options = {}) const
    {
        return Base::template registerListener<adapted<Function>()>(std::move(options));
    }

    template <ExactHandlerFor<T> Function>
    Connection registerListenerOnce(Function function, ListenOptions options = {}) const
    {
        return Base::registerListenerOnce(adapted(std::move(function)), std::move(options));
    }
    template <auto Method, class Object>
        requires ExactMethodFor<Method, T, Object>
    Connection registerListenerOnce(Object& object, ListenOptions options = {}) const
    {
        return Base::template registerListenerOnce<adapted<Method, Object>()>(object, std::move(options));
    }
    template <auto Function>
        requires ExactHandlerFor<decltype(Function), T>
    Connection registerListenerOnce(ListenOptions options = {}) const
    {
        return Base::template registerListenerOnce<adapted<Function>()>(std::move(options));
    }

    template <auto Function, class... Object>
    void unregisterListener(Object&... object) const
    {
        Base::template unregisterListener<adapted<Function, Object...>()>(object...);
    }
    template <auto Function, class... Object>
    bool hasListener(Object&... object) const
    {
        return Base::template hasListener<adapted<Function, Object...>()>(object...);
    }

private:
    template <class Function, class... Object>
    static constexpr bool needsUnpacking()
    {
        if constexpr (PayloadStruct<T>)
            return std::invocable<Function, Object&..., const T&>;
        return false;
    }

    template <class Function>
    static auto adapted(Function function)
    {
        if constexpr (needsUnpacking<Function>())
            return [held = std::move(function)](const Struct& given) mutable { held(fromStruct<T>(given)); };
        else
            return function;
    }

    template <auto Function, class... Object>
    static void unpackFor(Object&... object, const Struct& given)
    {
        Inlined<Function>()(object..., fromStruct<T>(given));
    }

    template <auto Function, class... Object>
    static constexpr auto adapted()
    {
        if constexpr (!needsUnpacking<decltype(Function), Object...>())
            return Function;
        // By the method's own class, so that it has one identity through whatever reference it is registered.
        else if constexpr (std::is_member_function_pointer_v<decltype(Function)>)
            return &unpackFor<Function, SelfOf<Function>>;
        else
            return &unpackFor<Function, Object...>;
    }

    template <auto Method, class Class = std::remove_pointer_t<decltype(classOfMethod(Method))>>
    using SelfOf =
        std::conditional_t<std::invocable<decltype(Method), const Class&, std::add_lvalue_reference_t<const T>>,
                           const Class, Class>;
};

} // namespace cuewire
