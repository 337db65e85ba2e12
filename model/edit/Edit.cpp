#include "cuewire/edit/Edit.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Types.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// Nothing where the edit changed nothing.
using Inverse = Result<std::optional<Edit>>;

Inverse undoneBy(Edit edit)
{
    return std::optional(std::move(edit));
}

struct Place {
    Entry* parent = nullptr;
    std::size_t index = 0;

    Entry& entry() const { return parent->children[index]; }
    auto iterator() const { return parent->children.begin() + static_cast<std::ptrdiff_t>(index); }
};

Place searchFrom(Entry& parent, std::size_t index, std::string_view id)
{
    Entry& entry = parent.children[index];
    if (entry.id == id)
        return {&parent, index};
    for (std::size_t child = 0; child < entry.children.size(); ++child) {
        if (const Place found = searchFrom(entry, child, id); found.parent)
            return found;
    }
    return {};
}

/// Keeps the asset being edited apart until the edits move on to another, so that it is looked up once.
class Editing {
public:
    explicit Editing(Project& project) : m_project(project) {}
    Editing(const Editing&) = delete;
    Editing& operator=(const Editing&) = delete;
    ~Editing() { putBack(); }

    Inverse operator()(const InsertEntry& edit)
    {
        const auto parent = entryAt(edit.parent);
        if (!parent)
            return parent.error();
        auto& children = (*parent)->children;
        children.insert(Place{*parent, std::min(edit.index, children.size())}.iterator(), edit.entry);
        return changed(RemoveEntry{edit.parent.sibling(edit.entry.id)});
    }

    Inverse operator()(const RemoveEntry& edit)
    {
        const auto place = placeOf(edit.address);
        if (!place)
            return place.error();
        const Address parent = edit.address.sibling(place->parent == &m_open->root ? "" : place->parent->id);
        if (place->parent->id.empty())
            return Refusal{"What holds this has no id. Mend that in Problems first."};
        InsertEntry inverse{parent, place->index, std::move(place->entry())};
        place->parent->children.erase(place->iterator());
        return changed(std::move(inverse));
    }

    Inverse operator()(const MoveEntry& edit)
    {
        const auto from = placeOf(edit.address);
        if (!from)
            return from.error();
        const Place to{from->parent, std::min(edit.index, from->parent->children.size() - 1)};
        if (to.index == from->index)
            return std::optional<Edit>();
        if (to.index < from->index)
            std::rotate(to.iterator(), from->iterator(), from->iterator() + 1);
        else
            std::rotate(from->iterator(), from->iterator() + 1, to.iterator() + 1);
        return changed(MoveEntry{edit.address, from->index});
    }

    Inverse operator()(const ReorderEntries& edit)
    {
        const auto parent = entryAt(edit.address);
        if (!parent)
            return parent.error();
        auto& children = (*parent)->children;
        if (edit.from.size() != children.size())
            return Refusal{"That list has changed."};
        if (std::ranges::is_sorted(edit.from))
            return std::optional<Edit>();
        ReorderEntries inverse{edit.address, std::vector<std::size_t>(children.size())};
        std::vector<Entry> reordered;
        reordered.reserve(children.size());
        for (const std::size_t index : edit.from) {
            inverse.from[index] = reordered.size();
            reordered.push_back(std::move(children[index]));
        }
        children = std::move(reordered);
        return changed(std::move(inverse));
    }

    Inverse operator()(const SetField& edit)
    {
        const auto entry = entryAt(edit.address);
        if (!entry)
            return entry.error();
        Data before = (*entry)->written(edit.key);
        (*entry)->set(edit.key, edit.value);
        if (before == (*entry)->written(edit.key))
            return std::optional<Edit>();
        return changed(SetField{edit.address, edit.key, std::move(before)});
    }

    Inverse operator()(const AddAsset& edit)
    {
        putBack();
        if (m_project.assets().at(edit.asset.path))
            return alreadyThere(edit.asset.path);
        m_project.put(edit.asset);
        return undoneBy(RemoveAsset{edit.asset.path});
    }

    Inverse operator()(const RemoveAsset& edit)
    {
        auto asset = takeFile(edit.path);
        return asset ? undoneBy(AddAsset{std::move(*asset)}) : asset.error();
    }

