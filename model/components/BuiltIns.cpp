#include "cuewire/components/BuiltIns.h"

#include "cuewire/components/Button.h"
#include "cuewire/components/Counter.h"
#include "cuewire/components/KeyPublisher.h"
#include "cuewire/components/Label.h"
#include "cuewire/components/Lifecycle.h"
#include "cuewire/components/Logger.h"
#include "cuewire/components/Shape.h"
#include "cuewire/components/Transform.h"

namespace cuewire {
namespace {

template <class... Components>
Registry registryOf()
{
    Registry registry;
    (Components::describe(registry), ...);
    return registry;
}

} // namespace

Registry builtInComponents()
{
    using namespace components;
    return registryOf<Transform, Shape, Label, Button, KeyPublisher, Lifecycle, Counter, Logger>();
}

} // namespace cuewire
