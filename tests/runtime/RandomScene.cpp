#include "RandomScene.h"

#include "support/SceneText.h"

namespace cuewire::test::naive {
namespace {

using Does = Response::Does;

class SceneMaker {
public:
    explicit SceneMaker(Dice& dice) : m_dice(dice), m_objects(1 + dice.below(8)), m_listeners(1 + dice.below(32)) {}

    Scene make()
    {
        Scene scene;
        for (int i = 0; i < m_objects; ++i)
            scene.objects.push_back({i > 0 && m_dice.oneIn(2) ? m_dice.below(i) : none, !m_dice.oneIn(8),
                                     m_dice.oneIn(5) ? m_dice.below(m_objects) : none});
        // Runs of plain listeners are what the runtime batches.
        const bool mostlyPlain = m_dice.oneIn(2);
        for (int i = 0; i < m_listeners; ++i)
            scene.listeners.push_back(m_dice.oneIn(4) == mostlyPlain ? anyHearer() : plainHearer());
        return scene;
    }

private:
    Hearer plainHearer()
    {
        Hearer hearer{.object = m_dice.below(m_objects), .event = m_dice.below(2)};
        hearer.responses.push_back({.id = nextId(),
                                    .target = hearer.object,
                                    .number = {static_cast<Number::From>(m_dice.below(2)), m_dice.below(6)}});
        return hearer;
    }

    Hearer anyHearer()
    {
        Hearer hearer{m_dice.below(m_objects),
                      m_dice.below(eventCount + 1),
                      m_dice.oneIn(3) ? m_dice.below(3) - 1 : 0,
                      m_dice.oneIn(6) ? m_dice.below(m_objects) : none,
                      !m_dice.oneIn(8),
                      m_dice.oneIn(3),
                      m_dice.oneIn(4),
                      anyCondition()};
        for (int count = 1 + m_dice.below(3); count > 0; --count)
            hearer.responses.push_back(anyResponse());
        if (m_dice.oneIn(2))
            hearer.otherwise.push_back(anyResponse());
        return hearer;
    }

    Response anyResponse()
    {
        static constexpr std::array likely{
            Does::Note,        Does::Note,           Does::Note,           Does::SetActive,    Does::SetActive,
            Does::Destroy,     Does::EnableListener, Does::EnableListener, Does::EnableWiring, Does::Rearm,
            Does::SetVariable, Does::SetVariable,    Does::Raise,          Does::Raise,        Does::Raise,
            Does::Raise,       Does::Raise,          Does::Cancel};
        const Does does = m_dice.pick(likely);
        return {nextId(),
                does,
                m_dice.below(does == Does::EnableListener ? m_listeners : m_objects),
                anyNumber(),
                m_dice.oneIn(2),
                !m_dice.oneIn(12),
                anyCondition(),
                m_dice.below(eventCount),
                m_dice.oneIn(2) ? 1 + m_dice.below(3) : 0,
                static_cast<Response::To>(m_dice.below(4))};
    }

    Number anyNumber()
    {
        const auto from = static_cast<Number::From>(m_dice.below(4));
        return {from, m_dice.below(from == Number::From::LastNote ? m_objects : 6)};
    }

    AnyLess anyCondition()
    {
        AnyLess condition;
        while (m_dice.oneIn(3))
            condition.emplace_back(anyNumber(), m_dice.below(6));
        return condition;
    }

    std::string nextId() { return fmt::format("r{}", m_responses++); }

