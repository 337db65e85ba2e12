#include "cuewire/schema/Catalog.h"

#include <stdexcept>

namespace cuewire {
namespace {

std::vector<MethodInfo> variableMethods(Type type)
{
    std::vector<MethodInfo> methods{
        {"set", {{"value", type}}, "Gives it a new value.", Action::SetVariable},
        {"reset", {}, "Puts back its initial value.", Action::ResetVariable},
    };
    const bool isNumber = type == Type::Int || type == Type::Float;
    const bool isVector = type == Type::Vector2 || type == Type::Vector3;
    if (type == Type::Bool)
        methods.push_back({"toggle", {}, "Turns true to false, and false to true.", Action::Toggle});
    if (isNumber || isVector) {
        const Type factor = isVector ? Type::Float : type;
        methods.push_back({"add", {{"amount", type}}, "Adds to it.", Action::Add});
        methods.push_back({"subtract", {{"amount", type}}, "Takes from it.", Action::Subtract});
        methods.push_back({"multiply", {{"factor", factor}}, "Multiplies it.", Action::Multiply});
        methods.push_back(
            {"divide", {{"divisor", factor}}, "Divides it; whole numbers round toward zero.", Action::Divide});
    }
    if (isNumber)
        methods.push_back({"clamp", {{"lowest", type}, {"highest", type}}, "Brings it within a range.", Action::Clamp});
    return methods;
}

} // namespace

Catalog::Catalog()
{
    add(std::string(listenerComponentName), "Events", "Hears events and runs responses.")
        .methods.push_back({"rearm", {}, "Lets its spent once-only listeners fire again.", Action::Rearm});
    ComponentType& machine = add(std::string(machineComponentName), "Events", "Runs a state machine on its object.");
    machine.properties = {
        {"machine", Type::String, std::string(), {.help = "The state machine to run.", .refers = Refers::Machine}},
        {"name", Type::String, std::string(), {"What a raise can address it by, beside its machine's name."}},
        {"keepState", Type::Bool, false, {"Switched on again, it goes on where it was instead of starting afresh."}},
    };
    machine.outputs = {{"finished", Type::None, "It has reached a final state at its top level."}};
}

ComponentType& Catalog::add(std::string name, std::string category, std::string help)
{
    const auto index = static_cast<std::uint32_t>(m_types.size());
    if (!m_byName.emplace(name, index).second)
        throw std::invalid_argument("A component type named " + name + " is already registered.");
    m_types.push_back(
        std::make_shared<ComponentType>(blankType(std::move(name), std::move(category), std::move(help))));
    m_types.back()->index = index;
    return *m_types.back();
}

const ComponentType* Catalog::find(std::string_view name) const
{
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : m_types[found->second].get();
}

std::span<const MethodInfo> objectMethods()
{
    static const std::vector<MethodInfo> methods{
        {"setActive", {{"active", Type::Bool}}, "Shows or hides the object and all inside it.", Action::SetActive},
        {"destroy", {}, "Removes the object and all inside it.", Action::Destroy},
    };
    return methods;
}

std::span<const MethodInfo> listenerMethods()
{
    static const std::vector<MethodInfo> methods{
        {"setEnabled", {{"enabled", Type::Bool}}, "Switches the listener on or off.", Action::EnableListener},
    };
    return methods;
}

std::span<const MethodInfo> delayedLinkMethods()
{
    static const std::vector<MethodInfo> methods{
        {"cancel", {}, "Drops the raises that this response has queued.", Action::CancelLink},
    };
    return methods;
}

std::span<const MethodInfo> busMethods()
{
    static const std::vector<MethodInfo> methods{
        {"mute", {}, "Drops the bus's raises from now on.", Action::CommandBus},
        {"unmute", {}, "Lets its raises through again.", Action::CommandBus},
        {"hold", {}, "Keeps the bus's raises until it is released.", Action::CommandBus},
        {"release", {}, "Delivers what it has held, in order.", Action::CommandBus},
        {"clear", {}, "Drops what it holds, and its queued raises.", Action::CommandBus},
    };
    return methods;
}

std::span<const MethodInfo> assetMethods(const Entry& asset)
{
    static const std::vector<MethodInfo> ofEvent{
        {"cancel", {}, "Drops all queued raises of the event.", Action::CancelEvent},
    };
    static const std::vector<MethodInfo> ofSet{
        {"add", {{"object", Type::Object}}, "Makes an object a member.", Action::AddToSet},
        {"remove", {{"object", Type::Object}}, "Takes an object out.", Action::RemoveFromSet},
        {"clear", {}, "Takes every member out.", Action::ClearSet},
    };
    static const auto ofVariable = [] {
        std::vector<std::vector<MethodInfo>> byType;
        for (const TypeInfo& info : allTypes())
            byType.push_back(variableMethods(info.type));
        return byType;
    }();

    if (asset.kind == Kind::Event)
        return ofEvent;
    if (asset.kind == Kind::Set)
        return ofSet;
    if (const auto payload = payloadOf(asset))
        return ofVariable[static_cast<std::size_t>(payload->type())];
    return {};
}

} // namespace cuewire
