#include "editor/playing/MachineWatch.h"

#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

const std::map<std::uint32_t, MachinePast>& machinesIn(const Session& session)
{
    return session.log().states().machines();
}

std::uint32_t shownFrameOf(const Session& session)
{
    return session.isLookingBack() ? session.frame() : UINT32_MAX;
}

} // namespace

MachineWatch::MachineWatch(Session& session) : QObject(&session), m_session(session)
{
    connect(&session, &Session::traceCleared, this, [this] { m_number = 0; });
    connect(&session, &Session::stateChanged, this, [this, followed = Seq()]() mutable {
        const Seq seq = m_session.stoppedSeq();
        const TraceLog& log = m_session.log();
        if (std::exchange(followed, seq) == seq || seq < log.first() || seq >= log.end())
            return;
        for (const auto& [number, past] : machinesIn(m_session)) {
            if (past.instance == log.at(seq).record().instance)
                watch(number);
        }
    });
}

MachineWatch& MachineWatch::of(Session& session)
{
    auto* known = session.findChild<MachineWatch*>({}, Qt::FindDirectChildrenOnly);
    return known ? *known : *new MachineWatch(session);
}

const MachinePast* MachineWatch::watched() const
{
    const auto& all = machinesIn(m_session);
    auto found = all.find(m_number);
    if (found == all.end())
        found = std::ranges::find_if(all, [this](const auto& each) { return each.second.object == m_object; });
    if (found == all.end())
        found = all.begin();
    return found == all.end() ? nullptr : &found->second;
}

void MachineWatch::watch(std::uint32_t number)
{
    if (const auto found = machinesIn(m_session).find(number); found != machinesIn(m_session).end())
        m_object = found->second.object;
    if (std::exchange(m_number, number) != number)
        QMetaObject::invokeMethod(this, &MachineWatch::changed, Qt::QueuedConnection);
}

void MachineWatch::watchObject(const Address& object)
{
    const auto& all = machinesIn(m_session);
    const auto found = std::ranges::find_if(all, [&](const auto& each) { return each.second.object == object; });
    if (found != all.end())
        watch(found->first);
    if (!m_session.isPlaying())
        m_object = object;
}

MachineNow MachineWatch::now(const Id& machine)
{
    if (!m_session.isPlaying() || !watched())
        return {};
    if (watched()->prefixesOf(machine).empty()) {
        const auto rank = [&](const auto& each) {
            return std::tuple(each.second.prefixesOf(machine).empty(), each.second.isGone,
                              each.second.object != m_object);
        };
        const auto best = std::ranges::min_element(machinesIn(m_session), {}, rank);
        if (best->second.prefixesOf(machine).empty())
            return {};
        watch(best->first);
    }
    const MachinePast& past = *watched();
    const auto prefixes = past.prefixesOf(machine);
    const auto ownId = [&](const Id& id) {
        const auto prefix = std::ranges::find_if(prefixes, [&](const Id& each) { return id.starts_with(each); });
        return prefix == prefixes.end() ? Id() : id.substr(prefix->size());
    };
    MachineNow now{qs(past.name)};
    for (const Id& state : past.statesAt(shownFrameOf(m_session)))
        now.active.insert(ownId(state));
    if (const auto* taken = past.lastTakenBy(shownFrameOf(m_session)))
        now.lastTransition = ownId(taken->transition);
    if (const auto stop = m_session.stoppedAt(); stop && stop->asset == past.wiring->asset->id())
        now.stoppedAt = ownId(stop->entry);
    return now;
}

std::vector<PickerItem> MachineWatch::instanceItems(const Id& machine)
{
    std::vector<PickerItem> items;
    for (const auto& [number, past] : machinesIn(m_session)) {
        if (!machine.empty() && past.prefixesOf(machine).empty())
            continue;
        const QString states = qs(past.namesOf(past.statesAt(shownFrameOf(m_session))));
        items.push_back({.label = qs(past.name),
                         .glyph = {"machine", states.isEmpty() ? Tone::Muted : Tone::Good},
                         .choose = [this, chosen = number] { watch(chosen); },
                         .detail = states.isEmpty() ? tr("not running") : states});
    }
    return items;
}

QString activeStatesOf(const Session& session, const Address& component)
{
    for (const MachinePast& past : std::views::values(machinesIn(session))) {
        if (session.isPlaying() && past.component == component && (!past.isGone || session.isLookingBack()))
            return qs(past.namesOf(past.statesAt(shownFrameOf(session))));
    }
    return {};
}

} // namespace cuewire::editor
