#include "cuewire/schema/ComponentType.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

namespace cuewire {

std::optional<std::string> whyNotAllowed(const PropertyInfo& property, const Value& value)
{
    const PropertyOptions& options = property.options;
    std::string rule;
    if (const auto* text = value.as<std::string>();
        text && !options.choices.empty() && std::ranges::count(options.choices, *text) == 0)
        rule = "one of " + joined(options.choices, ", ");
    else if (compare(value, options.minimum) == std::partial_ordering::less)
        rule = fmt::format("at least {}", options.minimum);
    else if (compare(value, options.maximum) == std::partial_ordering::greater)
        rule = fmt::format("at most {}", options.maximum);
    else
        return std::nullopt;
    return fmt::format("{} must be {}, but is {}.", spacedWords(property.name), rule, toQuotedText(value));
}

const MethodInfo* findMethod(std::span<const MethodInfo> methods, std::string_view name)
{
    if (const MethodInfo* method = findNamed(methods, name))
        return method;
    const auto found = std::ranges::find_if(
        methods, [&](const MethodInfo& method) { return std::ranges::count(method.formerly, name) > 0; });
    return found == methods.end() ? nullptr : &*found;
}

MethodInfo setterOf(const PropertyInfo& property, std::size_t index)
{
    const std::string& given = property.options.setter;
    return {given.empty() ? "set" + capitalized(property.name) : given,
            {{property.name, property.type}},
            "Changes " + spacedWords(property.name) + ".",
            Action::Call,
            static_cast<int>(index)};
}

bool takesJust(const MethodInfo& method, Type type)
{
    return method.parameters.size() == 1 && method.parameters[0].type.type() == type;
}

ComponentType blankType(std::string name, std::string category, std::string help)
{
    ComponentType type{std::move(name), std::move(category), std::move(help)};
    type.methods.push_back(
        {"setEnabled", {{"enabled", Type::Bool}}, "Switches the component on or off.", Action::EnableComponent});
    return type;
}

} // namespace cuewire
