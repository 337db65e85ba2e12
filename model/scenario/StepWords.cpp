#include "cuewire/scenario/StepWords.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// "is invoked at least 2 times", "is never raised".
std::string timesWords(const ScenarioStep& step, std::string_view verb)
{
    const auto* times = step["times"].as<std::int64_t>();
    if (!times)
        return fmt::format("is {}", verb);
    if (*times == 0 && step.test == Condition::Test::Equal)
        return fmt::format("is never {}", verb);
    return fmt::format("is {} {}{}", verb, testWords(step.test),
                       *times == 1 ? "once" : fmt::format("{} times", *times));
}

std::string briefText(const PlacedEntry& link)
{
    return link.node.kind == Kind::Link ? actionText(*link.wiring, link.entry()) : placeText(link);
}

std::string propertyName(const ScenarioStep& step)
{
    const PlacedEntry& component = step.places[0];
    const ComponentType* type = component ? component.wiring->components[component.node.row].type : nullptr;
    const PropertyInfo* property = type ? findNamed(type->properties, step["name"].text()) : nullptr;
    return property ? labelOf(*property) : spacedWords(step["name"].text());
}

std::string invokedText(const Scenario& scenario, const ScenarioStep& step, bool briefly)
{
    const PlacedEntry& link = step.places[0];
    std::vector<std::string> values;
    for (const Data& arguments : step["with"].items())
        values.push_back(argumentsText(scenario, arguments));
    return fmt::format("{} {}{}{}", briefly ? briefText(link) : placeText(link),
                       timesWords(step, link.isTransition() ? "taken" : "invoked"), values.empty() ? "" : " with ",
                       joined(values, ", "));
}

std::string orderText(const ScenarioStep& step)
{
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> links;
    for (const PlacedEntry& link : step.places | std::views::take(mostNamed))
        links.push_back(briefText(link));
    if (step.places.size() > mostNamed)
        links.push_back(fmt::format("{} more", step.places.size() - mostNamed));
    return "In order: " + joined(links, ", then ");
}

std::string framesText(const Data& frames)
{
    return "Run " + counted(static_cast<std::size_t>(std::clamp(frames.number().value_or(0), 0.0, 1e15)), "frame");
}

} // namespace

std::string placeText(const PlacedEntry& place)
{
    if (!place)
        return "Something missing";
    if (place.node.kind != Kind::Link)
        return nodeText(*place.wiring, place.node);
    return placeText(*place.wiring, place.node) + " → " + actionText(*place.wiring, place.entry());
}

std::string literalText(const Scenario& scenario, const Data& literal)
{
    std::vector<std::string> names;
    const auto value = toValue(literal, Type::Any, [&](std::string_view id) {
        const Node node = scenario.scene ? scenario.scene->find(id) : Node();
        names.push_back(node ? nodeText(*scenario.scene, node) : std::string(id));
        return ObjectRef{1, nextRow(names) - 1};
    });
    if (!value)
        return literal.isNull() ? "anything" : "?";
    return toQuotedText(*value, [&](ObjectRef object) { return object ? names[object.index] : "no object"; });
}

std::string argumentsText(const Scenario& scenario, const Data& arguments)
{
    std::vector<std::string> texts;
    for (const Data& argument : arguments.items())
        texts.push_back(literalText(scenario, argument));
    return '(' + joined(texts, ", ") + ')';
}

std::string howOften(std::uint64_t times)
{
    if (times < 2)
        return times == 0 ? "never" : "once";
    return counted(times, "time");
}

std::string_view testWords(Condition::Test test)
{
    static constexpr std::array<std::string_view, 6> words{"",         "not ",       "less than ",
                                                           "at most ", "more than ", "at least "};
    return words.at(static_cast<std::size_t>(test));
}

std::string subjectText(const ScenarioStep& step)
{
    if (step.is(StepKind::Press) || step.is(StepKind::Release))
        return std::string(step[step.form->word].text());
    if (step.asset)
        return std::string(step.asset->name());
    const std::string place = placeText(step.places.empty() ? PlacedEntry() : step.places[0]);
    if (step.is(StepKind::State))
        return place + " · " + placeText(step.places.size() > 1 ? step.places[1] : PlacedEntry());
    if (step.is(StepKind::Fire))
        return place + " · " + spacedWords(step["fire"].text());
    return step.is(StepKind::Property) ? place + " · " + propertyName(step) : place;
}

std::string stepText(const Scenario& scenario, const ScenarioStep& step, bool briefly)
{
    if (!step.form)
        return "Not a step";
    const std::string subject = subjectText(step);
    const std::string value = literalText(scenario, step["value"]);
    switch (step.form->kind) {
    case StepKind::Raise:
        return fmt::format("Raise {}{}{}{}", subject, step["value"].isNull() ? "" : " (" + value + ')',
                           step["to"].isNull() ? "" : " to ", step["to"].text());
    case StepKind::Set: return fmt::format("Set {} to {}", subject, value);
    case StepKind::Press:
    case StepKind::Release: return fmt::format("{} {}", capitalized(step.form->word), subject);
    case StepKind::Pointer:
        return fmt::format("{} the pointer {} {}", capitalized(step["pointer"].text()),
                           step["pointer"].text() == "move" ? "to" : "at", literalText(scenario, step["position"]));
    case StepKind::Fire: return fmt::format("Fire {}{}", subject, step["value"].isNull() ? "" : " (" + value + ')');
    case StepKind::Frames: return framesText(step["step"]);
    case StepKind::Invoked: return invokedText(scenario, step, briefly);
    case StepKind::Order: return orderText(step);
    case StepKind::Raised: return fmt::format("{} {}", subject, timesWords(step, "raised"));
    case StepKind::Variable:
    case StepKind::Property: return fmt::format("{} is {}{}", subject, testWords(step.test), value);
    case StepKind::Active:
    case StepKind::State: break;
    }
    return fmt::format("{} is {}active", subject, step["value"] == Data(false) ? "not " : "");
}

} // namespace cuewire
