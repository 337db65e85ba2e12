#include "RandomEdits.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>
#include <set>

namespace cuewire::test {
namespace {

Entry* entryWithId(Entry& root, const Id& id)
{
    Entry* found = nullptr;
    forEachEntry(root, [&](Entry& entry) { found = entry.id == id ? &entry : found; });
    return found;
}

Entry takeOut(Entry& root, const Id& id)
{
    Entry taken;
    forEachEntry(root, [&](Entry& holder) {
        if (const auto place = std::ranges::find(holder.children, id, &Entry::id); place != holder.children.end()) {
            taken = std::move(*place);
            holder.children.erase(place);
        }
    });
    return taken;
}

/// A place in a list: before an entry, or else last.
struct Spot {
    Id holder;
    Key list = Key::Unknown;
    Data output = {};
    Id before = {};

    void put(Entry& root, Entry entry) const
    {
        entry.list = list;
        entry.set(Key::Output, output);
        auto& siblings = entryWithId(root, holder)->children;
        siblings.insert(std::ranges::find(siblings, before, &Entry::id), std::move(entry));
    }
    std::string order() const { return fmt::format("{} order of {}", holder, infoOf(list).name); }
};

struct Footprint {
    std::set<std::string> reads;
    std::set<std::string> writes;

    bool meets(const Footprint& other) const
    {
        return std::ranges::any_of(
                   writes, [&](auto& each) { return other.writes.contains(each) || other.reads.contains(each); }) ||
               std::ranges::any_of(reads, [&](auto& each) { return other.writes.contains(each); });
    }
};

struct RandomEdit : Footprint {
    std::function<void(Entry&)> make;
};

class Designer {
public:
    explicit Designer(unsigned seed) : m_random(seed) {}

    std::size_t below(std::size_t count) { return m_random() % count; }

    /// It makes nothing where it finds nothing to work on.
    RandomEdit think(Entry& root, bool onlyAdds)
    {
        m_edit = {};
        m_root = &root;
        m_entries.clear();
        forEachEntry(root, [this](Entry& entry) { m_entries.push_back(&entry); });
        const Entry& entry = *m_entries[below(m_entries.size())];
        switch (onlyAdds ? below(5) : below(10)) {
        case 0:
        case 1:
        case 2: add(below(4) == 0 ? root : entry); break;
        case 3: setKey(entry); break;
        case 4:
        case 5: setPart(entry); break;
        case 6: remove(entry); break;
        case 7: reparent(entry); break;
        default: move(entry); break;
        }
        return m_edit;
    }

private:
    Id fresh() { return fmt::format("n{}", ++m_count); }

    Id any(Kind kind)
    {
        std::vector<Id> ids;
        for (const Entry* entry : m_entries) {
            if (entry->kind == kind)
                ids.push_back(entry->id);
        }
        return ids.empty() ? Id() : *m_edit.reads.insert(ids[below(ids.size())]).first;
    }

    std::optional<Spot> spotIn(const Entry& holder, std::optional<Kind> wanted)
    {
        std::vector<Key> lists;
        std::ranges::copy_if(keysOf(holder.kind), std::back_inserter(lists), [&](Key key) {
            return infoOf(key).holdsEntries() && infoOf(key).holds == wanted.value_or(infoOf(key).holds);
        });
        if (lists.empty())
            return std::nullopt;
        Spot spot{holder.id, lists[below(lists.size())]};
        if (spot.list == Key::Outputs)
            spot.output = below(2) == 0 ? "pressed" : "released";
        for (const Entry& child : holder.childrenIn(spot.list)) {
            if (child.written(Key::Output) == spot.output && below(4) == 0)
                spot.before = child.id;
        }
        m_edit.reads.insert({holder.id, spot.order(), spot.before, spot.before + " place"});
        m_edit.reads.erase(Id());
        return spot;
    }

    void add(const Entry& holder)
    {
        const auto spot = spotIn(holder, {});
        if (!spot)
            return;
        Entry entry = Entry::makeIn(spot->list, fresh());
        if (entry.kind == Kind::Link || entry.kind == Kind::Transition)
            entry.set(Key::Target, any(entry.kind == Kind::Link ? Kind::Component : Kind::State));
        if (keyNamed(entry.kind, "parent") == Key::Parent && below(2) == 0)
            entry.set(Key::Parent, any(entry.kind));
        m_edit.make = [spot, entry](Entry& root) { spot->put(root, entry); };
    }

    void change(const Entry& entry, Key key, const std::string& part, const std::function<Data(const Data&)>& changed)
    {
        m_edit.reads.insert(entry.id);
        m_edit.writes.insert(fmt::format("{} {}{}", entry.id, infoOf(key).name, part));
        m_edit.make = [id = entry.id, key, changed](Entry& root) {
            entryWithId(root, id)->set(key, changed(entryWithId(root, id)->written(key)));
        };
    }

