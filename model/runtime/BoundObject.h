#pragma once

#include <memory>
#include <typeindex>

namespace cuewire {

struct Engine;

/// Keeps one of the game's own objects bound to a component. It must go before that object does, and may outlive the
/// world.
class [[nodiscard]] BoundObject {
public:
    /// One object can be bound once as each of its classes.
    using Key = std::pair<void*, std::type_index>;

    BoundObject() = default;
    BoundObject(std::weak_ptr<Engine> engine, Key key) : m_engine(std::move(engine)), m_key(std::move(key)) {}
    BoundObject(BoundObject&&) noexcept = default;
    BoundObject& operator=(BoundObject&& other) noexcept;
    ~BoundObject() { unbind(); }

    /// Runs no hook. The object's outputs then do nothing, and a call to the component is an error.
    void unbind();

private:
    std::weak_ptr<Engine> m_engine;
    Key m_key{nullptr, typeid(void)};
};

} // namespace cuewire
