#include "cuewire/debug/Debugger.h"

#include "cuewire/runtime/World.h"
#include "cuewire/schema/Literals.h"

#include <chrono>

namespace cuewire {
namespace {

Value valueFor(World& world, std::string_view carrier, const ValueType& type, const Data& literal)
{
    auto value = literal.isNull() ? type.zero()
                                  : toValue(literal, type, [&](std::string_view object) { return world.find(object); });
    if (!value)
        throw Failure(code::typeMismatch,
                      std::string(carrier) + " now carries " + type.phrase() + ". Give it another value.");
    return std::move(*value);
}

Value valueFor(World& world, const Id& id, const Data& literal)
{
    const AssetPtr asset = world.assets().find(id);
    const auto type = asset ? payloadOf(asset->root) : std::nullopt;
    if (!type)
        throw Failure(code::missingEvent, "That is not in the project any more, or has no valid type.");
    return valueFor(world, asset->name(), *type, literal);
}

bool isInput(const Request& request)
{
    return std::holds_alternative<RaiseRequest>(request) || std::holds_alternative<SetRequest>(request) ||
           std::holds_alternative<KeyInput>(request) || std::holds_alternative<PointerInput>(request) ||
           std::holds_alternative<FireRequest>(request);
}

/// The others would start something new inside the open delivery.
bool fitsInsideDelivery(const Request& request)
{
    return std::holds_alternative<Control>(request) || std::holds_alternative<Breakpoints>(request) ||
           std::holds_alternative<LinkQuestion>(request) || std::holds_alternative<SetRequest>(request);
}

template <class T>
void replaceIfChanged(std::shared_ptr<const T>& shared, T now)
{
    if (!shared || *shared != now)
        shared = std::make_shared<const T>(std::move(now));
}

} // namespace

Debugger::Debugger(World& world, Report& news, Line line, bool paused)
    : m_world(world), m_news(news), m_line(std::move(line))
{
    m_state.paused = paused;
}

void Debugger::attempt(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::exception& error) {
        m_news.refusals.emplace_back(error.what());
    }
}

void Debugger::serve()
{
    while (!m_pending.empty()) {
        Request request = std::move(m_pending.front());
        m_pending.pop_front();
        attempt([&] { carryOut(request); });
    }
}

void Debugger::end(std::string reason)
{
    if (!std::exchange(m_over, true))
        m_news.refusals.push_back(std::move(reason));
    m_state.paused = true;
}

void Debugger::carryOut(Request& request)
{
    if (!m_over && isInput(request))
        m_news.inputs.emplace_back(m_world.frame(), request);
    if (const auto* question = std::get_if<LinkQuestion>(&request))
        m_news.answers.emplace_back(question->link, m_world.inspector().stateOf(question->link));
    else if (m_over) // The session takes this state as current only once its controls are all counted.
        m_state.controls += std::holds_alternative<Control>(request) ? 1 : 0;
    else if (const auto* control = std::get_if<Control>(&request))
        obey(*control);
    else if (const auto* raise = std::get_if<RaiseRequest>(&request))
        m_world.raise(raise->event, valueFor(m_world, raise->event, raise->value));
    else if (const auto* set = std::get_if<SetRequest>(&request))
        m_world.setValue(set->variable, valueFor(m_world, set->variable, set->value));
    else if (const auto* fire = std::get_if<FireRequest>(&request))
        m_world.fire(fire->component, fire->output, valueFor(m_world, fire->output, fire->type, fire->value));
    else if (auto* breakpoints = std::get_if<Breakpoints>(&request))
        m_judge.set(std::move(*breakpoints));
    else if (auto* rewire = std::get_if<RewireRequest>(&request))
        m_world.rewire(std::move(rewire->assets));
    else if (const auto* key = std::get_if<KeyInput>(&request))
        m_world.key(*key);
    else
        m_world.pointer(std::get<PointerInput>(request));
}

void Debugger::obey(Control control)
{
    ++m_state.controls;
    const bool wasStopped = m_state.halt.has_value();
    if (control != Control::Pause)
        m_state.halt.reset();
    m_stopsAtNextLink = control == Control::StepLink;
    m_state.paused = control != Control::Continue && (control != Control::StepLink || wasStopped);
    m_over = control == Control::End;
    if (control == Control::StepFrame && !wasStopped)
        m_world.step();
}

bool Debugger::stopIfWanted(const Moment& moment)
{
    if (m_over)
        return false;
    // A variable set at a stop is delivered inside it.
    if (m_state.halt || !(m_judge.stopsAt(moment, m_world) || (m_stopsAtNextLink && moment.wiring)))
        return true;
    m_state.halt = {addressOf(moment), moment.seq};
    m_state.paused = true;
    m_stopsAtNextLink = false;
    const auto stoppedAt = std::chrono::steady_clock::now();
    serveWhileStopped();
    moment.secondsStopped = std::chrono::duration<double>(std::chrono::steady_clock::now() - stoppedAt).count();
    return !m_over;
}

void Debugger::serveWhileStopped()
{
    while (m_state.halt) {
        const auto next = std::ranges::find_if(m_pending, fitsInsideDelivery);
        if (next != m_pending.end()) {
            Request request = std::move(*next);
            m_pending.erase(next);
            attempt([&] { carryOut(request); });
            continue;
        }
        report();
        if (!m_line.await(m_pending))
            obey(Control::End);
    }
}

void Debugger::takeSnapshot()
{
    m_lastSnapshot.frame = m_world.frame();
    m_lastSnapshot.picture = std::make_shared<const Picture>(m_world.picture());
    const Inspector inspector = m_world.inspector();
    replaceIfChanged(m_lastSnapshot.variables, inspector.variables());
    // In a large scene, reading every property is kept to a fifth of the time.
    if (const Clock::time_point start = Clock::now(); m_state.paused || start >= m_nextFullSnapshot) {
        replaceIfChanged(m_lastSnapshot.instances, inspector.instances());
        m_news.times = inspector.times();
        if (auto listeners = inspector.codeListeners(); listeners != m_codeListeners)
            m_news.codeListeners = m_codeListeners = std::move(listeners);
        const Clock::duration cost = Clock::now() - start;
        m_nextFullSnapshot = cost < std::chrono::milliseconds(2) ? start : start + cost * 5;
    }
    m_news.snapshots.push_back(m_lastSnapshot);
}

void Debugger::report(bool withSnapshot)
{
    if (withSnapshot && !m_over)
        takeSnapshot();
    m_world.flushTrace();
    m_state.frame = m_world.frame();
    m_news.state = m_state;
    if (m_over)
        m_news.trace = {};
    m_line.post(std::exchange(m_news, {}));
}

} // namespace cuewire
