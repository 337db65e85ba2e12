#include "cuewire/runtime/ComponentBuilder.h"

#include <stdexcept>

namespace cuewire {

TypeAssembler::TypeAssembler(Catalog& catalog, ComponentType& type, Binding& binding)
    : m_catalog(catalog), m_type(type), m_binding(binding)
{
    binding.methods.resize(type.methods.size());
}

void TypeAssembler::addMethod(MethodInfo method, Binding::Method calls)
{
    const auto same = std::ranges::find(m_type.methods, method.name, &MethodInfo::name);
    m_lastMethod = static_cast<std::size_t>(same - m_type.methods.begin());
    if (same == m_type.methods.end()) {
        m_type.methods.push_back(std::move(method));
        m_binding.methods.push_back(calls);
        return;
    }
    if (same->sets < 0 || !takesJust(method, same->parameters[0].type.type()))
        throw std::invalid_argument(m_type.name + " already has a method named " + method.name + ".");
    method.sets = same->sets;
    m_binding.methods[*m_lastMethod] = calls;
    *same = std::move(method);
}

void TypeAssembler::addProperty(PropertyInfo property, Binding::Property access, Binding::Method setter)
{
    if (findNamed(m_type.properties, property.name))
        throw std::invalid_argument(m_type.name + " already has a property named " + property.name + ".");
    m_lastMethod.reset();
    if (setter.call)
        addMethod(setterOf(property, m_type.properties.size()), setter);
    m_type.properties.push_back(std::move(property));
    m_binding.properties.push_back(access);
}

void TypeAssembler::addOutput(OutputInfo output, OutputPort* (*port)(void*))
{
    if (findNamed(m_type.outputs, output.name))
        throw std::invalid_argument(m_type.name + " already has an output named " + output.name + ".");
    m_type.outputs.push_back(std::move(output));
    m_binding.outputs.push_back(port);
    m_lastMethod.reset();
}

void TypeAssembler::addFormerName(std::string name)
{
    if (m_lastMethod)
        m_type.methods[*m_lastMethod].formerly.push_back(std::move(name));
    else if (m_type.properties.empty() && m_type.outputs.empty())
        m_catalog.addFormerName(m_type, std::move(name));
    else
        throw std::invalid_argument("In " + m_type.name + ", the former name " + name + " follows no method.");
}

} // namespace cuewire
