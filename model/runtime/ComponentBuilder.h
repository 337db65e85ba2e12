#pragma once

#include "cuewire/runtime/Binding.h"
#include "cuewire/runtime/Host.h"
#include "cuewire/runtime/Keeper.h"
#include "cuewire/runtime/Signature.h"
#include "cuewire/schema/Catalog.h"

namespace cuewire {

/// Keeps a description and its binding in step. ComponentBuilder gives it the typed parts.
class TypeAssembler {
protected:
    TypeAssembler(Catalog& catalog, ComponentType& type, Binding& binding);

    /// Replaces a method of the same name, such as a property's plain setter.
    void addMethod(MethodInfo method, Binding::Method calls);
    /// Adds its setter too, unless `setter` is empty.
    void addProperty(PropertyInfo property, Binding::Property access, Binding::Method setter);
    void addOutput(OutputInfo output, OutputPort* (*port)(void*));
    void addFormerName(std::string name);

    Binding& binding() { return m_binding; }

private:
    Catalog& m_catalog;
    ComponentType& m_type;
    Binding& m_binding;
    /// The method that came with what was described last, if one did.
    std::optional<std::size_t> m_lastMethod;
};

/// Describes a plain C++ class as a component. Members are template arguments so that calls to them can be inlined:
///
///     registry.add<Door>("Door").property<&Door::locked>("locked").method<&Door::open>("open");
template <class T>
class ComponentBuilder : TypeAssembler {
public:
    ComponentBuilder(Catalog& catalog, ComponentType& type, Binding& binding) : TypeAssembler(catalog, type, binding)
    {
        binding.cppType = typeid(T);
        binding.size = sizeof(T);
        binding.alignment = alignof(T);
        // Otherwise only the game can make one, and it binds that to the object.
        if constexpr (std::is_default_constructible_v<T>) {
            binding.construct = [](void* place) { new (place) T(); };
            if constexpr (!std::is_trivially_destructible_v<T>)
                binding.destruct = [](void* object) { self(object).~T(); };
        }
    }

    /// An earlier name of the method just described, or, before any member, of the type. Old links still resolve.
    ComponentBuilder& formerly(std::string name)
    {
        addFormerName(std::move(name));
        return *this;
    }

    /// A data member, which also gets a setter.
    template <auto Member>
    ComponentBuilder& property(std::string name, PropertyOptions options = {})
    {
        using Held = MemberType<Member>;
        static_assert(Wirable<Held>, "Designers cannot edit a member of this type.");
        const auto get = [](const void* object) { return Value(stored(self(object).*Member)); };
        Value initial = Value::zero(typeFor<Held>());
        if constexpr (std::is_default_constructible_v<T>) {
            const T fresh = T();
            initial = get(&fresh);
        }
        addProperty({std::move(name), typeFor<Held>(), std::move(initial), std::move(options)}, {get, assign<Member>},
                    callsFor<assign<Member>>());
        return *this;
    }

    template <auto Method>
    ComponentBuilder& method(std::string name,
                             const std::array<std::string_view, Signature<Method>::count>& parameterNames = {},
                             std::string help = {})
    {
        using Parameters = Signature<Method>;
        static_assert(Parameters::allWirable, "Designers cannot give a value for a parameter of this type.");
        MethodInfo info{std::move(name), {}, std::move(help)};
        for (const Type type : Parameters::types) {
            const std::string_view given = parameterNames.at(info.parameters.size());
            info.parameters.push_back({std::string(given.empty() ? "value" : given), type});
        }
        addMethod(std::move(info), callsFor<Parameters::template call<Method, T>>());
        return *this;
    }

    /// An Output member.
    template <auto Member>
    ComponentBuilder& output(std::string name, std::string help = {})
    {
        addOutput({std::move(name), typeFor<typename MemberType<Member>::Payload>(), std::move(help)},
                  [](void* object) -> OutputPort* { return &(self(object).*Member); });
        return *this;
    }

    /// An EventField member that the component raises.
    template <auto Member>
    ComponentBuilder& raises(std::string name, std::string help = {})
    {
        return eventField<Member>(std::move(name), std::move(help), {});
    }

