#include "cuewire/wiring/FormerNames.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

namespace cuewire {

void checkTypeName(Compilation& compilation, std::string_view written, const ComponentType& type)
{
    if (written != type.name) {
        compilation.report(code::formerName, fmt::format("The component type {} is now {}. Use the new name.",
                                                         inQuotes(written), inQuotes(type.name)));
    }
}

const MethodInfo* findCalledMethod(Compilation& compilation, const Aim& aim, std::span<const MethodInfo> methods)
{
    const std::string_view name = compilation.read(Key::Method).text();
    const MethodInfo* method = findMethod(methods, name);
    if (method && method->name != name) {
        compilation.report(code::formerName, fmt::format("The method {} is now {}. Use the new name.", inQuotes(name),
                                                         inQuotes(method->name)));
    }
    if (method || name.empty() || !aim.type || !aim.type->partial)
        return method;

    compilation.report(code::unknownMethod,
                       fmt::format("{} is only partly known, so the call to {} cannot be checked.{}",
                                   spacedWords(aim.type->name), inQuotes(name), didYouMean(name, namesOf(methods))));
    const std::vector<Parameter> anything(compilation.entry().data(Key::Args).items().size(), {"value", Type::Any});
    const MethodInfo unlisted{std::string(name), anything, {}, Action::CallUnlisted};
    return compilation.wiring.ownMethods.emplace_back(1, unlisted).data();
}

} // namespace cuewire
