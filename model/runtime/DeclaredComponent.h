#pragma once

#include "cuewire/runtime/Binding.h"
#include "cuewire/runtime/Host.h"
#include "cuewire/schema/ComponentType.h"

namespace cuewire {

/// A component whose type is data, not a C++ class. By itself it is a stand-in: it keeps its properties, and its
/// methods do nothing. A script gives it a behaviour.
class DeclaredComponent {
public:
    class Behaviour {
    public:
        virtual ~Behaviour() = default;
        /// False if it has no code for the method.
        virtual bool call(std::size_t method, const Value* args) = 0;
    };
    struct Port : OutputPort {
        using OutputPort::fire;
    };

    const ComponentType& type() const { return *m_type; }
    /// Keeps the values of the properties that the new type has too.
    void become(const ComponentType& type);
    void call(std::size_t method, const Value* args);

    Host host;
    /// These run parallel to the type's lists.
    std::vector<Value> values;
    std::vector<Port> outputs;
    std::unique_ptr<Behaviour> behaviour;

private:
    const ComponentType* m_type = nullptr;
    std::vector<bool> m_toldOf;
};

/// For a type with at most mostMembers in each list.
std::shared_ptr<Binding> bindingForDeclared(const ComponentType& type);

} // namespace cuewire
