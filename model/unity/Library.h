#pragma once

#include "cuewire/unity/Hierarchy.h"
#include "cuewire/unity/Scripts.h"
#include "cuewire/unity/Shapes.h"

namespace cuewire::unity {

struct ScriptableObject {
    /// Its guid, with its file id if it is not its file's main object.
    Id id;
    std::string name;
    const UnityFile* file = nullptr;
    const Yaml* body = nullptr;
    Script* script = nullptr;
    const Shape* shape = nullptr;

    bool isEvent() const { return shape->is == Shape::Is::Event; }
    bool isVariable() const { return shape->is == Shape::Is::Variable; }
};

/// A Unity project as it is understood so far: what the translation of each file draws on.
class Library {
public:
    /// Both must outlive it.
    Library(Inventory& inventory, Report& report);

    Inventory& inventory;
    Report& report;
    Scripts scripts;
    Shapes shapes;
    Hierarchies hierarchies;

    const std::map<Id, ScriptableObject>& assets() const { return m_assets; }
    const ScriptableObject* assetAt(const Yaml& reference) const;
    /// Whether a reference into another file is known to lead nowhere.
    bool isDangling(const Yaml& reference) const;

private:
    void addAssets(UnityFile& file);
    void guessEvents(const Yaml& node, bool mayBeListener);
    void guessEvent(const Yaml& reference, bool carriesValue);

    std::map<Id, ScriptableObject> m_assets;
    std::map<const Script*, Shape> m_shapesWithoutSource;
};

/// The id of what a reference into another file names.
Id assetIdOf(const Yaml& reference);
/// A UnityEvent's list of calls; empty for anything else.
const std::vector<Yaml>& callsOf(const Yaml& unityEvent);
bool isUnityEvent(const Yaml& node);
/// What an asset's or a component's author wrote about it.
std::string descriptionIn(const Yaml& body);

/// An event's or a variable's file.
Entry entryFor(const ScriptableObject& asset);

/// `m_Mode` of a call.
enum class Mode : std::uint8_t { Payload, Nothing, Object, Int, Float, String, Bool };
Mode modeOf(const Yaml& call);

} // namespace cuewire::unity
