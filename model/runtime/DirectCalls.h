#pragma once

#include "cuewire/runtime/Instance.h"

// Most links only call a method of one component, with a constant or the payload. Whatever runs links makes these calls
// without evaluating anything.

namespace cuewire {

/// The property that the link sets, if that takes only some values.
inline const PropertyInfo* limitsToCheck(const LinkRow& link)
{
    if (!link.method || link.method->sets < 0)
        return nullptr;
    const PropertyInfo& property = link.aim.type->properties[static_cast<std::size_t>(link.method->sets)];
    const PropertyOptions& options = property.options;
    return !options.choices.empty() || std::isfinite(options.minimum) || std::isfinite(options.maximum) ? &property
                                                                                                        : nullptr;
}

inline const Binding::Method& boundMethod(const Binding& binding, const LinkRow& link)
{
    return binding.methods[static_cast<std::size_t>(link.method - link.aim.type->methods.data())];
}

/// For a sound link: what to call its method with, which is null if that takes nothing. Nothing unless it is direct.
inline std::optional<const Value*> directArgumentOf(const Wiring& wiring, const LinkRow& link, const Value* payload)
{
    if (link.action != Action::Call || link.aim.at != Aim::At::Component || link.condition != noRow ||
        link.args.count > 1)
        return std::nullopt;
    if (link.args.count == 0)
        return nullptr;
    const Operand& operand = wiring.operands[link.args.first];
    if (operand.source == Operand::Source::Constant)
        return &operand.constant;
    const bool isAsItComes =
        operand.source == Operand::Source::Payload && !operand.needsConforming && !limitsToCheck(link);
    return isAsItComes ? std::optional(payload) : std::nullopt;
}

inline bool canBeCalled(const ComponentState* component)
{
    return component && component->data && !component->object().destroyed;
}

} // namespace cuewire
