#include "cuewire/unity/Report.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

namespace cuewire::unity {
namespace {

struct Explanation {
    std::string_view title;
    std::string_view reason;
};

Explanation explain(Topic topic)
{
    switch (topic) {
    case Topic::Unreadable: return {"Not imported: files that cannot be read", "Mend the cause and import again."};
    case Topic::Binary:
        return {"Not imported: binary files", "In Unity, set Edit > Project Settings > Editor > Asset Serialization to "
                                              "Force Text, and import again."};
    case Topic::LfsPointer:
        return {"Not imported: Git LFS pointers", "Run `git lfs pull` in the Unity project, and import again."};
    case Topic::MergeMarkers:
        return {"Not imported: files with merge conflict markers", "Finish the merge, and import again."};
    case Topic::Damaged:
        return {"Imported in part: damaged files", "The rest of the object there is missing. Save the file in Unity."};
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
        return {"Events recognised only by their use",
                "Their class has no source here, so payload and order are unknown. Open the project in Unity once to "
                "fill Library/PackageCache, or name the package's folder as more scripts."};
    case Topic::SeveralSignals:
        return {"Channels with several signals",
                "Each is one event here, so a raise reaches the listeners of all its signals."};
    case Topic::NoSource:
        return {"Scripts without source", "They are in a DLL or an absent package, or were deleted. Calls to them are "
                                          "unknown, not broken."};
    case Topic::Condition:
        return {"Not imported: listeners' conditions", "They are code, so these listeners always respond."};
    case Topic::Instancer:
        return {"Listeners of events that are not assets",
                "They hear an instancer or a collection. Their responses hang on an output of the script."};
    case Topic::LeftoverCalls:
        return {"Not imported: calls in fields that the script no longer has", "Unity ignores them too."};
    case Topic::StaleOverride:
        return {"Not imported: overrides of something that the prefab no longer has", "Unity ignores them too."};
    case Topic::Template:
        return {"Prefabs with a target or an event that their instances fill in",
                "The blank is switched off in the prefab, and is a problem only in a scene that leaves it empty."};
    case Topic::AssetStandIn:
        return {"Other assets that calls name",
                "Each is an object under “Unity Assets” in the file that has the call."};
    case Topic::VariableField:
        return {"Not imported: script fields that hold a variable", "What the script does with it is code."};
    case Topic::OtherAsset:
        return {"Not imported: other ScriptableObjects",
                "They hold no wiring, and are no events or variables as far as their source shows. If events are "
                "missing, name their package's folder as more scripts."};
    case Topic::OtherComponent:
        return {"Not imported: components of Unity and of packages", "They hold no wiring, and nothing calls them."};
    case Topic::Model:
        return {"Instances of models", "Each is a plain object, with only the parts that are referred to."};
    case Topic::EngineData: break;
    }
    return {"Not imported: data that Unity always saves as binary", "Lighting, terrain and the like hold no wiring."};
}

} // namespace

std::string Report::text(std::size_t mostSubjects) const
{
    std::string out =
        fmt::format("Imported\n  {} and {}\n  {} and {}, with {}\n  {}, {} and {}\n", counted(events, "event"),
                    counted(variables, "variable"), counted(scenes, "scene"), counted(prefabs, "prefab"),
                    counted(objects, "object"), counted(scripts, "component type"), counted(listeners, "listener"),
                    counted(eventFields, "event field"));
    out += fmt::format("  {} in scenes, {} in prefabs and {} in ScriptableObjects; instances add or change {}\n",
                       counted(sceneCalls, "call"), prefabCalls, assetCalls, overriddenCalls);
    for (const auto& [topic, subjects] : notes) {
        const auto [title, reason] = explain(topic);
        out += fmt::format("\n{} ({})\n  {}\n", title, subjects.size(), reason);
        std::size_t named = 0;
        for (auto each = subjects.begin(); each != subjects.end() && named < mostSubjects; ++each, ++named) {
            const std::string times = each->second > 1 ? fmt::format(" ×{}", each->second) : "";
            out += fmt::format("  - {}{}\n", printable(each->first), times);
        }
        if (named < subjects.size())
            out += fmt::format("  - and {} more\n", subjects.size() - named);
    }
    return out;
}

} // namespace cuewire::unity
