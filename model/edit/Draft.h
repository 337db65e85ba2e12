#pragma once

#include "cuewire/core/Text.h"
#include "cuewire/edit/Edit.h"

#include <random>

namespace cuewire {

/// Makes ids that can be read and that two branches will not share: "player-hurt-7f3k2m".
class IdMaker {
public:
    explicit IdMaker(std::uint64_t seed = std::random_device()()) : m_random(seed) {}
    Id make(std::string_view name);
    /// With the same readable part as one made before.
    Id makeLike(std::string_view id);

private:
    std::mt19937_64 m_random;
};

/// A change being put together. The commands in this folder add to one; the project stays as it is until the edits are
/// applied. Setting a key inside a prefab instance becomes an override on that instance.
class Draft {
public:
    Draft(const Project& project, IdMaker& ids) : project(project), ids(ids) {}

    const Project& project;
    IdMaker& ids;
    /// Gives the same for paths that some disk takes for one. An editor that knows all of Unicode puts in its own.
    std::string (*foldPath)(std::string_view) = lowerAscii;

    void add(Edit edit) { m_change.edits.push_back(std::move(edit)); }
    void set(const Address& address, Key key, Data value);
    /// A component's property. Its initial value is left out of the file.
    void setProperty(const Address& component, std::string_view name, Data value);
    /// Before one of the parent's children, or else last. Gives the new entry's address.
    Address insert(const Address& parent, Entry entry, std::string_view before = {});
    void remove(const Address& address);
    /// Before a sibling, or else last.
    void move(const Address& address, std::string_view before);
    /// As one `move` after another, of a parent's children, in time that does not grow with their number squared.
    struct Move {
        Id entry;
        Id before;
    };
    void moveAll(const Address& parent, std::span<const Move> moves);

    /// With what this draft has set so far.
    Data valueOf(const Address& address, Key key) const;

    void show(Address subject) { m_change.subjects.push_back(std::move(subject)); }
    void tell(std::string notice) { m_change.notice = std::move(notice); }
    /// The first refusal stands, and nothing of the draft is then applied.
    void refuse(std::string reason);
    bool isRefused() const { return m_refusal.has_value(); }
    Result<Change> finish(std::string label) &&;

private:
    /// Refuses unless the entry stands in the asset's own file, under an id of its own.
    bool isOwn(const Address& address);
    bool isUnambiguous(const Address& address);
    void setOverride(const Address& address, Key key, const Data& value);
    /// The ids of a parent's children as the edits so far leave them.
    std::vector<Id>& childrenOf(const Address& parent);

    Change m_change;
    std::optional<Refusal> m_refusal;
    std::map<std::pair<Address, Key>, Data> m_set;
    std::map<Address, std::vector<Id>> m_children;
};

/// Whether the entry comes from a prefab, by way of an instance.
bool isInherited(const Address& address);
/// The instance, written in the file itself, that an inherited entry belongs to; otherwise the address itself.
Address instanceOf(const Address& address);
/// The entry that holds it in the file; for an object that is the scene.
Address parentOf(const Wiring& wiring, Node node);

} // namespace cuewire
