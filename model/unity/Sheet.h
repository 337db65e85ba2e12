#pragma once

#include "cuewire/unity/Scripts.h"

namespace cuewire::unity {

/// Something that a link names, and that is written only once a link does.
struct Need {
    /// A part's path, or an asset's id.
    Id id;
    /// Null if only the object is needed.
    Script* script = nullptr;
    /// Of an asset, which gets an object to stand in for it.
    std::string assetName = {};
};

/// An entry without its children.
struct Row {
    Entry entry;
    /// The entry that it stands in; none for an object.
    Id holder = {};
    std::int64_t rank = 0;
    /// Of a component: scripts get their names last.
    Script* script = nullptr;
    std::vector<Need> needs = {};

    /// A link or a listener that is on, but has nothing to call or to hear.
    bool isHole() const;
};

/// A scene or a prefab while it is being written. Instances in other files may still add blanks to it.
class Sheet {
public:
    bool has(std::string_view id) const { return m_places.contains(id); }
    /// Does nothing if the id is taken.
    void add(Row row);
    /// Sets a key of an own entry, or overrides it for one at INSTANCE/ID. Null stands for the key's default.
    void set(const Id& path, Key key, Data value);
    /// An instance's inner object cannot be given components, so this gives a child of it that can.
    Id holderFor(const Id& object, std::string_view name);
    /// `exists` says whether the entry at a path was written in its own file.
    std::vector<Entry> objects(const std::function<bool(const Id&)>& exists);

private:
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    std::uint32_t placeOf(std::string_view id) const;
    void writeOverrides(const std::function<bool(const Id&)>& exists);

    std::deque<Row> m_rows;
    /// Copies of their ids, which stay when the entries have been taken.
    std::deque<Id> m_ids;
    std::unordered_map<std::string_view, std::uint32_t> m_places;
    std::map<Id, std::map<Key, Data>> m_overrides;
};

} // namespace cuewire::unity
