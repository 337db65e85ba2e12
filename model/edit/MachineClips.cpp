#include "cuewire/edit/MachineClips.h"
#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/StateEdits.h"
#include "cuewire/edit/StateTree.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

bool isMachinePart(const Entry& entry)
{
    return entry.kind == Kind::Slot || entry.kind == Kind::Local || entry.kind == Kind::Port;
}

class MachinePaste {
public:
    MachinePaste(Draft& draft, const Clip& clip, const Asset& home)
        : m_draft(draft), m_clip(clip), m_home(home), m_tree(home.root), m_copies(clip.entries)
    {
        for (Entry& top : m_copies) {
            forEachEntry(top, [this](Entry& entry) {
                entry.line = 0;
                if (entry.id.empty() && entry.kind != Kind::Stray)
                    entry.id = m_draft.ids.make(nounFor(entry.kind));
                m_renamed[entry.id] = isMove(entry) ? entry.id : m_draft.ids.makeLike(entry.id);
            });
        }
        std::size_t dropped = 0;
        for (Entry& top : m_copies)
            dropped += std::erase_if(top.children, [this](const Entry& child) { return leadsNowhere(child); });
        if (dropped > 0)
            draft.tell(fmt::format("Left out {} to states that are not here.", counted(dropped, "transition")));
        for (Entry& top : m_copies)
            mapReferences(draft.project, top, [this](std::string_view id) { return counterpartOf(id); });
    }

    void insertStates(const Address& beside)
    {
        const Id parent(m_tree.parentOf(beside.entry));
        Entry named = m_home.root;
        for (std::size_t i = 0; i < m_copies.size(); ++i) {
            Entry& state = m_copies[i];
            const Entry& original = m_clip.entries[i];
            if (!m_renamed.contains(original.text(Key::Parent))) {
                refuseIfMisplaced(m_draft, kindOf(state), beside.sibling(parent));
                state.set(Key::Parent, parent);
                if (const auto position = positionOf(state); position && !isMove(original))
                    state.set(Key::Position, asPosition(*position + Vector2{20, 40}));
                state.set(Key::Name, freeNameIn(named, Key::States, state.text(Key::Name)));
                m_draft.show(beside.sibling(state.id));
            }
            if (containsThrough(m_draft.project, Key::Machine, state.text(Key::Machine), m_home.id()))
                m_draft.refuse("A state machine cannot run itself as a template.");
            named.children.push_back(state);
            m_draft.insert(m_home.address(), std::move(state));
        }
    }

    void insertParts(Address into)
    {
        const bool areLinks = m_clip.kind == Kind::Link;
        Key list = m_copies[0].list == Key::OnExit ? Key::OnExit : Key::OnEnter;
        const Entry* holder = m_tree.entry(into.entry);
        while (holder && holder->kind != Kind::State && (!areLinks || holder->kind != Kind::Transition)) {
            list = holder->list;
            holder = holder->kind == Kind::Machine ? nullptr : &m_tree.holderOf(holder->id);
        }
        if (areLinks && (!holder || isHistoryState(*holder)))
            return m_draft.refuse("Select the state or the transition to paste this response on.");
        into.entry = holder ? holder->id : Id();
        if (!areLinks)
            list = transitionListOf(m_draft, into);
        else if (holder->kind == Kind::Transition)
            list = Key::Responses;
        for (Entry& copy : m_copies) {
            copy.list = list;
            copy.set(Key::Output, {});
            m_draft.show(m_draft.insert(into, std::move(copy)));
        }
    }

private:
    /// Cut from this machine, so it gets its id back.
    bool isMove(const Entry& entry) const { return m_clip.file == m_home.id() && !m_tree.entry(entry.id); }

    bool leadsNowhere(const Entry& entry) const
    {
        return entry.kind == Kind::Transition &&
               std::ranges::any_of(stateIdsIn(entry.data(Key::Target)), [this](const Id& id) {
                   const Id own = instanceOf({{}, id}).entry;
                   return !m_renamed.contains(own) && !m_tree.state(own);
               });
    }

    Id counterpartOf(std::string_view id)
    {
        const std::string_view own = id.substr(0, id.find('/'));
        if (const auto found = m_renamed.find(own); found != m_renamed.end())
            return found->second + Id(id.substr(own.size()));
        const auto& parts = m_clip.machineParts;
        const auto part = std::ranges::find(parts, id, &Entry::id);
        if (part == parts.end() || (m_clip.file == m_home.id() && m_tree.entry(id)))
            return Id(id);
        for (const Entry& like : m_home.root.childrenIn(part->list)) {
            if (like.text(Key::Name) == part->text(Key::Name) && like.text(Key::Type) == part->text(Key::Type))
                return m_renamed[Id(id)] = like.id;
        }
        Entry added = *part;
        added.id = m_draft.ids.makeLike(id);
        added.set(Key::Name, freeNameIn(m_home.root, added.list, added.text(Key::Name)));
        return m_renamed[Id(id)] = m_draft.insert(m_home.address(), std::move(added)).entry;
    }

    Draft& m_draft;
    const Clip& m_clip;
    const Asset& m_home;
    StateTree m_tree;
    std::vector<Entry> m_copies;
    std::map<Id, Id, std::less<>> m_renamed;
};

} // namespace

Clip copyFromMachine(const Asset& machine, std::span<const Address> addresses)
{
    const StateTree tree(machine.root);
    Clip clip{.file = machine.id()};
    for (const Entry* top : tree.topmostOf(addresses)) {
        for (const Entry* state : tree.branchOf(top->id))
            clip.entries.push_back(*state);
    }
    for (const Address& address : addresses) {
        const Entry* entry = address.asset == machine.id() ? tree.entry(address.entry) : nullptr;
        if (entry && (entry->kind == Kind::Transition || entry->kind == Kind::Link) &&
            (clip.entries.empty() || clip.entries[0].kind == entry->kind))
            clip.entries.push_back(*entry);
    }
    clip.kind = clip.entries.empty() ? Kind::Stray : clip.entries[0].kind;
    std::ranges::copy_if(machine.root.children, std::back_inserter(clip.machineParts), isMachinePart);
    return clip;
}

void pasteIntoMachine(Draft& draft, const Clip& clip, const Address& into)
{
    const AssetPtr home = machineAt(draft.project, into);
    if (!home || clip.entries.empty() ||
        (clip.kind != Kind::State && clip.kind != Kind::Transition && clip.kind != Kind::Link))
        return draft.refuse("Only states, transitions and responses can be pasted into a state machine.");
    MachinePaste paste(draft, clip, *home);
    if (clip.kind == Kind::State)
        paste.insertStates(into);
    else
        paste.insertParts(into);
}

} // namespace cuewire
