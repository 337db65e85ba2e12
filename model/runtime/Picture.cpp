#include "cuewire/runtime/Picture.h"

#include <algorithm>

namespace cuewire {

bool Mark::contains(Vector2 local) const
{
    // From -1 to 1 inside the mark's box.
    const double x = (local.x - center.x) / (size.x / 2);
    const double y = (local.y - center.y) / (size.y / 2);
    switch (form) {
    case Form::Ellipse: return x * x + y * y <= 1;
    case Form::Triangle: return y <= 1 && std::abs(x) <= (y + 1) / 2;
    default: return std::abs(x) <= 1 && std::abs(y) <= 1;
    }
}

bool Figure::contains(Vector2 onStage) const
{
    const Vector2 local = pose.toLocal(onStage);
    return pose.scale != 0 && std::ranges::any_of(marks, [&](const Mark& mark) { return mark.contains(local); });
}

} // namespace cuewire
