#include "cuewire/script/Lua.h"

#include "cuewire/components/BuiltIns.h"
#include "cuewire/core/Text.h"
#include "cuewire/runtime/PlacedFailure.h"
#include "cuewire/script/ScriptBehaviour.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace script {
namespace {

ScriptBehaviour& behaviourOf(void* data)
{
    return static_cast<ScriptBehaviour&>(*static_cast<DeclaredComponent*>(data)->behaviour);
}

constexpr std::array<std::pair<const char*, Binding::Hook Binding::*>, 5> plainHooks{{
    {"onCreate", &Binding::onCreate},
    {"onStart", &Binding::onStart},
    {"onEnable", &Binding::onEnable},
    {"onDisable", &Binding::onDisable},
    {"onDestroy", &Binding::onDestroy},
}};

template <std::size_t... Place>
void bindHooks(Binding& binding, const FunctionLines& lines, std::index_sequence<Place...> /*places*/)
{
    const auto bind = [&](const auto& hook, Binding::Hook call) {
        binding.*hook.second = lines.at(hook.first) > 0 ? call : nullptr;
    };
    (bind(plainHooks[Place], [](void* data) { behaviourOf(data).callHook(plainHooks[Place].first); }), ...);
    if (lines.at("onUpdate") > 0)
        binding.onUpdate = [](void* data, double seconds) {
            behaviourOf(data).callHook("onUpdate", std::array{Value(seconds)});
        };
    if (lines.at("onKey") > 0) {
        binding.onKey = [](void* data, const KeyInput& input) {
            behaviourOf(data).callHook("onKey", std::array{Value(input.key), Value(input.pressed)});
        };
    }
}

std::vector<std::string> functionsWantedBy(const ComponentType& type)
{
    std::vector<std::string> names{"onUpdate", "onKey"};
    names.reserve(names.size() + plainHooks.size() + type.methods.size());
    for (const auto& hook : plainHooks)
        names.emplace_back(hook.first);
    for (const MethodInfo& method : type.methods) {
        if (method.action == Action::Call)
            names.push_back(method.name);
    }
    return names;
}

void bindScript(ComponentType& type, Script& script, const std::shared_ptr<ScriptCode>& code, const Asset& file,
                const Declaring& declaring, std::vector<Problem>& problems)
{
    const FunctionLines lines = script.linesOfFunctions(functionsWantedBy(type));
    for (const MethodInfo& method : type.methods) {
        const bool isCalled = method.action == Action::Call;
        code->methodLines.push_back(isCalled ? lines.at(method.name) : 0);
        if (!isCalled || method.sets >= 0 || code->methodLines.back() > 0)
            continue;
        std::uint32_t line = type.line;
        for (const auto& [list, members] : declaring.members) {
            const auto found = std::ranges::find(members, method.name, [&, list = list](const Data& member) {
                return member[list == Key::DeclaredMethods ? "name" : "method"].text();
            });
            if (found != members.end())
                line = declaring.lines.at(list)[static_cast<std::size_t>(found - members.begin())];
        }
        problems.push_back({code::script,
                            fmt::format("The method {} has no function. Write: function {}:{}() … end",
                                        inQuotes(method.name), type.name, method.name),
                            file.path, line, file.address()});
    }
    const auto binding = bindingForDeclared(type);
    binding->become = [code](void* data, const ComponentType& now) {
        auto& component = *static_cast<DeclaredComponent*>(data);
        component.become(now);
        if (!component.behaviour)
            component.behaviour = std::make_unique<ScriptBehaviour>(component);
        behaviourOf(data).code = code;
    };
    bindHooks(*binding, lines, std::make_index_sequence<plainHooks.size()>());
    type.binding = binding;
}

Declared readScript(const Asset& file)
{
    Declared declared;
    Declaring declaring;
    const auto code = std::make_shared<ScriptCode>(ScriptCode{file.path, std::string(file.root.text(Key::Source))});
    try {
        Script script(std::make_shared<Calls>());
        script.load(code, declaring);
        for (const auto& [list, members] : declaring.members)
            declaring.entry.set(list, Data::list(members));
        readDeclaration(file, declaring.entry, declared,
                        [&](Key list, std::size_t index) { return declaring.lines.at(list)[index]; });
        for (ComponentType& type : declared.types) {
            type.origin = Origin::Script;
            bindScript(type, script, code, file, declaring, declared.problems);
        }
    } catch (const PlacedFailure& failure) {
        declared.problems.push_back({code::script, failure.what(), file.path, failure.line, file.address()});
        // A stand-in keeps one slip from showing as an error at every link to the component.
        const std::string_view name = declaring.entry.has(Key::Name) ? declaring.entry.text(Key::Name) : file.name();
        ComponentType standIn = blankType(std::string(name), std::string(declaring.entry.text(Key::Category)), {});
        standIn.partial = true;
        standIn.origin = Origin::Declared;
        standIn.file = file.path;
        declared.types = {std::move(standIn)};
    }
    return declared;
}

} // namespace
} // namespace script

void addLua(Registry& registry)
{
    registry.setScriptReader(script::readScript);
}

Registry builtInComponentsWithLua()
{
    Registry registry = builtInComponents();
    addLua(registry);
    return registry;
}

} // namespace cuewire
