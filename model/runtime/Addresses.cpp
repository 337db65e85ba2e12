#include "cuewire/runtime/Addresses.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Words.h"

#include <bit>

namespace cuewire {
namespace {

constexpr std::size_t deepestPattern = 63;

void addIfHearing(Channel& channel, Listener& listener)
{
    if (!listener.removed && (listener.channel == &channel || (!listener.channel && isEventAsset(channel))))
        channel.addressees.push_back(&listener);
}

void addOwnListeners(Channel& channel, Instance& instance, Rows rows)
{
    for (const std::uint32_t row : rows.indices()) {
        if (instance.wiring->listeners[row].on == noRow)
            addIfHearing(channel, instance.listeners[row]);
    }
}

void addEar(Channel& channel, Machine& machine)
{
    const auto ear = std::ranges::find(machine.ears, &channel, &Ear::channel);
    if (ear != machine.ears.end() || machine.engine().recorder.isTracing())
        addIfHearing(channel, ear == machine.ears.end() ? machine.ears.back() : *ear);
}

void addComponents(Channel& channel, const Scope& sender, Rows addressed)
{
    for (const std::uint32_t row : addressed.of(sender.wiring.addressedComponents)) {
        const ComponentState* component = sender.component(row);
        if (component && component->machine)
            addEar(channel, *component->machine);
        else if (component)
            addOwnListeners(channel, *component->instance,
                            component->instance->wiring->components[component->row].listeners);
    }
}

void addListenersOf(Channel& channel, const ObjectState& object)
{
    Machines::forEachOn(object, [&](Machine& machine) { addEar(channel, machine); });
    addOwnListeners(channel, *object.instance, object.info().listeners);
    if (object.ties) {
        for (Listener* watcher : object.ties->watchers)
            addIfHearing(channel, *watcher);
    }
}

/// A bit for each number of the pattern's levels that the names so far can have used up.
using Progress = std::uint64_t;

Progress pastEmptyStars(std::span<const std::string> levels, Progress progress)
{
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (levels[i] == "**")
            progress |= (progress >> i & 1U) << (i + 1);
    }
    return progress;
}

Progress afterName(std::span<const std::string> levels, Progress progress, std::string_view name)
{
    Progress next = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if ((progress >> i & 1U) != 0 && matchesWildcard(levels[i], name))
            next |= Progress{1} << (levels[i] == "**" ? i : i + 1);
    }
    return pastEmptyStars(levels, next);
}

void addMatches(Instance& instance, std::span<const std::string> levels, std::vector<Addresses::Match>& matches)
{
    std::vector<std::pair<std::uint32_t, Progress>> ancestors{{noRow, pastEmptyStars(levels, 1)}};
    for (std::uint32_t row = 0; row < instance.objects.size();) {
        ObjectState& object = instance.objects[row];
        while (ancestors.back().first != object.info().parent)
            ancestors.pop_back();
        const Progress progress =
            object.destroyed ? 0 : afterName(levels, ancestors.back().second, objectName(*object.info().entry));
        if ((progress >> levels.size() & 1U) != 0)
            matches.push_back({object.ref(), &object});
        ancestors.emplace_back(row, progress);
        row = progress == 0 ? object.info().end : row + 1;
    }
}

} // namespace

std::uint32_t Addresses::numberOf(std::string_view pattern)
{
    auto known = m_patternIndices.find(pattern);
    if (known == m_patternIndices.end()) {
        Pattern& parsed = m_patterns.emplace_back(Pattern{std::string(pattern), {}});
        for (const auto level : std::views::split(pattern, '/')) {
            if (!level.empty())
                parsed.levels.emplace_back(level.begin(), level.end());
        }
        known = m_patternIndices.emplace(pattern, nextRow(m_patterns) - 1).first;
    }
    return known->second;
}

Envelope Addresses::toPath(std::string_view pattern)
{
    const std::uint32_t number = numberOf(pattern);
    if (!pattern.starts_with('/') || m_patterns[number].levels.size() > deepestPattern)
        throw Failure(code::invalidValue,
                      "The path " + inQuotes(pattern) + " must start with / and have at most 63 levels.");
    return {.audience = Audience::Path, .addressee = {0, number}};
}

