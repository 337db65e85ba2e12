#include "NaiveWorld.h"

#include <climits>

namespace cuewire::test::naive {

NaiveWorld::NaiveWorld(Scene scene)
    : m_scene(std::move(scene)), m_states(m_scene.objects.size()), m_spent(m_scene.listeners.size())
{
    noticeChanges();
}

bool NaiveWorld::isActive(int object) const
{
    return object == none ||
           (exists(object) && m_scene.objects[object].active && isActive(m_scene.objects[object].parent));
}

bool NaiveWorld::isInside(int object, int ancestor) const
{
    return object != none && (object == ancestor || isInside(m_scene.objects[object].parent, ancestor));
}

bool NaiveWorld::isLive(int listener) const
{
    const Hearer& hearer = m_scene.listeners[listener];
    return hearer.enabled && !m_spent[listener] && m_states[hearer.object].wiringEnabled && exists(hearer.object) &&
           (hearer.whileInactive || isActive(hearer.object));
}

bool NaiveWorld::isAddressed(const Hearer& hearer, const Raise& raise) const
{
    if (raise.to == none)
        return hearer.on == none;
    const int object = hearer.on == none ? hearer.object : hearer.on;
    return raise.withChildren ? exists(object) && isInside(object, raise.to) : object == raise.to;
}

void NaiveWorld::appendInHierarchyOrder(int parent, std::list<int>& listeners) const
{
    for (int listener = 0; listener < std::ssize(m_scene.listeners); ++listener) {
        if (m_scene.listeners[listener].object == parent)
            listeners.push_back(listener);
    }
    for (int child = 0; child < std::ssize(m_scene.objects); ++child) {
        if (m_scene.objects[child].parent == parent)
            appendInHierarchyOrder(child, listeners);
    }
}

std::list<int> NaiveWorld::audienceOf(const Raise& raise) const
{
    std::list<int> audience;
    appendInHierarchyOrder(none, audience);
    audience.remove_if([&](int listener) {
        const Hearer& hearer = m_scene.listeners[listener];
        return hearer.event != raise.event || !isAddressed(hearer, raise) || !isLive(listener);
    });
    if (raise.event == newestFirstEvent)
        audience.reverse();
    audience.sort([&](int a, int b) { return m_scene.listeners[a].priority > m_scene.listeners[b].priority; });
    return audience;
}

void NaiveWorld::noticeChanges()
{
    for (auto& [event, open] : m_open)
        open.due.remove_if([&](int listener) { return !isLive(listener); });
    for (int object = 0; object < std::ssize(m_states); ++object) {
        if (!std::exchange(m_states[object].wasActive, isActive(object)) && isActive(object))
            ++m_states[object].life;
    }
}

void NaiveWorld::raise(const Raise& raise)
{
    const bool wasOpen = m_open.contains(raise.event);
    Open& open = m_open[raise.event];
    open.waiting.push_back(raise);
    if (wasOpen)
        return;
    for (; !open.waiting.empty() && ++m_deliveries <= mostDeliveries; open.waiting.pop_front()) {
        for (open.due = audienceOf(open.waiting.front()); !open.due.empty();) {
            const int listener = open.due.front();
            open.due.pop_front();
            takeTurn(listener, open.waiting.front().value);
        }
    }
    m_open.erase(raise.event);
}

void NaiveWorld::step()
{
    ++m_frame;
    for (;;) {
        const auto due = std::ranges::find(m_queue, m_frame, &Queued::frame);
        if (due == m_queue.end())
            return;
        const Queued queued = *due;
        m_queue.erase(due);
        if (queued.life == none || queued.life == m_states[queued.raise.to].life)
            raise(queued.raise);
    }
}

std::optional<int> NaiveWorld::read(const Number& number, int heard) const
{
    switch (number.from) {
    case Number::From::Constant: return number.value;
    case Number::From::Payload: return heard;
    case Number::From::Variable: return variableValue;
    default: return exists(number.value) ? std::optional(m_states[number.value].lastNote) : std::nullopt;
    }
}

bool NaiveWorld::holds(const AnyLess& condition, int heard) const
{
    return condition.empty() || std::ranges::any_of(condition, [&](const auto& part) {
               return read(part.first, heard).value_or(INT_MAX) < part.second;
           });
}

void NaiveWorld::takeTurn(int listener, int heard)
{
    const Hearer& hearer = m_scene.listeners[listener];
    const bool held = holds(hearer.condition, heard);
    m_spent[listener] = held && hearer.once;
    for (const Response& link : held ? hearer.responses : hearer.otherwise)
        run(link, hearer.object, heard);
}

void NaiveWorld::run(const Response& link, int ownObject, int heard)
{
    using enum Response::Does;
    const bool takesNumber = link.does == Note || link.does == SetVariable || link.does == Response::Does::Raise;
    const bool hasTarget = link.does != SetVariable && link.does != Response::Does::Raise && link.does != Cancel;
    const auto number = takesNumber ? read(link.number, heard) : 0;
    const int target = link.does == EnableListener ? m_scene.listeners[link.target].object : link.target;
    if (!link.enabled || !holds(link.condition, heard) || !number || (hasTarget && !exists(target)))
        return;
    invoked += link.id + ' ';
    act(link, ownObject, *number);
    noticeChanges();
}

void NaiveWorld::act(const Response& link, int ownObject, int number)
{
    switch (link.does) {
    case Response::Does::Note:
        notes += 'o' + std::to_string(link.target) + ':' + std::to_string(number) + ' ';
        m_states[link.target].lastNote = number;
        if (const int switched = m_scene.objects[link.target].switches; switched != none)
            m_scene.objects[switched].active = number % 2 == 0;
        break;
    case Response::Does::SetActive: m_scene.objects[link.target].active = link.on; break;
    case Response::Does::Destroy:
        for (int object = 0; object < std::ssize(m_states); ++object)
            m_states[object].destroyed |= isInside(object, link.target);
        break;
    case Response::Does::EnableListener: m_scene.listeners[link.target].enabled = link.on; break;
    case Response::Does::EnableWiring: m_states[link.target].wiringEnabled = link.on; break;
    case Response::Does::Rearm:
        for (std::size_t listener = 0; listener < m_spent.size(); ++listener)
            m_spent[listener] = m_spent[listener] && m_scene.listeners[listener].object != link.target;
        break;
    case Response::Does::SetVariable:
        if (std::exchange(variableValue, number) != number)
            raise({variable, number});
        break;
    case Response::Does::Raise: send(link, ownObject, number); break;
    case Response::Does::Cancel:
        m_queue.remove_if([&](const Queued& queued) { return queued.raise.event == link.event; });
    }
}

void NaiveWorld::send(const Response& link, int ownObject, int number)
{
    const std::array addressees{none, ownObject, link.target, link.target};
    const Raise sent{link.event, number, addressees.at(static_cast<std::size_t>(link.to)),
                     link.to == Response::To::Children};
    if (link.delaySteps == 0)
        raise(sent);
    else
        m_queue.push_back(
            {sent, m_frame + link.delaySteps, link.to == Response::To::Self ? m_states[ownObject].life : none});
}

} // namespace cuewire::test::naive
