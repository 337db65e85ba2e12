#pragma once

#include "cuewire/runtime/Picture.h"

#include <span>
#include <typeindex>

namespace cuewire {

struct ComponentType;
class Host;
class Keeper;
class OutputPort;

using Invoker = void (*)(void* target, const Value* args);

/// Neighbouring listeners that do nothing but call the same method, run in one loop with the method inlined.
struct Batch {
    struct Member {
        std::uint64_t liveSince;
        void* target;
        const Value* args;
    };
    std::vector<Member> members;
    /// The delivery's start; see Step.
    const std::uint64_t* start = nullptr;
    /// Records the exception being handled.
    std::function<void(std::size_t member)> failed;
};

template <Invoker call>
void runBatch(void* target, const Value* /*args*/)
{
    const Batch& batch = *static_cast<const Batch*>(target);
    const std::uint64_t& start = *batch.start;
    const Batch::Member* const end = batch.members.data() + batch.members.size();
    for (const Batch::Member* member = batch.members.data(); member != end; ++member) {
        try {
            if (member->liveSince <= start)
                call(member->target, member->args);
        } catch (...) {
            batch.failed(static_cast<std::size_t>(member - batch.members.data()));
        }
    }
}

/// How a world drives the C++ class behind a ComponentType. Its lists run parallel to the type's.
struct Binding {
    struct Method {
        Invoker call = nullptr;
        /// Takes a Batch as its target.
        Invoker callBatch = nullptr;
    };
    struct Property {
        Value (*get)(const void*) = nullptr;
        Invoker set = nullptr;
    };
    using Hook = void (*)(void*);

    std::type_index cppType = typeid(void);
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// Null for a type with no state, such as the listener component.
    std::function<void(void*)> construct;
    Hook destruct = nullptr;
    /// For a type that is data: tells a component its type, when it is made and when that type has been edited.
    std::function<void(void*, const ComponentType&)> become;

    std::vector<Method> methods;
    std::vector<Property> properties;
    std::vector<OutputPort* (*)(void*)> outputs;
    std::vector<Host* (*)(void*)> hosts;

    Hook onCreate = nullptr;
    Hook onStart = nullptr;
    Hook onEnable = nullptr;
    Hook onDisable = nullptr;
    Hook onDestroy = nullptr;
    void (*onUpdate)(void*, double seconds) = nullptr;
    void (*onKey)(void*, const KeyInput&) = nullptr;
    void (*onPointer)(void*, const PointerInput&, bool isOver) = nullptr;
    void (*keep)(void*, Keeper&) = nullptr;
    void (*draw)(const void*, Figure&) = nullptr;
    Pose* (*pose)(void*) = nullptr;
};

} // namespace cuewire
