#pragma once

#include "cuewire/core/IdTable.h"
#include "cuewire/core/ShorterFirst.h"
#include "cuewire/schema/Asset.h"
#include "cuewire/schema/ComponentType.h"
#include "cuewire/wiring/Chart.h"

#include <list>
#include <map>
#include <set>

namespace cuewire {

/// In a component's settings, an object of the same wiring has this for its instance.
inline constexpr std::uint32_t ownInstance = UINT32_MAX;

/// The `event` of a listener that hears every event.
inline constexpr std::string_view everyEvent = "*";

/// A row of the objects, components, listeners or links, or of a machine's states or outputs.
struct Node {
    Kind kind = Kind::Stray;
    std::uint32_t row = noRow;
    explicit operator bool() const { return row != noRow; }
    auto operator<=>(const Node&) const = default;
};

/// Objects stand in hierarchy order, so an object's descendants are the rows from it up to `end`.
struct ObjectRow {
    const Entry* entry = nullptr;
    std::uint32_t parent = noRow;
    std::uint32_t end = 0;
    Rows components = {};
    Rows listeners = {};
};

struct ComponentRow {
    const Entry* entry = nullptr;
    /// Null if no such type is registered.
    const ComponentType* type = nullptr;
    std::uint32_t object = noRow;
    bool enabled = true;
    bool unscaled = false;
    Rows settings = {};
    Rows outputs = {};
    Rows listeners = {};
};

/// A StateMachine component that has a machine.
struct MachineRow {
    std::uint32_t component = noRow;
    /// A row of the assets.
    std::uint32_t machine = noRow;
    Rows bindings = {};
};

/// What one of a machine's slots stands for.
struct BindingRow {
    std::string_view slot;
    Node bound;
};

struct SettingRow {
    std::uint32_t property = 0;
    Value value;
};

/// An output that has links.
struct OutputRow {
    std::string_view name;
    std::uint32_t component = noRow;
    /// Among its type's outputs; noRow if the type has none of that name.
    std::uint32_t output = noRow;
    Rows links = {};
};

struct ListenerRow {
    const Entry* entry = nullptr;
    std::int64_t priority = 0;
    std::uint32_t object = noRow;
    std::uint32_t component = noRow;
    /// A row of the assets.
    std::uint32_t event = noRow;
    std::uint32_t on = noRow;
    /// In a machine: the state that it belongs to.
    std::uint32_t state = noRow;
    std::uint32_t condition = noRow;
    Rows responses = {};
    Rows otherwise = {};
    bool enabled = true;
    bool once = false;
    bool whileInactive = false;
    bool sync = false;
    bool hearsEveryEvent = false;
    bool hearsRemovals = false;
    /// Stands for a component's event property, and has that component's id.
    bool inCode = false;
    bool broken = false;
};

/// Where a link or a condition gets a value.
struct Operand {
    enum class Source : std::uint8_t {
        Constant,
        Object, ///< `row` is the object.
        Payload,
        Field, ///< Of the payload; `constant` is its name.
        Sender,
        EventName,
        Variable,      ///< `row` is the asset.
        Count,         ///< `row` is the asset.
        Property,      ///< `row` is the component, `member` the property.
        Local,         ///< `row` is the machine's variable.
        FoundProperty, ///< The one part gives an object, `row` is among the found types and `member` its property.
        Struct,        ///< `constant` has the field names, in the order of the parts.
        Random,        ///< Between its two parts.
    };
    Source source = Source::Constant;
    /// The value must still be made to fit `wanted` when it is read.
    bool needsConforming = false;
    std::uint32_t row = noRow;
    std::uint32_t member = 0;
    Rows parts = {};
    ValueType wanted = {};
    Value constant = {};
};

struct Condition {
    enum class Test : std::uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, All, Any };
    Test test = Test::All;
    /// Two operands, or for All and Any other conditions.
    Rows parts = {};
};

/// What a link calls its method on.
struct Aim {
    enum class At : std::uint8_t {
        Nothing,
        Object,
        Component,
        Listener,
        Link,
        Asset,
        Bus,
        Found,   ///< `row` is an operand that gives an object.
        Members, ///< `row` is a runtime set.
    };
    At at = At::Nothing;
    std::uint32_t row = noRow;
    /// The component's type, wherever a component is meant.
    const ComponentType* type = nullptr;
};

/// When and to whom a link raises.
struct Sending {
    enum class When : std::uint8_t { Now, NextFrame, Later };
    enum class To : std::uint8_t { Everyone, Object, Children, Path, Components, Machines, OwnMachine, Host };
    When when = When::Now;
    To to = To::Everyone;
    bool unscaled = false;
    bool toSelf = false;
    /// Raises the event being heard, with its payload.
    bool forwards = false;
    /// Operands: a computed event name, the seconds, the object or path, and the name of a machine on that object.
    std::uint32_t name = noRow;
    std::uint32_t seconds = noRow;
    std::uint32_t addressee = noRow;
    std::uint32_t machineName = noRow;
    /// Rows of Wiring::addressedComponents.
    Rows components = {};
};

