#include "support/UnityText.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

namespace cuewire::test::unity {

std::string guidOf(std::string_view name)
{
    if (name == "Button")
        return "4e29b1a8efbd4b44bb3f3716e73f07ff";
    return fmt::format("{0:016x}{0:016x}", std::hash<std::string_view>()(name));
}

std::string local(FileId id)
{
    return fmt::format("{{fileID: {}}}", id);
}

std::string asset(std::string_view name, FileId id)
{
    return fmt::format("{{fileID: {}, guid: {},\n      type: 2}}", id, guidOf(name));
}

std::string call(std::string_view target, std::string_view method, int mode, std::string_view argument, int state)
{
    return fmt::format("{{m_Target: {}, m_MethodName: '{}', m_Mode: {}, m_Arguments: {{{}}}, m_CallState: {}}}", target,
                       method, mode, argument, state);
}

std::string unityEvent(const std::vector<std::string>& calls)
{
    return fmt::format("{{m_PersistentCalls: {{m_Calls: [{}]}}}}", joined(calls, ", "));
}

std::string object(FileId id, std::string_view name, FileId parent, bool isActive)
{
    return fmt::format(
        "--- !u!1 &{0}\nGameObject:\n  m_ObjectHideFlags: 0\n  m_Component:\n  - component: {{fileID: {1}}}\n"
        "  m_Layer: 0\n  m_Name: {2}\n  m_TagString: Untagged\n  m_IsActive: {3:d}\n"
        "--- !u!4 &{1}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n"
        "  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}\n  m_LocalPosition: {{x: 0, y: 0, z: 0}}\n"
        "  m_LocalScale: {{x: 1, y: 1, z: 1}}\n  m_Children: []\n  m_Father: {{fileID: {4}}}\n",
        id, id + 1, name, isActive, parent == 0 ? 0 : parent + 1);
}

std::string component(FileId id, FileId object, std::string_view script, std::string_view fields)
{
    std::string text =
        fmt::format("--- !u!114 &{}\nMonoBehaviour:\n  m_GameObject: {}\n  m_Enabled: 1\n  m_Script: {}\n  ", id,
                    local(object), asset(script, 11500000));
    for (const char c : fields)
        text += c == '\n' ? "\n  " : std::string(1, c);
    return text + '\n';
}

std::string relay(FileId id, FileId object, std::string_view event, const std::vector<std::string>& calls)
{
    return component(id, object, "Relay",
                     fmt::format("signal: {}\nanswer: {}", event.empty() ? local(0) : asset(event), unityEvent(calls)));
}

std::string button(FileId id, FileId object, const std::vector<std::string>& calls)
{
    return component(id, object, "Button", "m_OnClick: " + unityEvent(calls));
}

std::string change(FileId target, std::string_view property, std::string_view value)
{
    const bool isReference = value.starts_with('{');
    return fmt::format("    - target: {}\n      propertyPath: {}\n      value: {}\n      objectReference: {}\n",
                       asset("any prefab", target), property, isReference ? "" : value,
                       isReference ? value : "{fileID: 0}");
}

std::string changedCall(FileId target, std::string_view field, int place, std::string_view callee,
                        std::string_view method)
{
    const std::string item = fmt::format("{}.m_PersistentCalls.m_Calls.Array.data[{}].", field, place);
    return change(target, item + "m_Target", callee) + change(target, item + "m_MethodName", method) +
           change(target, item + "m_Mode", "1") + change(target, item + "m_CallState", "2");
}

std::string instance(FileId id, std::string_view prefab, std::string_view changes, FileId parent, std::string_view more)
{
    return fmt::format("--- !u!1001 &{}\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {}\n    {}\n"
                       "    m_Modifications:\n{}  m_SourcePrefab: {}\n",
                       id, local(parent == 0 ? 0 : parent + 1), more, changes, asset(prefab, 100100000));
}

std::string stripped(int classId, FileId id, FileId instance, FileId source)
{
    const std::map<int, std::string_view> names{
        {1, "GameObject"}, {4, "Transform"}, {95, "Animator"}, {114, "MonoBehaviour"}};
    return fmt::format("--- !u!{} &{} stripped\n{}:\n  m_CorrespondingSourceObject: {}\n  m_PrefabInstance: {}\n",
                       classId, id, names.at(classId), asset("any prefab", source), local(instance));
}

UnityProject::UnityProject()
{
    add("Signal.cs", R"(
        public class Signal : ScriptableObject {
            public string description;
            readonly List<Relay> relays = new List<Relay>();
            public void Raise() { foreach (var relay in relays) relay.Hear(); }
            public void Register(Relay relay) => relays.Add(relay);
        })");
    add("Relay.cs", R"(
        public class Relay : MonoBehaviour {
            public Signal signal;
            public UnityEvent answer;
            void OnEnable() { signal.Register(this); }
            public void Hear() { answer.Invoke(); }
        })");
    add("Lamp.cs", R"(
        public class Lamp : MonoBehaviour {
            public bool Lit { get; set; }
            public void Flash() {}
            public void Dim(float amount) {}
            public void Count(int times) {}
            public void Say(string words) {}
            public void Aim(GameObject at) {}
            void Flicker() {}
        })");
    addAsset("Ping", "Signal");
    addAsset("Pong", "Signal");
}

UnityProject& UnityProject::add(std::string_view path, std::string_view text)
{
    const std::string_view name = fileNameOf(path);
    const std::string file = pathIn("Assets", path);
    files[file] = fmt::format("{}{}", path.ends_with(".cs") ? "" : "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", text);
    files[file + ".meta"] = fmt::format("fileFormatVersion: 2\nguid: {}\n", guidOf(name.substr(0, name.rfind('.'))));
    return *this;
}

UnityProject& UnityProject::addAsset(std::string_view name, std::string_view script, std::string_view fields)
{
    return add(fmt::format("{}.asset", name), component(11400000, 0, script, fields));
}

} // namespace cuewire::test::unity
