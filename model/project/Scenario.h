#pragma once

#include "cuewire/schema/Assets.h"
#include "cuewire/wiring/Wiring.h"

#include <array>

namespace cuewire {

class Project;

/// More than four hours at 60 a second.
inline constexpr std::int64_t mostScenarioFrames = 1'000'000;

/// In the order of PointerInput::Phase.
inline constexpr std::array<std::string_view, 3> pointerPhaseNames{"move", "press", "release"};

enum class StepKind : std::uint8_t {
    Raise,
    Set,
    Press,
    Release,
    Pointer,
    Fire,
    Frames,
    // The expectations.
    Invoked,
    Order,
    Raised,
    Variable,
    Property,
    Active,
    State,
};

struct StepForm {
    StepKind kind;
    /// An input's own key, or what an expectation has for `expect`.
    std::string_view word;
    /// The others that it may have, but for `note`.
    std::vector<std::string_view> keys;

    bool isExpectation() const { return kind >= StepKind::Invoked; }
};

/// In the order of StepKind.
std::span<const StepForm> stepForms();
/// Null for what is no step.
const StepForm* formOf(const Data& step);

/// An entry that a step names.
struct PlacedEntry {
    WiringPtr wiring;
    Node node;

    explicit operator bool() const { return wiring != nullptr; }
    const Entry& entry() const { return wiring->entryOf(node); }
    Address address() const { return wiring->addressOf(node); }
    bool isTransition() const { return wiring && entry().kind == Kind::Transition; }
};

/// A step with its references resolved. Those of a broken one may be empty.
struct ScenarioStep {
    Data written;
    const StepForm* form = nullptr;
    /// Its event or variable.
    AssetPtr asset = {};
    /// Its links and transitions, its component or object, or its StateMachine component and then the state.
    std::vector<PlacedEntry> places = {};
    /// Of its `value`.
    ValueType type = {};
    Condition::Test test = Condition::Test::Equal;
    /// Why it is broken; empty if it is not.
    std::string fault = {};

    bool is(StepKind kind) const { return form && form->kind == kind; }
    bool isExpectation() const { return form && form->isExpectation(); }
    const Data& operator[](std::string_view key) const { return written[key]; }
};

/// A scenario asset, ready to run or to show. It needs its project no longer, so it can go to another thread.
struct Scenario {
    /// Its asset, its problems and the assets that it uses.
    WiringPtr own;
    /// Null if it is missing. It may be a prefab, which is tried alone.
    WiringPtr scene;
    std::vector<ScenarioStep> steps;

    const Asset& asset() const { return *own->asset; }
};

/// By path. Those that cannot be read are among them, so that they fail rather than go unnoticed.
std::vector<AssetPtr> scenariosIn(const Assets& assets);
Scenario readScenario(const Project& project, const AssetPtr& asset);

/// How a step names an entry: by its id in the scenario's own scene, and as ASSET:ID elsewhere.
std::string referenceTo(const Address& entry, std::string_view sceneId);

} // namespace cuewire