    Dice& m_dice;
    int m_objects;
    int m_listeners;
    int m_responses = 0;
};

std::string textOf(const Number& number)
{
    switch (number.from) {
    case Number::From::Constant: return std::to_string(number.value);
    case Number::From::Payload: return std::string(payload);
    case Number::From::Variable: return fmt::format("{{'from': 'variable', 'asset': 'e{}'}}", variable);
    default: return fmt::format("{{'from': 'property', 'target': 'n{}', 'name': 'last'}}", number.value);
    }
}

std::string textOf(const AnyLess& condition)
{
    std::string parts;
    for (const auto& [number, bound] : condition)
        parts += fmt::format("{{'left': {}, 'op': '<', 'right': {}}}, ", textOf(number), bound);
    return "'if': [" + (condition.size() > 1 ? "{'any': [" + parts + "]}" : parts) + "]";
}

std::string raiseText(const Response& raise)
{
    const std::array<std::string, 4> delays{"null", "'nextFrame'", "0.03", "0.05"};
    const std::array<std::string, 4> addresses{"null", "{'object': 'self'}",
                                               fmt::format("{{'object': 'o{}'}}", raise.target),
                                               fmt::format("{{'children': 'o{}'}}", raise.target)};
    return fmt::format("'raise': 'e{}', 'args': [{}], 'delay': {}, 'to': {}", raise.event, textOf(raise.number),
                       delays.at(raise.delaySteps), addresses.at(static_cast<std::size_t>(raise.to)));
}

std::string actionOf(const Response& link)
{
    const auto call = [&](char kind, std::string_view method, std::string_view args) {
        return fmt::format("'target': '{}{}', 'method': '{}', 'args': [{}]", kind, link.target, method, args);
    };
    const std::string_view on = link.on ? "true" : "false";
    switch (link.does) {
    case Does::Note: return call('n', "note", textOf(link.number));
    case Does::SetActive: return call('o', "setActive", on);
    case Does::Destroy: return call('o', "destroy", "");
    case Does::EnableListener: return call('l', "setEnabled", on);
    case Does::EnableWiring: return call('w', "setEnabled", on);
    case Does::Rearm: return call('w', "rearm", "");
    case Does::SetVariable:
        return fmt::format("'asset': 'e{}', 'method': 'set', 'args': [{}]", variable, textOf(link.number));
    case Does::Cancel: return fmt::format("'asset': 'e{}', 'method': 'cancel'", link.event);
    default: return raiseText(link);
    }
}

std::string textOf(const std::vector<Response>& responses)
{
    std::string text;
    for (const Response& link : responses)
        text += response(link.id,
                         fmt::format("{}, 'enabled': {}, {}", actionOf(link), link.enabled, textOf(link.condition)));
    return text;
}

std::string objectId(int index)
{
    return index == none ? "" : fmt::format("o{}", index);
}

std::string listenersOn(const Scene& scene, int object)
{
    std::string text;
    for (std::size_t i = 0; i < scene.listeners.size(); ++i) {
        const Hearer& each = scene.listeners[i];
        if (each.object != object)
            continue;
        text += fmt::format("{{'id': 'l{}', 'event': 'e{}', 'priority': {}, 'on': '{}', 'enabled': {}, 'once': {}, "
                            "'whileInactive': {}, {}, 'responses': [\n{}], 'else': [{}]}},\n",
                            i, each.event, each.priority, objectId(each.on), each.enabled, each.once,
                            each.whileInactive, textOf(each.condition), textOf(each.responses), textOf(each.otherwise));
    }
    return text;
}

} // namespace

Scene randomScene(Dice& dice)
{
    return SceneMaker(dice).make();
}

Files filesOf(const Scene& scene)
{
    std::string objects;
    for (int i = 0; i < std::ssize(scene.objects); ++i) {
        const Thing& thing = scene.objects[i];
        objects += fmt::format(
            "{{'id': 'o{}', 'parent': '{}', 'active': {}, 'components': [\n{}{}]}},\n", i, objectId(thing.parent),
            thing.active,
            component(fmt::format("n{}", i), "Notebook",
                      fmt::format("'properties': {{'switches': '{}'}}", objectId(thing.switches))),
            component(fmt::format("w{}", i), "GameEventListener", "'listeners': [\n" + listenersOn(scene, i) + "]"));
    }
    Files files{{"Main.scene.json", withObjects("main", objects)},
                {"V.variable.json", asset(fmt::format("e{}", variable), "'type': 'int'")}};
    for (int i = 0; i < eventCount; ++i)
        files[fmt::format("E{}.event.json", i)] =
            asset(fmt::format("e{}", i), fmt::format("'type': 'IntGameEvent', 'order': '{}First'",
                                                     i == newestFirstEvent ? "newest" : "oldest"));
    return files;
}

} // namespace cuewire::test::naive
