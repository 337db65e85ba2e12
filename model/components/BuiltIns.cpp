#include "cuewire/components/BuiltIns.h"

#include "cuewire/components/Aimer.h"
#include "cuewire/components/Body.h"
#include "cuewire/components/Button.h"
#include "cuewire/components/Clock.h"
#include "cuewire/components/Counter.h"
#include "cuewire/components/Decimal.h"
#include "cuewire/components/Flag.h"
#include "cuewire/components/Follower.h"
#include "cuewire/components/KeyPublisher.h"
#include "cuewire/components/KeyboardMover.h"
#include "cuewire/components/Label.h"
#include "cuewire/components/Lifecycle.h"
#include "cuewire/components/Logger.h"
#include "cuewire/components/Pointer.h"
#include "cuewire/components/PointerMover.h"
#include "cuewire/components/ProgressBar.h"
#include "cuewire/components/SceneLoader.h"
#include "cuewire/components/SetMember.h"
#include "cuewire/components/Shape.h"
#include "cuewire/components/Sound.h"
#include "cuewire/components/Spawner.h"
#include "cuewire/components/Sprite.h"
#include "cuewire/components/Tag.h"
#include "cuewire/components/TextValue.h"
#include "cuewire/components/Timeline.h"
#include "cuewire/components/TimelineMarker.h"
#include "cuewire/components/Timer.h"
#include "cuewire/components/Transform.h"
#include "cuewire/components/TriggerZone.h"
#include "cuewire/components/Tween.h"

namespace cuewire {
namespace {

template <class... Components>
Registry registryOf()
{
    Registry registry;
    (Components::describe(registry), ...);
    registry.markBuiltIn();
    return registry;
}

} // namespace

Registry builtInComponents()
{
    using namespace components;
    return registryOf<Transform, Shape, Sprite, Label, ProgressBar, Sound, Button, KeyPublisher, Pointer, KeyboardMover,
                      PointerMover, Follower, Aimer, Body, TriggerZone, Tag, Timer, Tween, Timeline, TimelineMarker,
                      Clock, Spawner, SceneLoader, SetMember, Counter, Decimal, Flag, TextValue, Lifecycle, Logger>();
}

} // namespace cuewire
