#pragma once

#include "cuewire/runtime/Connection.h"
#include "cuewire/runtime/Conversions.h"
#include "cuewire/runtime/Dispatcher.h"
#include "cuewire/runtime/Queue.h"
#include "cuewire/runtime/Signature.h"

namespace cuewire {

/// Whom a raise is from and to. By default it is a broadcast from nobody.
struct RaiseOptions {
    ObjectRef sender = {};
    /// That object alone, or `withChildren` its descendants too.
    ObjectRef to = {};
    bool withChildren = false;
    /// Instead of `to`: the objects whose names fit, as in "/Arena/**/Guard*".
    std::string_view toPath = {};
};

/// When a queued raise is due. By default, in the next frame.
struct Delay {
    std::optional<double> seconds = {};
    bool unscaled = false;
};

/// The part of an Event that does not depend on its payload.
class EventBase {
public:
    EventBase(Engine& engine, Channel& channel);

    const std::string& name() const { return m_channel->info.name; }
    void unregisterListener(const Connection& connection) const { connection.disconnect(); }
    /// Whether anything, in a scene or in code, is registered for its broadcasts.
    bool hasListeners() const { return m_channel->members.size() > m_channel->gaps; }
    /// Drops its queued raises.
    void cancel() const;
    /// Removes all its listeners, the scenes' too, and drops its queued raises.
    void removeAll() const;

    /// For a payload whose type is known only at run time. These throw a Failure if it does not fit.
    void raiseValue(Value payload, const RaiseOptions& options = {}) const;
    void queueValue(Value payload, const Delay& delay = {}, const RaiseOptions& options = {}) const;
    void postValue(Value payload) const;

protected:
    using Handler = CodeListeners::Handler;

    template <class Payload>
    [[gnu::always_inline]] void broadcast(Payload&& payload) const
    {
        m_dispatcher->raise(*m_channel, std::forward<Payload>(payload), fromNobody);
    }
    template <class Payload>
    void queueBroadcast(Payload payload) const
    {
        if constexpr (BriefPayload<Payload>)
            m_queue->addBroadcast(*m_channel, payload);
        else
            queueValue(std::move(payload));
    }
    Connection add(Handler&& handler, ListenOptions&& options, bool once) const;
    void remove(const Handler& handler) const;
    bool has(const Handler& handler) const;
    Channel& channel() const { return *m_channel; }
    Engine& engine() const { return *m_engine; }

private:
    Envelope envelopeFor(const RaiseOptions& options) const;

    Engine* m_engine;
    Dispatcher* m_dispatcher;
    Queue* m_queue;
    Channel* m_channel;
};

/// Takes the payload, or nothing.
template <class Function, class T, class... Object>
concept HandlerFor =
    std::invocable<Function, Object&...> || std::invocable<Function, Object&..., std::add_lvalue_reference_t<const T>>;

/// The listening half of an Event or a Variable. A listener is a callable, a function given as a template argument, or
/// a method given so with its object. The last two have an identity: registering one twice is registering it once.
template <class T>
class Listenable : public EventBase {
public:
    using EventBase::EventBase;
    using EventBase::unregisterListener;

    template <HandlerFor<T> Function>
    Connection registerListener(Function function, ListenOptions options = {}) const
    {
        return add(owning(std::move(function)), std::move(options), false);
    }
    template <auto Method, class Object>
        requires HandlerFor<decltype(Method), T, Object>
    Connection registerListener(Object& object, ListenOptions options = {}) const
    {
        return add(bound<Method>(object), std::move(options), false);
    }
    // Not `HandlerFor<T> auto Function`, on which g++ 12 crashes when it is given a method.
    template <auto Function>
        requires HandlerFor<decltype(Function), T>
    Connection registerListener(ListenOptions options = {}) const
    {
        return add(bound<Function>(), std::move(options), false);
    }

    /// As registerListener, but it is unregistered just before its first call.
    template <HandlerFor<T> Function>
    Connection registerListenerOnce(Function function, ListenOptions options = {}) const
    {
        return add(owning(std::move(function)), std::move(options), true);
    }
    template <auto Method, class Object>
        requires HandlerFor<decltype(Method), T, Object>
    Connection registerListenerOnce(Object& object, ListenOptions options = {}) const
    {
        return add(bound<Method>(object), std::move(options), true);
    }
    template <auto Function>
        requires HandlerFor<decltype(Function), T>
    Connection registerListenerOnce(ListenOptions options = {}) const
    {
        return add(bound<Function>(), std::move(options), true);
    }

    /// Give the object for a method, and nothing for a function.
    template <auto Function, class... Object>
    void unregisterListener(Object&... object) const
    {
        remove(bound<Function>(object...));
    }
    template <auto Function, class... Object>
    bool hasListener(Object&... object) const
    {
        return has(bound<Function>(object...));
    }

private:
    template <class Function, class... Object>
    static void callWith(Function&& function, const Value* payload, Object&... object)
    {
        if constexpr (std::invocable<Function, Object&..., std::add_lvalue_reference_t<const T>>)
            std::invoke(function, object..., fromValue<T>(*payload));
        else
            std::invoke(function, object...);
    }

