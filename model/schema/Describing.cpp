#include "cuewire/core/Text.h"
#include "cuewire/schema/Declarations.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

#include <cmath>

// The way back from a type to its declaration, and the comparison of two types.

namespace cuewire {
namespace {

Data unlessEmpty(std::string_view text)
{
    return text.empty() ? Data() : Data(text);
}

Data unlessEmpty(std::span<const std::string> texts)
{
    return texts.empty() ? Data() : Data::list({texts.begin(), texts.end()});
}

Data memberNamed(const std::string& name, std::string_view help)
{
    return Data::map({{"name", name}}).with("note", unlessEmpty(help));
}

Data describeEventField(const PropertyInfo& field)
{
    const bool hears = !field.heardBy.empty();
    const bool needsPayload = !field.fitsAnyEvent && (!hears || field.payload != Type::None);
    return memberNamed(field.name, field.options.help)
        .with("type", eventFieldType)
        .with("role", field.onlyNamesEvent ? Data() : Data(hears ? "hears" : "raises"))
        .with("method", unlessEmpty(field.heardBy))
        .with("payload", needsPayload ? Data(infoOf(field.payload).name) : Data());
}

Data describeProperty(const PropertyInfo& property)
{
    const PropertyOptions& options = property.options;
    if (options.refers == Refers::Event)
        return describeEventField(property);
    Data member = memberNamed(property.name, options.help)
                      .with("type", infoOf(property.type).name)
                      .with("choices", unlessEmpty(options.choices))
                      .with("minimum", std::isfinite(options.minimum) ? Data(options.minimum) : Data())
                      .with("maximum", std::isfinite(options.maximum) ? Data(options.maximum) : Data())
                      .with("setter", unlessEmpty(options.setter));
    if (property.initial != Value::zero(property.type))
        member = member.with("initial", toLiteral(property.initial));
    for (const auto& [name, refers] : referenceNames()) {
        if (refers == options.refers)
            member = member.with("refers", name);
    }
    return member;
}

Data describeMethod(const MethodInfo& method)
{
    Data::List parameters;
    for (const Parameter& parameter : method.parameters)
        parameters.push_back(Data::map({{"name", parameter.name}, {"type", infoOf(parameter.type.type()).name}}));
    return memberNamed(method.name, method.help)
        .with("parameters", parameters.empty() ? Data() : Data::list(parameters))
        .with("formerly", unlessEmpty(method.formerly));
}

/// Whether reading the properties gives it anyway.
bool goesWithoutSaying(const ComponentType& type, const MethodInfo& method)
{
    if (method.sets < 0)
        return method.action != Action::Call;
    const auto property = static_cast<std::size_t>(method.sets);
    return describeMethod(method) == describeMethod(setterOf(type.properties[property], property));
}

std::string shapeOf(const PropertyInfo& property)
{
    if (property.options.refers != Refers::Event)
        return fmt::format("is {}", infoOf(property.type).phrase);
    return fmt::format("{} an event with {}", property.heardBy.empty() ? "raises" : "hears",
                       infoOf(property.payload).phrase);
}

std::string shapeOf(const MethodInfo& method)
{
    std::vector<std::string> phrases;
    phrases.reserve(method.parameters.size());
    for (const Parameter& parameter : method.parameters)
        phrases.push_back(parameter.type.phrase());
    return "takes " + (phrases.empty() ? "nothing" : joined(phrases, ", "));
}

std::string shapeOf(const OutputInfo& output)
{
    return fmt::format("gives {}", infoOf(output.payload).phrase);
}

template <class Member>
void compareMember(std::string_view noun, const Member& declared, const Member* inUse, std::vector<std::string>& found)
{
    if (!inUse)
        found.push_back(fmt::format("It has no {} {} yet.", noun, inQuotes(declared.name)));
    else if (shapeOf(declared) != shapeOf(*inUse))
        found.push_back(fmt::format("Its {} {} {}, but the declared one {}.", noun, inQuotes(declared.name),
                                    shapeOf(*inUse), shapeOf(declared)));
}

} // namespace

Entry declarationOf(const ComponentType& type)
{
    Data::List properties;
    Data::List methods;
    Data::List outputs;
    for (const PropertyInfo& property : type.properties)
        properties.push_back(describeProperty(property));
    for (const MethodInfo& method : type.methods) {
        if (!goesWithoutSaying(type, method))
            methods.push_back(describeMethod(method));
    }
    for (const OutputInfo& output : type.outputs) {
        outputs.push_back(memberNamed(output.name, output.help)
                              .with("payload", output.payload == Type::None ? Data() : infoOf(output.payload).name));
    }
    return Entry::makeIn(Key::Types, {},
                         {{Key::Name, type.name},
                          {Key::Category, type.category},
                          {Key::Note, type.help},
                          {Key::Formerly, unlessEmpty(type.formerly)},
                          {Key::Partial, type.partial},
                          {Key::DeclaredProperties, Data::list(std::move(properties))},
                          {Key::DeclaredMethods, Data::list(std::move(methods))},
                          {Key::DeclaredOutputs, Data::list(std::move(outputs))}});
}

std::vector<std::string> differences(const ComponentType& declared, const ComponentType& inUse)
{
    std::vector<std::string> found;
    for (const PropertyInfo& property : declared.properties) {
        const PropertyInfo* theirs = findNamed(inUse.properties, property.name);
        const bool leavesItOpen = theirs && theirs->options.refers == Refers::Event && property.fitsAnyEvent &&
                                  (property.onlyNamesEvent || property.heardBy.empty() == theirs->heardBy.empty());
        if (!leavesItOpen)
            compareMember("property", property, theirs, found);
    }
    for (const MethodInfo& method : declared.methods) {
        // An event field's own method is the code's to name.
        const bool isImplied = goesWithoutSaying(declared, method) ||
                               std::ranges::count(declared.properties, method.name, &PropertyInfo::heardBy) > 0;
        if (!isImplied)
            compareMember("method", method, findMethod(inUse.methods, method.name), found);
    }
    for (const OutputInfo& output : declared.outputs)
        compareMember("output", output, findNamed(inUse.outputs, output.name), found);
    return found;
}

} // namespace cuewire