    Inverse operator()(const MoveAsset& edit)
    {
        putBack();
        if (edit.from == edit.to)
            return std::optional<Edit>();
        if (m_project.assets().at(edit.to))
            return alreadyThere(edit.to);
        auto asset = takeFile(edit.from);
        if (!asset)
            return asset.error();
        asset->path = edit.to;
        m_project.put(std::move(*asset));
        return undoneBy(MoveAsset{edit.to, edit.from});
    }

    Inverse operator()(const AddFolder& edit)
    {
        if (m_project.folders().contains(edit.path))
            return std::optional<Edit>();
        m_project.addFolder(edit.path);
        return undoneBy(RemoveFolder{edit.path});
    }

    Inverse operator()(const RemoveFolder& edit)
    {
        if (!m_project.folders().contains(edit.path))
            return std::optional<Edit>();
        m_project.removeFolder(edit.path);
        return undoneBy(AddFolder{edit.path});
    }

private:
    static Refusal alreadyThere(std::string_view path)
    {
        return {fmt::format("There is already a file {}.", inQuotes(path))};
    }

    Inverse changed(Edit inverse)
    {
        m_open->revision = 0;
        return undoneBy(std::move(inverse));
    }

    void putBack()
    {
        if (m_open)
            m_project.put(std::move(*m_open));
        m_open.reset();
    }

    Result<Asset> takeFile(const std::string& path)
    {
        putBack();
        const auto fault =
            m_project.assets().at(path) ? m_project.assets().at(path)->fault : Problem{code::unreadable, "It is gone."};
        if (fault)
            return Refusal{
                fmt::format("{} cannot be read, so it is left as it is. {}", inQuotes(path), fault->message)};
        return m_project.take(path);
    }

    Result<> open(const Id& id)
    {
        if (m_open && m_open->id() == id)
            return {};
        putBack();
        const std::string path = m_project.assets().find(id) ? m_project.assets().find(id)->path : "";
        if (path.empty())
            return Refusal{"This file is gone, or shares its id with another. Mend that in Problems first."};
        // Events and variables are copied, so that the project can see how little they have changed.
        const bool isCopied = !m_project.assets().at(path)->fault && payloadOf(m_project.assets().at(path)->root);
        auto asset = isCopied ? Result<Asset>(*m_project.assets().at(path)) : takeFile(path);
        if (!asset)
            return asset.error();
        m_open = std::make_unique<Asset>(std::move(*asset));
        return {};
    }

    /// Edits of one change lie close together, so the search spreads out from the last object found.
    Result<Place> placeOf(const Address& address)
    {
        if (const auto opened = open(address.asset); !opened)
            return opened.error();
        Entry& root = m_open->root;
        const std::size_t count = root.children.size();
        for (std::size_t step = 0; step < count && !address.entry.empty(); ++step) {
            const std::size_t index = (m_near + (step % 2 == 0 ? count - step / 2 : step / 2 + 1)) % count;
            if (const Place found = searchFrom(root, index, address.entry); found.parent) {
                m_near = index;
                return found;
            }
        }
        return Refusal{"That is no longer in the file."};
    }

    Result<Entry*> entryAt(const Address& address)
    {
        if (!address.isAsset()) {
            const auto place = placeOf(address);
            return place ? Result<Entry*>(&place->entry()) : place.error();
        }
        const auto opened = open(address.asset);
        return opened ? Result<Entry*>(&m_open->root) : opened.error();
    }

    Project& m_project;
    std::unique_ptr<Asset> m_open;
    std::size_t m_near = 0;
};

} // namespace

Result<Edits> applyEdits(Project& project, const Edits& edits)
{
    Editing editing(project);
    Edits inverses;
    for (const Edit& edit : edits) {
        Inverse inverse = std::visit(editing, edit);
        if (!inverse) {
            for (const Edit& undo : inverses | std::views::reverse)
                static_cast<void>(std::visit(editing, undo));
            return inverse.error();
        }
        if (auto& undo = *inverse)
            inverses.push_back(std::move(*undo));
    }
    std::ranges::reverse(inverses);
    return inverses;
}

} // namespace cuewire
