#pragma once

#include "cuewire/wiring/Compiler.h"
#include "cuewire/wiring/Prefabs.h"

namespace cuewire {

/// What the parts of the compiler share: the wiring being built, and the place in it that they are working on.
class Compilation {
public:
    Compilation(Wiring& wiring, const Assets& assets, const Catalog& catalog);

    Wiring& wiring;
    const Assets& assets;
    const Catalog& catalog;
    PrefabExpander prefabs;

    /// Where problems are reported: a node, or the asset itself, and one of its keys.
    Node node;
    Key key = Key::Unknown;
    /// What the listener or output at hand gives its links. Nothing if it is broken, which is reported there.
    std::optional<ValueType> payload;

    /// Of the entries whose keys were checked.
    bool hasSeenConflicts = false;

    const Entry& entry() const { return wiring.entryOf(node); }
    std::uint32_t ownObject() const { return wiring.objectOf(node); }
    /// Moves to a key of the node, and gives its value.
    const Data& read(Key wanted);

    /// Gives nothing, so that a failing step can return it.
    std::nullopt_t report(Code code, std::string_view message);
    void reportAt(Code code, std::string_view message, const Field* field);
    /// Warns of the members of a map that are not among the known ones.
    void expectOnly(const Data& map, std::initializer_list<std::string_view> known);
    void reportUnknownKey(std::string_view name, std::span<const std::string_view> known, const Field* field);

    /// These report why there is no result.
    std::optional<Node> findEntry(std::string_view id);
    std::optional<std::uint32_t> findObject(std::string_view id);
    std::optional<std::uint32_t> useAsset(std::string_view id, Use::Role role, std::initializer_list<Kind> kinds);
    const ComponentType* findType(std::string_view name);

    /// Whether a problem can afford to search the project for a near name.
    bool maySuggestAsset();

    /// The assets' row for an id, whether or not there is such an asset.
    std::uint32_t mention(std::string_view id);
    /// The operand that all links share whose one argument is the payload as it comes.
    std::uint32_t plainPayload = noRow;
    /// By the assets' row of the prefab.
    std::map<std::uint32_t, std::span<const MethodInfo>> spawnMethods;
    /// By the assets' row of the machine.
    std::map<std::uint32_t, const ComponentType*> machineTypes;

private:
    bool maySuggest();
    std::size_t m_suggestions = 0;
};

// The compiler's steps, in the order that they run.
void checkAssetKeys(Compilation& compilation);
void layOutRows(Compilation& compilation, const Entry& root);
void registerIds(Compilation& compilation);
void compileComponent(Compilation& compilation);
void compileListener(Compilation& compilation);
void compileLink(Compilation& compilation);

// And for a machine, which has links in common with the others.
void layOutChart(Compilation& compilation);
void compileState(Compilation& compilation);
void compileTransition(Compilation& compilation);
void checkChart(Compilation& compilation);

/// Reports the node's unknown keys and ill-shaped values. False if one of them makes its meaning doubtful.
bool checkKeys(Compilation& compilation);

} // namespace cuewire
