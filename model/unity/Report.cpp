#include "cuewire/unity/Report.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <utility>

namespace cuewire::unity {
namespace {

struct Explanation {
    std::string_view title;
    std::string_view reason;
};

Explanation explain(Topic topic)
{
    switch (topic) {
    case Topic::Unreadable:
        return {"Files that cannot be read", "They are left out. Mend the cause, and import again."};
    case Topic::Binary:
        return {"Binary files", "They are left out. In Unity, set Edit > Project Settings > Editor > Asset "
                                "Serialization to Force Text, and import again."};
    case Topic::LfsPointer:
        return {"Git LFS pointers", "They are left out. Run `git lfs pull` in the Unity project, and import again."};
    case Topic::MergeMarkers:
        return {"Files with merge conflict markers", "They are left out. Finish the merge, and import again."};
    case Topic::Damaged:
        return {"Damaged files",
                "The object at each of these lines is cut short. Save the file in Unity, and import again."};
    case Topic::NoMeta:
        return {"Files without a .meta file",
                "Nothing can refer to them, so their links are cut. Restore the .meta files."};
    case Topic::SameGuid:
        return {"Files with another's guid",
                "References go to the other file. Unity gives the copy a new guid on opening."};
    case Topic::PrefabAbsent:
        return {"Instances of prefabs that are absent", "Each is a plain object, without the prefab's own wiring."};
    case Topic::PrefabTooLarge:
        return {"Instances of prefabs that contain themselves, or pass the limits on nesting and size",
                "Each is a plain object, without the prefab's own wiring."};
    case Topic::GuessedEvent:
        return {"Events whose class has no source",
                "Calls or listeners use them as events, but their payload and order are unknown. Open the project in "
                "Unity once, or add the package's folder of scripts to the import."};
    case Topic::SeveralSignals:
        return {"Assets that hold several events", "Each is one event here, so a raise reaches the listeners of all."};
    case Topic::NoSource:
        return {
            "Scripts without source",
            "They are in a DLL or an absent package, or were deleted. Calls to them are kept, but cannot be checked."};
    case Topic::Condition:
        return {"Files with listeners that have conditions", "The conditions are code, so here these always respond."};
    case Topic::Instancer:
        return {
            "Files with listeners of events that are made during play",
            "They hear an instancer or a collection. Their calls are kept on the script, and no event sets them off."};
    case Topic::Template:
        return {"Prefabs that leave a target or an event for their instances to fill in",
                "That link is switched off in the prefab, and on in each instance."};
    case Topic::AssetStandIn:
        return {"Assets that calls use, and that are neither events nor variables",
                "Each is an object under “Unity Assets” in the scene or prefab that has the call."};
    case Topic::Model:
        return {"Instances of 3D models", "Each is a plain object, with only the parts that are referred to."};
    case Topic::LeftoverCalls:
        return {"Files with calls in fields that the script no longer has", "Unity ignores them too."};
    case Topic::StaleOverride:
        return {"Files that override something that the prefab no longer has", "Unity ignores those overrides too."};
    case Topic::VariableField:
        return {"Files with script fields that hold a variable",
                "The variables are imported. What the scripts do with them is code."};
    case Topic::OtherAsset:
        return {"Classes of other ScriptableObjects",
                "They hold no wiring. If events are among them, add their package's folder of scripts to the import."};
    case Topic::OtherComponent:
        return {"Types of other components", "These ones hold no wiring, and nothing calls them."};
    case Topic::EngineData: break;
    }
    return {"Data that Unity always saves as binary", "Lighting, terrain and the like hold no wiring."};
}

std::string_view headingFor(Topic topic)
{
    if (topic < Topic::GuessedEvent)
        return "To mend in the Unity project";
    return topic < Topic::LeftoverCalls ? "Imported, with a difference" : "Left out, with no link lost";
}

} // namespace

std::string Report::text(std::size_t mostSubjects) const
{
    std::string out =
        fmt::format("Imported\n  {} and {}\n  {} and {}, with {}\n  {}, {} and {}\n", counted(events, "event"),
                    counted(variables, "variable"), counted(scenes, "scene"), counted(prefabs, "prefab"),
                    counted(objects, "object"), counted(scripts, "component type"), counted(listeners, "listener"),
                    counted(eventFields, "event field"));
    out += fmt::format("  {} in scenes, {} in prefabs and {} in ScriptableObjects\n", counted(sceneCalls, "call"),
                       prefabCalls, assetCalls);
    if (overriddenCalls > 0)
        out += fmt::format("  {} that prefab instances add or change\n", counted(overriddenCalls, "call"));
    std::string_view heading;
    for (const auto& [topic, subjects] : notes) {
        if (std::exchange(heading, headingFor(topic)) != headingFor(topic))
            out += fmt::format("\n{}\n", heading);
        const auto [title, reason] = explain(topic);
        out += fmt::format("  {} ({})\n    {}\n", title, subjects.size(), reason);
        std::size_t named = 0;
        for (auto each = subjects.begin(); each != subjects.end() && named < mostSubjects; ++each, ++named) {
            const std::string times = each->second > 1 ? fmt::format(", {} times", each->second) : "";
            out += fmt::format("    - {}{}\n", printable(each->first), times);
        }
        if (named < subjects.size())
            out += fmt::format("    - and {} more\n", subjects.size() - named);
    }
    return out;
}

} // namespace cuewire::unity
