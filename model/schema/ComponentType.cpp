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

} // namespace cuewire
