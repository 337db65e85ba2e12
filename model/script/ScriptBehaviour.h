#pragma once

#include "cuewire/script/Script.h"

namespace cuewire::script {

/// What makes a declared component run a script. Its `self` in Lua is made on first use, and outlasts reloads.
class ScriptBehaviour final : public DeclaredComponent::Behaviour {
public:
    explicit ScriptBehaviour(DeclaredComponent& component) : m_component(component) {}
    ScriptBehaviour(const ScriptBehaviour&) = delete;
    ScriptBehaviour& operator=(const ScriptBehaviour&) = delete;
    ~ScriptBehaviour() override;

    bool call(std::size_t method, const Value* args) override;
    /// Does nothing once the script has been stopped, which was told then.
    void callHook(const char* name, std::span<const Value> args = {});

    std::shared_ptr<const ScriptCode> code;

private:
    Script& script();
    void callFunction(Script& loaded, const char* name, std::span<const Value> args);
    void pushSelf(lua_State* lua);

    DeclaredComponent& m_component;
    std::shared_ptr<Script> m_script;
    /// The inside of `self`, which a script may keep after the component has gone.
    DeclaredComponent** m_self = nullptr;
    int m_selfReference = 0;
};

} // namespace cuewire::script
