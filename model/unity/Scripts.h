#pragma once

#include "cuewire/schema/Catalog.h"
#include "cuewire/unity/Inventory.h"
#include "cuewire/unity/Names.h"

namespace cuewire::unity {

/// The types of a method's parameters, or of what a UnityEvent passes.
using Signature = std::vector<Type>;

/// A class of components or assets, and what is to be declared of it.
class Script {
public:
    enum class Known : std::uint8_t {
        /// By its source in the project, or in a package that the project uses.
        Own,
        Lent,
        /// As one of Unity's, whose methods do not go away.
        Engine,
        Not,
    };

    Id id;
    /// Its class's name, until `Scripts::declare` gives it the one that it has in Cuewire.
    std::string name;
    Known known = Known::Not;
    std::string path;
    /// Null without source.
    const CodeType* type = nullptr;
    const Members* members = nullptr;
    /// For one of Unity's: what its UnityEvents pass.
    std::optional<Signature> passes;
    bool isUsed = false;

    /// Gives its name in Cuewire, where each overload needs its own.
    std::string declareMethod(std::string_view method, const std::vector<Parameter>& parameters);
    std::string declareMethod(const Member& member, CodeBase& code);
    void declareOutput(const std::string& output, Type payload, std::string_view help);
    /// The first declaration of a name holds, unless this one has a role and that has none.
    void declareEventField(const std::string& field, Data declaration);
    Entry declaration() const;

private:
    std::map<std::pair<std::string, Signature>, std::string> m_overloads;
    std::map<std::string, Data> m_methods;
    std::map<std::string, Data> m_outputs;
    std::map<std::string, Data> m_eventFields;
};

class Scripts {
public:
    explicit Scripts(Inventory& inventory) : m_inventory(inventory) {}

    /// Of a component or a ScriptableObject.
    Script& of(const Yaml& body);
    Script& ofEngine(std::string_view className);
    /// Names the scripts that are used, apart from each other and from the catalog's types.
    Entry declare(const Catalog& catalog, Report& report);

private:
    void describe(Script& script, const Yaml& reference);

    Inventory& m_inventory;
    std::map<Id, Script> m_scripts;
};

/// "Button" from "UnityEngine.UI.Button, UnityEngine.UI".
std::string_view classNameIn(std::string_view assemblyTypeName);

} // namespace cuewire::unity