Envelope Addresses::toMachines(ObjectRef object, std::string_view name)
{
    return {.audience = Audience::Machines, .addressee = object, .count = numberOf(name)};
}

const std::string& Addresses::patternOf(const Envelope& envelope) const
{
    return m_patterns[envelope.audience == Audience::Path ? envelope.addressee.index : envelope.count].text;
}

Envelope Addresses::only(const Listener& listener) const
{
    if (listener.isEar)
        return {.audience = Audience::LateListener,
                .addressee = {static_cast<const Ear&>(listener).machine->serial, 0}};
    if (listener.instance)
        return {.audience = Audience::LateListener, .addressee = {listener.instance->serial, listener.row}};
    return {.audience = Audience::LateListener,
            .addressee = {0, listener.row},
            .count = m_engine.codeListeners.ticketOf(listener).generation};
}

const std::vector<Addresses::Match>& Addresses::matching(const Envelope& envelope)
{
    const Population& population = m_engine.population;
    Pattern& pattern = m_patterns[envelope.addressee.index];
    if (std::exchange(pattern.matchedAt, population.changes()) == population.changes())
        return pattern.matches;
    std::erase_if(pattern.matches,
                  [&](const Match& match) { return !population.object(match.ref) || match.object->destroyed; });
    for (const auto& instance :
         std::span(population.instances()).subspan(population.placeOf(pattern.firstUnsearched))) {
        addMatches(*instance, pattern.levels, pattern.matches);
        pattern.firstUnsearched = instance->serial + 1;
    }
    return pattern.matches;
}

void Addresses::forgetMatches()
{
    for (Pattern& pattern : m_patterns)
        pattern = {std::move(pattern.text), std::move(pattern.levels)};
}

void Addresses::collectLateListener(Channel& channel, const Envelope& envelope)
{
    const auto scope = m_engine.machines.scopeOf(envelope.addressee.instance);
    if (scope && scope->machine)
        addEar(channel, *scope->machine);
    else if (scope)
        addIfHearing(channel, scope->instance.listeners[envelope.addressee.index]);
    else if (Listener* listener = m_engine.codeListeners.find({envelope.addressee.index, envelope.count}))
        addIfHearing(channel, *listener);
}

void Addresses::collectMachines(Channel& channel, const Envelope& envelope, const ObjectState& object) const
{
    const Wiring& wiring = *object.instance->wiring;
    Machines::forEachOn(object, [&](Machine& machine) {
        if (envelope.audience == Audience::Machines
                ? isMachineNamed(wiring, *wiring.machineAt(machine.component->row), patternOf(envelope))
                : machine.identity == envelope.count && envelope.scope < machine.chart().states.size())
            addEar(channel, machine);
    });
}

void Addresses::collect(Channel& channel, const Envelope& envelope)
{
    channel.addressees.clear();
    const ObjectState* addressee =
        isAddressedToObject(envelope.audience) ? m_engine.population.object(envelope.addressee) : nullptr;
    switch (envelope.audience) {
    case Audience::Everyone: channel.addressees = m_engine.listeners.broadcastAudience(channel); break;
    case Audience::LateListener: collectLateListener(channel, envelope); break;
    case Audience::Object:
        if (addressee)
            addListenersOf(channel, *addressee);
        break;
    case Audience::Children:
        for (const ObjectState& object : addressee ? addressee->subtree() : std::span<ObjectState>()) {
            if (!object.destroyed)
                addListenersOf(channel, object);
        }
        break;
    case Audience::Path:
        for (const Match& match : matching(envelope))
            addListenersOf(channel, *match.object);
        break;
    case Audience::Components:
        if (const auto sender = m_engine.machines.scopeOf(envelope.addressee.instance))
            addComponents(channel, *sender, {envelope.addressee.index, envelope.count});
        break;
    case Audience::Machines:
    case Audience::OwnMachine:
    case Audience::Host:
        if (addressee)
            collectMachines(channel, envelope, *addressee);
        break;
    }
    std::ranges::sort(channel.addressees,
                      [&](const Listener* a, const Listener* b) { return channel.hearsBefore(*a, *b); });
    channel.addressees.erase(std::ranges::unique(channel.addressees).begin(), channel.addressees.end());
}

} // namespace cuewire