    template <class Function>
    static Handler owning(Function function)
    {
        auto owned = std::make_shared<Function>(std::move(function));
        Function* target = owned.get();
        return {[](void* held, const Value* payload) { callWith(*static_cast<Function*>(held), payload); }, target,
                nullptr, std::move(owned)};
    }

    // A linker may fold identical functions, but never two variables.
    template <auto Function>
    static inline char identity = 0;

    template <auto Function>
    static Handler bound()
    {
        return {[](void*, const Value* payload) { callWith(Inlined<Function>(), payload); }, nullptr,
                &identity<Function>};
    }
    template <auto Method, class Object>
    static Handler bound(Object& object)
    {
        return {[](void* target, const Value* payload) {
                    callWith(Inlined<Method>(), payload, *static_cast<Object*>(target));
                },
                const_cast<std::remove_const_t<Object>*>(&object), &identity<Method>};
    }
};

/// Converts to T without losing anything, so that `raise(1.5)` on an int event does not compile.
template <class Given, class T>
concept PayloadFor = (std::same_as<T, bool> == std::same_as<std::remove_cvref_t<Given>, bool> ||
                      std::same_as<T, Value>)&&std::convertible_to<Given, T> &&
                     (!std::integral<T> || std::integral<std::remove_cvref_t<Given>>);

/// A typed handle to an event, from World::event. It is cheap to copy, and must not outlive its world. Its listeners
/// share one order and one set of rules with the designers'.
template <class T>
class Event : public Listenable<T> {
public:
    using Listenable<T>::Listenable;

    template <PayloadFor<T> Given = T>
    [[gnu::always_inline]] void raise(const Given& given) const
    {
        const T& payload = converted<T>(given);
        if constexpr (std::same_as<T, Value> || std::same_as<T, Struct>)
            this->raiseValue(payload);
        else if constexpr (Wirable<T>)
            this->broadcast(stored(payload));
        else
            this->broadcast(lent(payload));
    }
    template <PayloadFor<T> Given = T>
    void raise(const Given& payload, const RaiseOptions& options) const
    {
        this->raiseValue(kept(converted<T>(payload)), options);
    }
    template <PayloadFor<T> Given = T>
    void queue(const Given& given) const
    {
        if constexpr (Wirable<T>)
            this->queueBroadcast(stored(converted<T>(given)));
        else
            queue(given, {});
    }
    template <PayloadFor<T> Given = T>
    void queue(const Given& payload, const Delay& delay, const RaiseOptions& options = {}) const
    {
        this->queueValue(kept(converted<T>(payload)), delay, options);
    }
    /// Queues for the next step. Of all the world's calls, only this one may be made from another thread.
    template <PayloadFor<T> Given = T>
    void post(const Given& payload) const
    {
        this->postValue(kept(converted<T>(payload)));
    }

private:
    static Value kept(const T& payload)
    {
        if constexpr (Wirable<T>)
            return stored(payload);
        else
            return Opaque{std::make_shared<const T>(payload)};
    }
    /// A raise that is delivered at once needs no copy of a game's own struct.
    Value lent(const T& payload) const
    {
        return this->channel().open ? kept(payload)
                                    : Opaque{std::shared_ptr<const void>(std::shared_ptr<void>(), &payload)};
    }
};

template <>
class Event<void> : public Listenable<void> {
public:
    using Listenable::Listenable;

    [[gnu::always_inline]] void raise() const { broadcast(std::monostate()); }
    void raise(const RaiseOptions& options) const { raiseValue({}, options); }
    void queue() const { queueBroadcast(std::monostate()); }
    void queue(const Delay& delay, const RaiseOptions& options = {}) const { queueValue({}, delay, options); }
    void post() const { postValue({}); }
};

using GameEvent = Event<void>;
using IntGameEvent = Event<std::int64_t>;
using FloatGameEvent = Event<double>;
using BoolGameEvent = Event<bool>;
using StringGameEvent = Event<std::string>;
using Vector2GameEvent = Event<Vector2>;
using Vector3GameEvent = Event<Vector3>;
using ColorGameEvent = Event<Color>;
using ObjectGameEvent = Event<ObjectRef>;
using StructGameEvent = Event<Struct>;
using AnyGameEvent = Event<Value>;

void assignVariable(Engine& engine, Channel& variable, Value value);

/// A typed handle to a variable asset, from World::variable. Its listeners hear each new value.
template <Wirable T>
class Variable : public Listenable<T> {
public:
    using Listenable<T>::Listenable;

    T value() const { return fromValue<T>(this->channel().value); }
    template <PayloadFor<T> Given = T>
    void set(const Given& value) const
    {
        assignVariable(this->engine(), this->channel(), stored(converted<T>(value)));
    }
};

} // namespace cuewire
