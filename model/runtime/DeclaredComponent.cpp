#include "cuewire/runtime/DeclaredComponent.h"

#include "cuewire/schema/Declarations.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace {

DeclaredComponent& declaredAt(void* data)
{
    return *static_cast<DeclaredComponent*>(data);
}

struct MemberThunks {
    Invoker call;
    Binding::Property property;
    OutputPort* (*output)(void*);
};

// A binding's functions take no context, which keeps a C++ method's call down to one jump. So each place in a list has
// functions of its own, which know their place.
template <std::size_t Place>
struct MemberAt {
    static void call(void* data, const Value* args) { declaredAt(data).call(Place, args); }
    static Value get(const void* data) { return static_cast<const DeclaredComponent*>(data)->values[Place]; }
    static void set(void* data, const Value* value) { declaredAt(data).values[Place] = *value; }
    static OutputPort* output(void* data) { return &declaredAt(data).outputs[Place]; }
};

constexpr auto memberThunks = []<std::size_t... Place>(std::index_sequence<Place...>) {
    return std::array<MemberThunks, sizeof...(Place)>{
        {{MemberAt<Place>::call, {MemberAt<Place>::get, MemberAt<Place>::set}, MemberAt<Place>::output}...}};
}(std::make_index_sequence<mostMembers>());

} // namespace

void DeclaredComponent::become(const ComponentType& type)
{
    std::vector<Value> kept;
    kept.reserve(type.properties.size());
    for (const PropertyInfo& property : type.properties) {
        const PropertyInfo* before = m_type ? findNamed(m_type->properties, property.name) : nullptr;
        const bool carriesOn = before && before->type == property.type;
        kept.push_back(carriesOn ? values[static_cast<std::size_t>(before - m_type->properties.data())]
                                 : property.initial);
    }
    values = std::move(kept);
    outputs.assign(type.outputs.size(), {});
    m_toldOf.clear();
    m_type = &type;
}

void DeclaredComponent::call(std::size_t method, const Value* args)
{
    if (behaviour && behaviour->call(method, args))
        return;
    const MethodInfo& info = m_type->methods[method];
    if (info.sets >= 0) {
        values[static_cast<std::size_t>(info.sets)] = args[0];
        return;
    }
    // A trace shows every call. Without one, a game that lacks the code would give no sign.
    m_toldOf.resize(m_type->methods.size());
    if (!host.isTracing() && !m_toldOf[method]) {
        m_toldOf[method] = true;
        host.log(fmt::format("{} is a stand-in, so {} did nothing.", m_type->name, info.name));
    }
}

std::shared_ptr<Binding> bindingForDeclared(const ComponentType& type)
{
    auto binding = std::make_shared<Binding>();
    binding->cppType = typeid(DeclaredComponent);
    binding->size = sizeof(DeclaredComponent);
    binding->alignment = alignof(DeclaredComponent);
    binding->construct = [](void* place) { new (place) DeclaredComponent(); };
    binding->destruct = [](void* data) { declaredAt(data).~DeclaredComponent(); };
    binding->become = [](void* data, const ComponentType& now) { declaredAt(data).become(now); };
    binding->hosts.push_back([](void* data) { return &declaredAt(data).host; });
    for (std::size_t place = 0; place < type.methods.size(); ++place)
        binding->methods.push_back({memberThunks.at(place).call});
    for (std::size_t place = 0; place < type.properties.size(); ++place)
        binding->properties.push_back(memberThunks.at(place).property);
    for (std::size_t place = 0; place < type.outputs.size(); ++place)
        binding->outputs.push_back(memberThunks.at(place).output);
    return binding;
}

} // namespace cuewire
