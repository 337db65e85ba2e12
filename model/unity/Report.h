#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace cuewire::unity {

/// Why something was not imported, or not as it is in Unity. The gravest come first, and the report has a
/// heading from each of Unreadable, GuessedEvent and LeftoverCalls on.
enum class Topic : std::uint8_t {
    Unreadable,
    Binary,
    LfsPointer,
    MergeMarkers,
    Damaged,
    NoMeta,
    SameGuid,
    PrefabAbsent,
    PrefabTooLarge,
    GuessedEvent,
    SeveralSignals,
    NoSource,
    Condition,
    Instancer,
    Template,
    AssetStandIn,
    Model,
    LeftoverCalls,
    StaleOverride,
    VariableField,
    OtherAsset,
    OtherComponent,
    EngineData,
};

struct Report {
    std::size_t events = 0;
    std::size_t variables = 0;
    std::size_t scenes = 0;
    std::size_t prefabs = 0;
    std::size_t objects = 0;
    std::size_t scripts = 0;
    std::size_t listeners = 0;
    std::size_t eventFields = 0;
    /// Persistent calls, by where they are written.
    std::size_t sceneCalls = 0;
    std::size_t prefabCalls = 0;
    std::size_t assetCalls = 0;
    /// Links that instances add or change.
    std::size_t overriddenCalls = 0;
    /// How often each subject came up.
    std::map<Topic, std::map<std::string, std::size_t>> notes;

    void note(Topic topic, const std::string& subject) { ++notes[topic][subject]; }
    /// Names at most so many subjects under each topic.
    std::string text(std::size_t mostSubjects = SIZE_MAX) const;
};

} // namespace cuewire::unity
