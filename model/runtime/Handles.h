#pragma once

#include "cuewire/runtime/ExactListenable.h"
#include "cuewire/runtime/World.h"

// What the header from `cuewire generate` is made of. Its handles are World's own, but take no payload that C++ would
// merely convert, so that code written for one type stops compiling when the asset gets another.

namespace cuewire {

/// An event with a payload, by its asset's id.
template <class T>
class EventHandle : public ExactListenable<T, Event<T>> {
public:
    EventHandle(World& world, std::string_view id) : ExactListenable<T, Event<T>>(world.event<T>(id)) {}

    template <ExactPayloadFor<T> Given = T>
    void raise(const Given& payload) const
    {
        Event<T>::raise(payload);
    }
    template <ExactPayloadFor<T> Given = T>
    void raise(const Given& payload, const RaiseOptions& options) const
    {
        Event<T>::raise(payload, options);
    }
    template <ExactPayloadFor<T> Given = T>
    void queue(const Given& payload) const
    {
        Event<T>::queue(payload);
    }
    template <ExactPayloadFor<T> Given = T>
    void queue(const Given& payload, const Delay& delay, const RaiseOptions& options = {}) const
    {
        Event<T>::queue(payload, delay, options);
    }
    template <ExactPayloadFor<T> Given = T>
    void post(const Given& payload) const
    {
        Event<T>::post(payload);
    }
};

/// Throws a Failure unless the event has exactly these fields, in this order.
void requireFields(const ChannelInfo& event, const ValueType& wanted);

/// A struct event, whose payload the game sees as a generated struct.
template <PayloadStruct T>
class EventHandle<T> : public ExactListenable<T, StructGameEvent> {
public:
    EventHandle(World& world, std::string_view id) : ExactListenable<T, StructGameEvent>(world.event<Struct>(id))
    {
        const auto describe = [](const auto&... field) {
            return ValueType(std::vector<StructField>{{std::string(field.name), field.type}...});
        };
        static const ValueType wanted = std::apply(describe, PayloadTraits<T>::fields);
        requireFields(this->channel().info, wanted);
    }

    void raise(const T& payload) const
    {
        // Only a field of any type can still be wrong, by holding no value.
        constexpr auto hasAny = [](const auto&... field) { return (... || (field.type == Type::Any)); };
        if (std::apply(hasAny, PayloadTraits<T>::fields))
            this->raiseValue(toStruct(payload));
        else
            this->broadcast(toStruct(payload));
    }
    void raise(const T& payload, const RaiseOptions& options) const { this->raiseValue(toStruct(payload), options); }
    void queue(const T& payload, const Delay& delay = {}, const RaiseOptions& options = {}) const
    {
        this->queueValue(toStruct(payload), delay, options);
    }
    void post(const T& payload) const { this->postValue(toStruct(payload)); }
};

/// A variable, by its asset's id.
template <Wirable T>
class VariableHandle : public ExactListenable<T, Variable<T>> {
public:
    VariableHandle(World& world, std::string_view id) : ExactListenable<T, Variable<T>>(world.variable<T>(id)) {}

    template <ExactPayloadFor<T> Given = T>
    void set(const Given& value) const
    {
        Variable<T>::set(value);
    }
};

} // namespace cuewire
