#include "cuewire/runtime/ComponentBuilder.h"

#include "cuewire/core/Text.h"

namespace cuewire {

TypeAssembler::TypeAssembler(ComponentType& type, Binding& binding) : m_type(type), m_binding(binding)
{
    binding.methods.resize(type.methods.size());
}

void TypeAssembler::addMethod(MethodInfo method, Binding::Method calls)
{
    const auto same = std::ranges::find(m_type.methods, method.name, &MethodInfo::name);
    if (same == m_type.methods.end()) {
        m_type.methods.push_back(std::move(method));
        m_binding.methods.push_back(calls);
        return;
    }
    const bool replacesSetter = same->sets >= 0 && method.parameters.size() == 1 &&
                                method.parameters[0].type.type() == same->parameters[0].type.type();
    if (!replacesSetter)
        throw std::invalid_argument(m_type.name + " already has a method named " + method.name + ".");
    method.sets = same->sets;
    m_binding.methods[static_cast<std::size_t>(same - m_type.methods.begin())] = calls;
    *same = std::move(method);
}

void TypeAssembler::addProperty(PropertyInfo property, Binding::Property access, Binding::Method setter)
{
    if (findNamed(m_type.properties, property.name))
        throw std::invalid_argument(m_type.name + " already has a property named " + property.name + ".");
    if (setter.call) {
        const std::string& given = property.options.setter;
        addMethod({given.empty() ? "set" + capitalized(property.name) : given,
                   {{property.name, property.type}},
                   "Changes " + spacedWords(property.name) + ".",
                   Action::Call,
                   static_cast<int>(m_type.properties.size())},
                  setter);
    }
    m_type.properties.push_back(std::move(property));
    m_binding.properties.push_back(access);
}

void TypeAssembler::addOutput(OutputInfo output, OutputPort* (*port)(void*))
{
    if (findNamed(m_type.outputs, output.name))
        throw std::invalid_argument(m_type.name + " already has an output named " + output.name + ".");
    m_type.outputs.push_back(std::move(output));
    m_binding.outputs.push_back(port);
}

} // namespace cuewire
