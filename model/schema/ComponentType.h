#pragma once

#include "cuewire/schema/Types.h"

#include <limits>

namespace cuewire {

struct Binding;

/// What a text property names, so that the inspector can offer a picker and `check` can follow it.
enum class Refers : std::uint8_t { Nothing, KeyboardKey, Event, Scene, Prefab, Set, Machine, ImageFile, SoundFile };

struct PropertyOptions {
    std::string help = {};
    /// The only texts allowed, if there are any.
    std::vector<std::string> choices = {};
    Refers refers = Refers::Nothing;
    double minimum = -std::numeric_limits<double>::infinity();
    double maximum = std::numeric_limits<double>::infinity();
    /// The method that sets it; by default "set" and the property's name.
    std::string setter = {};
};

struct PropertyInfo {
    std::string name;
    Type type = Type::Any;
    Value initial;
    PropertyOptions options;
    /// For an event that the component listens to: the method that hears it.
    std::string heardBy = {};
    /// For an event: the payload that the component raises or hears.
    Type payload = Type::None;
    /// What is shown where the name is an id, as for a machine's variable.
    std::string label = {};
    /// For an event whose payload is not known.
    bool fitsAnyEvent = false;
    /// For an event of which it is not known whether the component raises or hears it.
    bool onlyNamesEvent = false;
};

/// A sentence, if the value is not among the property's choices or is outside its range.
std::optional<std::string> whyNotAllowed(const PropertyInfo& property, const Value& value);

struct Parameter {
    std::string name;
    ValueType type;
    /// For a prefab's parameter: the value that the prefab has by itself.
    Value initial = {};
};

/// What a link does. Everything but Call is the world's own work.
enum class Action : std::uint8_t {
    Call,
    /// A method that a partial type does not list. The call is recorded, and that is all.
    CallUnlisted,
    SetActive,
    Destroy,
    EnableComponent,
    EnableListener,
    Rearm,
    Raise,
    Fire,
    CancelEvent,
    CancelLink,
    Spawn,
    SetVariable,
    ResetVariable,
    Toggle,
    Add,
    Subtract,
    Multiply,
    Divide,
    Clamp,
    AddToSet,
    RemoveFromSet,
    ClearSet,
    CommandBus,
};

struct MethodInfo {
    std::string name;
    std::vector<Parameter> parameters;
    std::string help;
    Action action = Action::Call;
    /// The index of the property that this method only sets, or -1.
    int sets = -1;
    /// Names that old links may still use.
    std::vector<std::string> formerly = {};
};

/// By its name, or else by a former one.
const MethodInfo* findMethod(std::span<const MethodInfo> methods, std::string_view name);
/// The method that the property at this index gets.
MethodInfo setterOf(const PropertyInfo& property, std::size_t index);
bool takesJust(const MethodInfo& method, Type type);

struct OutputInfo {
    std::string name;
    Type payload = Type::None;
    std::string help;
    /// As for a property.
    std::string label = {};
};

enum class Origin : std::uint8_t {
    BuiltIn,
    Game,     ///< Registered in C++ by this program.
    Declared, ///< In a .components.json only, so it plays as a stand-in.
    Script,
};

/// All that the inspector, the pickers, the checks and the docs know of a kind of component.
struct ComponentType {
    std::string name;
    std::string category;
    std::string help;
    std::vector<PropertyInfo> properties = {};
    std::vector<MethodInfo> methods = {};
    std::vector<OutputInfo> outputs = {};
    /// Its place in the catalog.
    std::uint32_t index = 0;
    std::vector<std::string> formerly = {};
    /// Its lists are known to be incomplete.
    bool partial = false;
    Origin origin = Origin::Game;
    /// Where a project declares it.
    std::string file = {};
    std::uint32_t line = 0;
    /// What a world drives it by. Nothing else looks at this.
    std::shared_ptr<const Binding> binding = {};

    bool isOfProject() const { return origin == Origin::Declared || origin == Origin::Script; }
};

/// With nothing but `setEnabled`.
ComponentType blankType(std::string name, std::string category, std::string help);

inline constexpr std::string_view listenerComponentName = "GameEventListener";
inline constexpr std::string_view machineComponentName = "StateMachine";

/// For any of the lists above. Null if none has the name.
template <class Items>
const auto* findNamed(const Items& items, std::string_view name)
{
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    return found == std::ranges::end(items) ? nullptr : &*found;
}

template <class Items>
std::vector<std::string_view> namesOf(const Items& items)
{
    std::vector<std::string_view> names;
    names.reserve(std::ranges::size(items));
    for (const auto& item : items)
        names.push_back(item.name);
    return names;
}

} // namespace cuewire
