#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Operands.h"
#include "cuewire/wiring/Raises.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::optional<OutputInfo> ownOutput(Compilation& compilation)
{
    const Wiring& wiring = compilation.wiring;
    if (!wiring.isMachine())
        return compilation.report(code::missingTarget, "No component is chosen whose output it fires. Choose one.");
    const Node node = wiring.find(compilation.read(Key::Fire).text());
    if (node.kind != Kind::Port)
        return compilation.report(code::missingMethod,
                                  "This machine no longer has the output that it fires. Choose another.");
    const Entry& port = wiring.entryOf(node);
    return OutputInfo{port.id, declaredTypeOf(port).value_or(Type::Any), {}, objectName(port)};
}

std::optional<OutputInfo> targetsOutput(Compilation& compilation, LinkRow& link)
{
    const auto aim = compileTarget(compilation, compilation.read(Key::Target), link.entry->text(Key::Component));
    if (!aim)
        return std::nullopt;
    link.aim = *aim;
    const std::string_view name = compilation.read(Key::Fire).text();
    const auto outputs = aim->type ? std::span(aim->type->outputs) : std::span<const OutputInfo>();
    if (const OutputInfo* output = findNamed(outputs, name))
        return *output;
    return compilation.report(code::missingMethod, fmt::format("{} has no output {}. Choose another.{}",
                                                               targetText(compilation.wiring, *link.entry),
                                                               inQuotes(name), didYouMean(name, namesOf(outputs))));
}

} // namespace

bool compileFire(Compilation& compilation, LinkRow& link)
{
    const auto output = link.entry->has(Key::Target) ? targetsOutput(compilation, link) : ownOutput(compilation);
    if (!output)
        return false;
    MethodInfo method{output->name, {}, output->help, Action::Fire};
    if (output->payload != Type::None)
        method.parameters.push_back({"payload", output->payload});
    link.action = Action::Fire;
    link.method = compilation.wiring.ownMethods.emplace_back(1, std::move(method)).data();
    return compileArguments(compilation, link, link.method->parameters, labelOf(*output));
}

} // namespace cuewire
