#pragma once

#include "cuewire/runtime/DeclaredComponent.h"
#include "cuewire/schema/Asset.h"
#include "cuewire/script/Sandbox.h"

#include <map>

namespace cuewire::script {

/// One version of a script. Worlds on any thread share it.
struct ScriptCode {
    std::string file;
    std::string source;
    /// By method: the line of its function, or 0 for a setter that has none.
    std::vector<std::uint32_t> methodLines = {};
};

/// What a script's top level has declared so far, in the form of a .components.json.
struct Declaring {
    Entry entry = Entry::make(Kind::Declaration, {});
    std::map<Key, Data::List> members;
    std::map<Key, std::vector<std::uint32_t>> lines;
};

struct NamedAsset {
    AssetPtr asset;
    ValueType payload;
    /// For errors: "The value for Health".
    std::string subject;
};

using FunctionLines = std::map<std::string, std::uint32_t>;

/// A script as one world has it, or as the checks do. All its components share it, and they outlast a reload.
class Script : public Sandbox {
public:
    explicit Script(std::shared_ptr<Calls> calls);
    static Script& of(lua_State* lua) { return static_cast<Script&>(Sandbox::of(lua)); }

    /// Runs the top level with fresh globals. What it declares gathers in `declared`, also if it then fails.
    void load(std::shared_ptr<const ScriptCode> version, Declaring& declared);
    /// Loads it unless that has been done.
    void bringUpTo(const std::shared_ptr<const ScriptCode>& version);
    /// Where the component's functions of these names start; 0 for one that it lacks. A look-up can run the class's
    /// __index, so all of them share the limits of one call.
    FunctionLines linesOfFunctions(const std::vector<std::string>& names);

    /// Inside `run`: pushes the table that component() gave, or makes the one at the top of the stack that.
    void pushClass() const;
    void keepAsClass() const;

    /// Only while the top level runs.
    Declaring* declaring = nullptr;
    /// The component whose method or hook is running.
    DeclaredComponent* running = nullptr;
    /// The events and the variables that it has named, by those names.
    std::map<Kind, std::map<std::string, NamedAsset, std::less<>>> named;

private:
    std::shared_ptr<const ScriptCode> m_code;
};

/// A function for Lua that may throw.
template <int (*function)(lua_State*)>
int catching(lua_State* lua)
{
    try {
        return function(lua);
    } catch (const std::exception& exception) {
        Sandbox::of(lua).fail(exception.what());
    }
}

/// Adds component, property, method, output, raises and hears.
void openDeclaring(lua_State* lua);
/// Adds world, print and math.random.
void openWorld(lua_State* lua);
/// Prepares what `self` is.
void openSelf(lua_State* lua);

/// Raises an event by name or id, with the value at `valueIndex`, from that component's object.
void raiseFrom(lua_State* lua, const Host& host, std::string_view event, int valueIndex, ObjectRef to = {});

} // namespace cuewire::script
