#include "Commands.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Writer.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

std::string signatureOf(const MethodInfo& method)
{
    std::vector<std::string> parameters;
    parameters.reserve(method.parameters.size());
    for (const Parameter& parameter : method.parameters)
        parameters.push_back(fmt::format("{} {}", infoOf(parameter.type.type()).name, parameter.name));
    return fmt::format("{}({})", method.name, joined(parameters, ", "));
}

std::string propertyRow(const ComponentType& type, const PropertyInfo& property)
{
    const auto index = static_cast<int>(&property - type.properties.data());
    const auto setter = std::ranges::find(type.methods, index, &MethodInfo::sets);
    const auto& choices = property.options.choices;
    return fmt::format("| `{}` | property: {}, at first `{}`{} | {}{} |\n", property.name, infoOf(property.type).name,
                       writeData(toLiteral(property.initial)),
                       setter == type.methods.end() ? "" : "; set by `" + setter->name + "`", property.options.help,
                       choices.empty() ? "" : " One of " + joined(choices, ", ") + ".");
}

std::string sectionFor(const ComponentType& type)
{
    std::string text = fmt::format("\n## {}\n\n{}\n\n| Member | Is | Meaning |\n|---|---|---|\n", type.name, type.help);
    for (const PropertyInfo& property : type.properties)
        text += propertyRow(type, property);
    for (const MethodInfo& method : type.methods) {
        if (method.sets < 0 && method.action != Action::EnableComponent)
            text += fmt::format("| `{}` | method | {} |\n", signatureOf(method), method.help);
    }
    for (const OutputInfo& output : type.outputs) {
        text += fmt::format("| `{}` | output{} | {} |\n", output.name,
                            output.payload == Type::None ? "" : ": " + std::string(infoOf(output.payload).name),
                            output.help);
    }
    return text;
}

} // namespace

ExitStatus describeComponents(const Catalog& catalog)
{
    print("# Components\n\n`cuewire components` writes this page from the components' descriptions. Every component "
          "also has\n"
          "`setEnabled(bool enabled)`.\n");
    for (const ComponentType& type : catalog.types())
        print(sectionFor(type));
    return Success;
}

} // namespace cuewire::cli