    void setKey(const Entry& entry)
    {
        constexpr std::array keys{Key::Note, Key::Name,   Key::Enabled, Key::Active,   Key::Priority,
                                  Key::Once, Key::Method, Key::Args,    Key::Category, Key::Partial};
        const Key key = keys.at(below(keys.size()));
        const KeyShape shape = infoOf(key).shape;
        const Data value = shape == KeyShape::Flag      ? Data(!entry.flag(key))
                           : shape == KeyShape::Integer ? Data(static_cast<int>(below(3)))
                           : shape == KeyShape::List    ? Data::list({fresh() + "!"})
                                                        : Data(fresh() + "!");
        if (keyNamed(entry.kind, infoOf(key).name) == key)
            change(entry, key, {}, [value](const Data&) { return value; });
    }

    void setPart(const Entry& entry)
    {
        const std::string name(1, static_cast<char>('a' + below(4)));
        const Data value = below(4) == 0 ? Data() : Data(static_cast<int>(below(100)));
        if (entry.kind == Kind::Component) {
            change(entry, Key::Properties, name, [=](const Data& all) { return all.with(name, value); });
        } else if (entry.kind == Kind::Object) {
            change(entry, Key::Overrides, name, [=](const Data& all) {
                return all.with("inner", Data().with("properties", all["inner"]["properties"].with(
                                                                       name, value.isNull() ? 0 : value)));
            });
        } else if (entry.kind == Kind::Declaration || entry.kind == Kind::Listener) {
            const Id item = fresh();
            change(entry, entry.kind == Kind::Listener ? Key::If : Key::DeclaredMethods, item,
                   [=](const Data& all) { return all.withItem(all.items().size(), Data().with("name", item)); });
        }
    }

    void remove(const Entry& entry)
    {
        if (&entry == m_root)
            return;
        std::vector<const Entry*> doomed{&entry};
        for (std::size_t i = 0; i < doomed.size(); ++i) {
            std::ranges::copy_if(m_entries, std::back_inserter(doomed),
                                 [id = doomed[i]->id](const Entry* other) { return other->text(Key::Parent) == id; });
        }
        for (const Entry* each : doomed)
            forEachEntry(*each, [this](const Entry& inner) { m_edit.writes.insert(inner.id); });
        m_edit.make = [ids = m_edit.writes](Entry& root) {
            for (const Id& id : ids)
                takeOut(root, id);
        };
    }

    void reparent(const Entry& entry)
    {
        if (keyNamed(entry.kind, "parent") != Key::Parent)
            return;
        const Id parent = below(4) == 0 ? Id() : any(entry.kind);
        for (Id above = parent; !above.empty(); above = entryWithId(*m_root, above)->text(Key::Parent)) {
            if (above == entry.id)
                return;
            m_edit.reads.insert(above + " parent");
        }
        change(entry, Key::Parent, {}, [parent](const Data&) { return parent; });
    }

    void move(const Entry& entry)
    {
        const auto holds = [&](const Entry* other) {
            return std::ranges::count(other->children, entry.id, &Entry::id) > 0;
        };
        const auto holder = std::ranges::find_if(m_entries, holds);
        if (holder == m_entries.end())
            return;
        const auto spot = spotIn(below(2) == 0 ? **holder : *m_entries[below(m_entries.size())], entry.kind);
        if (!spot || spot->before == entry.id)
            return;
        m_edit.reads.insert(entry.id);
        m_edit.writes.insert(entry.id + " place");
        // Of two neighbours that have changed places, nobody can tell which one moved.
        if (spot->holder == (*holder)->id || !m_moved.insert(entry.id).second)
            m_edit.writes.insert(spot->order());
        m_edit.make = [spot, id = entry.id](Entry& root) { spot->put(root, takeOut(root, id)); };
    }

    std::mt19937 m_random;
    int m_count = 0;
    Entry* m_root = nullptr;
    std::vector<const Entry*> m_entries;
    std::set<Id> m_moved;
    RandomEdit m_edit;
};

} // namespace

TwoBranches::TwoBranches(unsigned seed, bool areIndependent)
{
    Designer designer(seed);
    constexpr std::array kinds{Kind::Scene, Kind::Machine, Kind::Prefab,
                               Kind::Scene, Kind::Machine, Kind::Declarations};
    base = Entry::make(kinds.at(seed % kinds.size()), fmt::format("asset{}", seed));
    for (int count = 0; count < 50; ++count) {
        if (const RandomEdit edit = designer.think(base, true); edit.make)
            edit.make(base);
    }
    ours = theirs = both = base;
    Footprint ourPrint;
    for (Entry* side : {&ours, &theirs}) {
        Footprint print;
        for (std::size_t left = 2 + designer.below(12); left > 0;) {
            const RandomEdit edit = designer.think(*side, false);
            // Once an edit's neighbour has gone, where it was made can no longer be told.
            const bool hidesAPlace = std::ranges::any_of(edit.writes, [&](const std::string& each) {
                return print.reads.contains(each + " place") ||
                       (each.ends_with(" place") && print.reads.contains(each));
            });
            if (!edit.make || (areIndependent && (hidesAPlace || edit.meets(ourPrint)))) {
                left -= designer.below(20) == 0 ? 1 : 0;
                continue;
            }
            --left;
            edit.make(*side);
            if (areIndependent)
                edit.make(both);
            print.reads.insert(edit.reads.begin(), edit.reads.end());
            print.writes.insert(edit.writes.begin(), edit.writes.end());
        }
        ourPrint = print;
    }
}

} // namespace cuewire::test
