#include "cuewire/wiring/Templates.h"

#include "cuewire/schema/References.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

constexpr std::size_t mostTemplateEntries = 200'000;
constexpr std::size_t deepestTemplates = 16;

const Entry* childWithId(const Entry& root, Key list, std::string_view id)
{
    const auto found =
        std::ranges::find_if(root.children, [&](const Entry& child) { return child.list == list && child.id == id; });
    return found == root.children.end() ? nullptr : &*found;
}

class TemplateExpander {
public:
    explicit TemplateExpander(Compilation& compilation) : m_compilation(compilation) {}

    Entry expand(const AssetPtr& machine, std::uint16_t origin)
    {
        Entry root = machine->root;
        markOrigin(root, origin);
        forEachEntry(root, [this](const Entry&) { ++m_entries; });
        std::set<std::string_view> parents;
        for (const Entry& state : machine->root.childrenIn(Key::States))
            parents.insert(state.text(Key::Parent));

        m_open.push_back(machine);
        std::vector<Entry> inserted;
        for (Entry& state : root.children) {
            if (state.kind != Kind::State || state.text(Key::Machine).empty())
                continue;
            if (m_open.size() == 1)
                m_outermost = &state;
            if (const AssetPtr inner = templateOf(state, parents.contains(state.id)))
                insert(expand(inner, originOf(inner)), state, root, inserted);
        }
        m_open.pop_back();
        std::ranges::move(inserted, std::back_inserter(root.children));
        return root;
    }

private:
    /// At the state of the machine's own file that leads there.
    void report(Code code, Key key, std::string_view message)
    {
        const Asset& file = *m_open.front();
        const Field* field = m_outermost->find(key);
        m_compilation.wiring.problems.push_back({{code,
                                                  fmt::format("{}: {}", objectName(*m_outermost), message),
                                                  file.path,
                                                  std::max(field ? field->line : m_outermost->line, 1U),
                                                  {file.id(), m_outermost->id}}});
    }
    /// A template's own mistakes are told where it is checked itself.
    void reportOwn(Code code, Key key, std::string_view message)
    {
        if (m_open.size() == 1)
            report(code, key, message);
    }

    std::uint16_t originOf(const AssetPtr& machine)
    {
        const auto [known, isNew] = m_origins.try_emplace(machine);
        if (isNew)
            known->second = m_compilation.prefabs.addOrigin(machine);
        return known->second;
    }

    AssetPtr templateOf(const Entry& state, bool hasChildren)
    {
        AssetPtr inner = m_compilation.wiring.assets[m_compilation.mention(state.text(Key::Machine))].asset;
        if (!inner || inner->kind() != Kind::Machine)
            return nullptr;
        if (hasChildren || state.text(Key::StateKind) != stateKindNames[0]) {
            reportOwn(code::invalidValue, Key::Machine,
                      "Only a plain state with no states inside it can run a template.");
        } else if (const auto again = std::ranges::find(m_open, inner); again != m_open.end()) {
            std::string loop;
            for (const AssetPtr& outer : std::ranges::subrange(again, m_open.end()))
                loop += fmt::format("{} runs ", outer->name());
            if (m_toldOf.insert(m_outermost).second)
                report(code::parentCycle, Key::Machine,
                       fmt::format("A template contains itself: {}{}. Choose another.", loop, inner->name()));
        } else if (m_open.size() > deepestTemplates || m_entries > mostTemplateEntries) {
            if (!std::exchange(m_toldOfSize, true))
                report(code::tooLarge, Key::Machine,
                       fmt::format("Its templates nest more than {} deep, or add more than {} entries.",
                                   deepestTemplates, mostTemplateEntries));
        } else {
            return inner;
        }
        return nullptr;
    }

    bool checkBinding(const Entry& slot, std::string_view bound, const Entry& host)
    {
        const Entry* own = childWithId(host, Key::Slots, bound);
        const std::string_view given = bound == selfId ? objectSlotType : own ? own->text(Key::Type) : "";
        const std::string name = inQuotes(objectName(slot));
        if (bound.empty())
            reportOwn(code::unboundSlot, Key::Bindings,
                      fmt::format("Its template's slot {} is not bound. Choose one of this machine's slots.", name));
        else if (!own && bound != selfId)
            reportOwn(code::missingTarget, Key::Bindings,
                      fmt::format("Its template's slot {} is bound to a slot that is gone. Choose another.", name));
        else if (given != slot.text(Key::Type))
            reportOwn(code::typeMismatch, Key::Bindings,
                      fmt::format("Its template's slot {} needs a slot of the type {}. Choose another.", name,
                                  spacedWords(slot.text(Key::Type))));
        else
            return true;
        return false;
    }

    /// The template's slots and outputs that the host's stand in for.
    std::map<Id, Id, std::less<>> standIns(const Entry& inner, const Entry& state, const Entry& host)
    {
        std::map<Id, Id, std::less<>> ids;
        for (const Entry& slot : inner.childrenIn(Key::Slots)) {
            const std::string_view bound = state.data(Key::Bindings)[slot.id].text();
            if (slot.origin == inner.origin && checkBinding(slot, bound, host))
                ids.emplace(slot.id, bound);
        }
        for (const Entry& port : inner.childrenIn(Key::Ports)) {
            for (const Entry& own : host.childrenIn(Key::Ports)) {
                if (objectName(own) == objectName(port))
                    ids.emplace(port.id, own.id);
            }
        }
        return ids;
    }

    void insert(Entry inner, Entry& state, const Entry& host, std::vector<Entry>& inserted)
    {
        const auto replaced = standIns(inner, state, host);
        std::erase_if(inner.children, [&](const Entry& child) { return replaced.contains(child.id); });
        mapEntryIds(inner, [&](std::string_view id) {
            const auto standIn = replaced.find(id);
            return standIn == replaced.end() ? state.id + '/' + Id(id) : standIn->second;
        });
        state.set(Key::Initial, {});
        if (const Field* initial = inner.find(Key::Initial))
            state.fields.push_back(*initial);
        for (Entry& child : inner.children) {
            if (child.kind == Kind::State && child.text(Key::Parent).empty())
                child.set(Key::Parent, state.id);
            (child.list == Key::GlobalTransitions ? state.children : inserted).push_back(std::move(child));
        }
    }

    Compilation& m_compilation;
    std::vector<AssetPtr> m_open;
    const Entry* m_outermost = nullptr;
    std::map<AssetPtr, std::uint16_t> m_origins;
    std::set<const Entry*> m_toldOf;
    std::size_t m_entries = 0;
    bool m_toldOfSize = false;
};

} // namespace

const Entry& expandTemplates(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    if (std::ranges::none_of(wiring.asset->root.children, [](const Entry& state) { return state.has(Key::Machine); }))
        return wiring.asset->root;
    return wiring.ownEntries.emplace_back(TemplateExpander(compilation).expand(wiring.asset, 0));
}

} // namespace cuewire
