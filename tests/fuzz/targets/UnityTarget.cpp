#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"
#include "fuzz/targets/Watched.h"
#include "support/MemorySource.h"
#include "support/UnityText.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/unity/Import.h"

namespace cuewire::test {
namespace {

/// Imports a Unity project, and plays the result.
void fuzzUnity(std::string_view input)
{
    const auto imported = cuewire::unity::importProject(MemorySource(unbundled(input)), builtIns().catalog());
    imported->report.text();
    Files files;
    std::set<std::string> taken;
    for (const cuewire::unity::ImportedFile& file : imported->files) {
        for (const auto& part : pathFromUtf8(file.path))
            expectThat(part != ".." && !part.has_root_path(), "a file stays in the project: " + file.path);
        expectThat(taken.insert(lowerAscii(file.path)).second, "no file replaces another: " + file.path);
        files[file.path] = file.content;
    }
    const Project project = projectOfBytes(files);
    for (const Problem& problem : project.problems()) {
        expectThat(problem.code != code::syntax && problem.code != code::duplicateId &&
                       problem.code != code::unknownKey,
                   "what is written is well formed: " + problem.file + ": " + problem.message);
    }
    Watched(project.assets()).playALittle();
}

std::vector<std::string> unitySeeds()
{
    namespace text = unity;
    const std::string door = text::object(10, "Door") + text::object(20, "Knob", 10, false) +
                             text::component(13, 10, "Lamp") +
                             text::relay(12, 10, "Pong", {text::call(text::local(13), "Dim", 4, "m_FloatArgument: 1")});
    const std::string calls =
        text::object(10, "Menu") + text::component(13, 10, "Lamp") +
        text::relay(14, 10, "Ping", {text::call(text::asset("Pong"), "Raise")}) +
        text::button(12, 10,
                     {text::call(text::local(10), "SetActive", 6, "m_BoolArgument: 1"),
                      text::call(text::local(13), "Flash", 3, "m_IntArgument: 3", 0),
                      text::call(text::local(13), "set_name", 5, "m_StringArgument: \"a\\u00fc\""),
                      text::call(text::local(13), "Aim", 2, "m_ObjectArgument: " + text::local(10))});
    const std::string placed =
        text::object(10, "Room") +
        text::instance(1, "Door",
                       text::change(10, "m_Name", "East") + text::changedCall(12, "answer", 0, text::local(5), "Flash"),
                       10) +
        text::stripped(114, 5, 1, 13);
    const auto with = [] { return text::UnityProject(); };
    return {bundled(with().add("Main.unity", door).files), bundled(with().add("Main.unity", calls).files),
            bundled(with().add("Door.prefab", door).add("Main.unity", placed).files),
            bundled(with()
                        .add("Door.prefab", door)
                        .add("Room.prefab", placed)
                        .add("Main.unity", text::instance(7, "Room", text::change(1 ^ 10, "m_IsActive", "0")))
                        .files)};
}

std::vector<std::string> unityWords()
{
    return {"--- !u!1001 &",
            "--- !u!114 &",
            " stripped",
            "{fileID: 0}",
            "m_RemovedComponents:",
            "m_RemovedGameObjects:",
            "m_AddedComponents:",
            "m_ParentPrefab:",
            "m_PrefabInternal:",
            "m_Enabled: 0",
            ".Array.size",
            ".Array.data[",
            "9223372036854775807",
            "-1",
            "UnityEvent<int>",
            "[SerializeField]",
            "[FormerlySerializedAs(\"",
            "namespace ",
            "class ",
            "public void ",
            " : ScriptableObject",
            " : MonoBehaviour",
            "<T>",
            "/*",
            "@\"",
            "#if ",
            "*a",
            "&a ",
            "\n#file Assets/"};
}

const bool addedUnity = addFuzzTarget("unity", {fuzzUnity, unitySeeds, unityWords});

} // namespace
} // namespace cuewire::test