struct LinkRow {
    /// Most links only call a method of one component or broadcast one event, and need nothing evaluated.
    enum class Direct : std::uint8_t { No, WithNothing, WithConstant, WithPayload };

    const Entry* entry = nullptr;
    /// Null for a raise.
    const MethodInfo* method = nullptr;
    Aim aim = {};
    std::uint32_t object = noRow;
    /// It hangs on one of these.
    std::uint32_t listener = noRow;
    std::uint32_t output = noRow;
    std::uint32_t condition = noRow;
    std::uint32_t sending = noRow;
    Rows args = {};
    Action action = Action::Call;
    Direct direct = Direct::No;
    bool enabled = true;
    bool broken = false;

    bool isDirectCall() const { return direct != Direct::No && action == Action::Call; }
    /// The property that it sets, if that takes only some values.
    const PropertyInfo* limitedProperty() const;
};

/// An asset that the file mentions by id.
struct AssetRow {
    Id id;
    /// Null if the project has no single asset with that id.
    AssetPtr asset;
    std::optional<ValueType> payload = {};
};

/// One place that mentions an asset.
struct Use {
    enum class Role : std::uint8_t { Raises, Hears, Changes, Reads, Names };
    std::uint32_t asset = noRow;
    Role role = Role::Names;
    Node node;
};

struct LocatedProblem {
    Problem problem;
    /// For what is written in a prefab: its address there, where the prefab's own check may report it too.
    Address inPrefab = {};
};

/// A scene, prefab or machine with every name, id and type resolved. Checks, lists and views read it, and worlds run
/// it. Broken links keep their rows, so that they can be shown. It never changes once compiled.
struct Wiring {
    Wiring() = default;
    Wiring(const Wiring&) = delete;
    Wiring& operator=(const Wiring&) = delete;

    AssetPtr asset;
    /// The files that its entries come from, by their `origin`.
    std::vector<AssetPtr> origins;
    std::vector<LocatedProblem> problems;

    std::vector<ObjectRow> objects;
    std::vector<ComponentRow> components;
    std::vector<SettingRow> settings;
    std::vector<OutputRow> outputs;
    std::vector<ListenerRow> listeners;
    std::vector<LinkRow> links;
    std::vector<Operand> operands;
    std::vector<Condition> conditions;
    std::vector<Sending> sendings;
    std::vector<std::uint32_t> addressedComponents;
    std::vector<MachineRow> machines;
    std::vector<BindingRow> bindings;
    /// Empty unless the asset is a machine.
    Chart chart;
    /// Those of the properties that are read from an object found during the run.
    std::vector<const ComponentType*> foundTypes;
    std::vector<AssetRow> assets;
    std::vector<Use> uses;
    /// The links that call a component on an object found during the run.
    std::vector<std::uint32_t> roamingLinks;
    bool namesBuses = false;

    bool isMachine() const { return !chart.states.empty(); }
    /// Null unless that component runs a machine.
    const MachineRow* machineAt(std::uint32_t component) const;
    /// Nothing for an id that is absent. Where two entries share an id, the first.
    Node find(std::string_view id) const;
    bool isAmbiguous(std::string_view id) const { return ambiguousIds.contains(id); }
    const Entry& entryOf(Node node) const;
    std::uint32_t objectOf(Node node) const;
    Address addressOf(Node node) const { return {asset->id(), entryOf(node).id}; }
    /// Null for an id that the file does not mention.
    const AssetRow* mention(std::string_view id) const;
    /// The first of that type on the object, or noRow.
    std::uint32_t componentOn(std::uint32_t object, std::string_view type) const;
    /// The link that sends to those rows of `addressedComponents`, or noRow.
    std::uint32_t linkAddressing(Rows addressed) const;
    /// What a link's listener or output hands it. Nothing if that is itself broken.
    std::optional<ValueType> payloadFor(const LinkRow& link) const;
    std::optional<ValueType> payloadFor(const ListenerRow& listener) const;
    /// Broken itself, or hanging on something broken.
    bool isBroken(const LinkRow& link) const;

    /// Lets `find` find the rows. Gives each that has an earlier one's id.
    std::vector<Node> registerIds();

    IdTable ids;
    std::set<Id, std::less<>> ambiguousIds;
    /// A prefab's root is its instance: "east/door" stands for "east".
    std::map<Id, Id, std::less<>> aliases;
    std::map<Id, std::uint32_t, ShorterFirst> assetRows;
    /// What rows point at that no asset holds: expanded prefabs, listeners in code and prefabs' spawn methods.
    std::list<Entry> ownEntries;
    std::list<std::vector<MethodInfo>> ownMethods;
    /// Keeps the declared and scripted types that rows point at. It is stale once the catalog has other ones.
    std::shared_ptr<const void> projectTypes;
    /// The types of machines' components and variables.
    std::list<ComponentType> ownTypes;
};

using WiringPtr = std::shared_ptr<const Wiring>;

} // namespace cuewire
