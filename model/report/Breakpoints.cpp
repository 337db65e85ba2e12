#include "cuewire/report/Breakpoints.h"

#include "cuewire/runtime/World.h"
#include "cuewire/schema/Literals.h"

namespace cuewire {
namespace {

using Subject = BreakCondition::Subject;

std::optional<Value> subjectOf(const BreakCondition& condition, const Value& payload, World& world)
{
    if (condition.subject == Subject::Payload)
        return payload;
    if (condition.subject == Subject::Field) {
        const Value* field = payload.as<Struct>() ? payload.get<Struct>().find(condition.name) : nullptr;
        return field ? std::optional(*field) : std::nullopt;
    }
    try {
        return world.valueOf(condition.name);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

bool satisfies(std::partial_ordering order, Condition::Test test)
{
    switch (test) {
    case Condition::Test::Equal: return std::is_eq(order);
    case Condition::Test::Less: return std::is_lt(order);
    case Condition::Test::LessOrEqual: return std::is_lteq(order);
    case Condition::Test::Greater: return std::is_gt(order);
    case Condition::Test::GreaterOrEqual: return std::is_gteq(order);
    default: return !std::is_eq(order);
    }
}

} // namespace

Address addressOf(const Moment& moment)
{
    return moment.wiring ? moment.wiring->addressOf(moment.node) : Address{moment.channel->id};
}

void BreakpointJudge::set(Breakpoints breakpoints)
{
    m_breakpoints = std::move(breakpoints);
    std::erase_if(m_hits, [this](const auto& hits) { return !m_breakpoints.contains(hits.first); });
}

bool BreakpointJudge::stopsAt(const Moment& moment, World& world)
{
    if (m_breakpoints.empty())
        return false;
    Address address = addressOf(moment);
    bool stops = stopsFor(address, moment, world);
    // "east/creak" is also "creak" in the prefab that "east" is an instance of.
    for (std::size_t slash = address.entry.find('/'); slash != Id::npos; slash = address.entry.find('/', slash + 1)) {
        const Id& written = moment.wiring->origins[moment.wiring->entryOf(moment.node).origin]->id();
        stops = stopsFor({written, address.entry.substr(slash + 1)}, moment, world) || stops;
    }
    return stops;
}

bool BreakpointJudge::stopsFor(const Address& address, const Moment& moment, World& world)
{
    const auto found = m_breakpoints.find(address);
    if (found == m_breakpoints.end())
        return false;
    const BreakCondition& condition = found->second;
    const std::int64_t hits = ++m_hits[address];
    if (condition.subject == Subject::Always)
        return true;
    const auto left = condition.subject == Subject::Hits ? Value(hits) : subjectOf(condition, *moment.payload, world);
    if (!left)
        return false;
    const ObjectFinder findObject = [&](std::string_view id) { return world.find(id); };
    auto right = toValue(condition.value, left->type(), findObject);
    if (!right)
        right = toValue(condition.value, Type::Any, findObject);
    return right && satisfies(compare(*left, *right), condition.test);
}

} // namespace cuewire