    /// An EventField member on which `Method` listens whenever the component is enabled and its object is active.
    template <auto Member, auto Method>
    ComponentBuilder& hears(std::string name, std::string methodName, std::string help = {})
    {
        using Payload = typename MemberType<Member>::Payload;
        constexpr auto types = Signature<Method>::types;
        static_assert(types.size() <= 1 && (types.empty() ? Type::None : types.front()) == typeFor<Payload>(),
                      "The method must take the event's payload.");
        eventField<Member>(std::move(name), std::move(help), methodName);
        return method<Method>(std::move(methodName));
    }

    /// A Host member.
    template <auto Member>
    ComponentBuilder& host()
    {
        binding().hosts.push_back([](void* object) { return &(self(object).*Member); });
        return *this;
    }

    /// Once its properties are set, active or not, and before anything in its scene can call it.
    template <auto Method>
    ComponentBuilder& onCreate()
    {
        return hook<Method>(binding().onCreate);
    }
    /// Once, the first time that the component runs, just after onEnable.
    template <auto Method>
    ComponentBuilder& onStart()
    {
        return hook<Method>(binding().onStart);
    }
    /// Whenever it becomes enabled on an active object.
    template <auto Method>
    ComponentBuilder& onEnable()
    {
        return hook<Method>(binding().onEnable);
    }
    /// Just before that stops being so.
    template <auto Method>
    ComponentBuilder& onDisable()
    {
        return hook<Method>(binding().onDisable);
    }
    /// Just before its object is destroyed, if it has started.
    template <auto Method>
    ComponentBuilder& onDestroy()
    {
        return hook<Method>(binding().onDestroy);
    }
    /// Takes the step's seconds, after the time scale.
    template <auto Method>
    ComponentBuilder& onUpdate()
    {
        return hook<Method>(binding().onUpdate);
    }
    /// Takes a KeyInput.
    template <auto Method>
    ComponentBuilder& onKey()
    {
        return hook<Method>(binding().onKey);
    }
    /// Takes a PointerInput, and whether its object is the topmost one there that takes the pointer.
    template <auto Method>
    ComponentBuilder& onPointer()
    {
        return hook<Method>(binding().onPointer);
    }
    /// Takes a Keeper, for what a saved game must hold beside the properties.
    template <auto Method>
    ComponentBuilder& saves()
    {
        return hook<Method>(binding().keep);
    }
    /// A const method that adds marks to a Figure. The editor calls it too, on a component that has not started.
    template <auto Method>
    ComponentBuilder& draws()
    {
        return hook<Method>(binding().draw);
    }
    /// For a T derived from Pose: it says where its object stands.
    ComponentBuilder& places()
    {
        binding().pose = [](void* object) -> Pose* { return &self(object); };
        return *this;
    }

private:
    template <auto Member>
    using MemberType = std::remove_cvref_t<decltype(std::declval<T>().*Member)>;

    static T& self(void* object) { return *static_cast<T*>(object); }
    static const T& self(const void* object) { return *static_cast<const T*>(object); }

    template <auto Member>
    static void assign(void* object, const Value* value)
    {
        self(object).*Member = fromValue<MemberType<Member>>(*value);
    }

    template <auto Member>
    static void assignEvent(void* object, const Value* value)
    {
        (self(object).*Member).event = value->get<std::string>();
    }

    template <Invoker call>
    static Binding::Method callsFor()
    {
        return {call, runBatch<call>};
    }

    template <auto Method, class Object, class... Arguments>
    ComponentBuilder& hook(void (*&slot)(Object*, Arguments...))
    {
        slot = [](Object* object, Arguments... arguments) { Inlined<Method>()(self(object), arguments...); };
        return *this;
    }

    template <auto Member>
    ComponentBuilder& eventField(std::string name, std::string help, std::string heardBy)
    {
        PropertyInfo property{std::move(name), Type::String, std::string(), {.refers = Refers::Event}};
        property.options.help = std::move(help);
        property.heardBy = std::move(heardBy);
        property.payload = typeFor<typename MemberType<Member>::Payload>();
        const auto get = [](const void* object) { return Value((self(object).*Member).event); };
        addProperty(std::move(property), {get, assignEvent<Member>}, {});
        binding().hosts.push_back([](void* object) { return &(self(object).*Member).host; });
        return *this;
    }
};

} // namespace cuewire
