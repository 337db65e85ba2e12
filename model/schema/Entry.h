#pragma once

#include "cuewire/core/Address.h"
#include "cuewire/schema/Fields.h"

#include <ranges>
#include <vector>

namespace cuewire {

struct Field {
    Key key = Key::Unknown;
    /// In a scene whose prefabs are expanded: which file set this. 0 is the scene's own.
    std::uint16_t origin = 0;
    std::uint32_t line = 0;
    Data value;
};

/// An asset, or an object, component, listener or link inside one. It holds only the keys that were given, exactly as
/// they were given; the accessors fall back on a key's default where it is absent or has the wrong shape.
struct Entry {
    Kind kind = Kind::Stray;
    /// Which of its parent's lists it stands in.
    Key list = Key::Unknown;
    /// As for a field.
    std::uint16_t origin = 0;
    /// 0 if it was not read from a file.
    std::uint32_t line = 0;
    Id id;
    std::vector<Field> fields;
    /// All of its lists, each in its own order.
    std::vector<Entry> children;

    struct Setting {
        Key key;
        Data value;
    };
    static Entry make(Kind kind, Id id, std::vector<Setting> settings = {});
    static Entry makeIn(Key list, Id id, std::vector<Setting> settings = {});

    const Field* find(Key key) const
    {
        for (const Field& field : fields) {
            if (field.key == key)
                return &field;
        }
        return nullptr;
    }
    bool has(Key key) const { return find(key) != nullptr; }
    /// Null where the key is absent.
    const Data& written(Key key) const;
    const Data& data(Key key) const
    {
        const KeyInfo& info = infoOf(key);
        const Field* field = find(key);
        return field && info.fits(field->value) ? field->value : info.fallback;
    }
    std::string_view text(Key key) const { return data(key).text(); }
    bool flag(Key key) const { return *data(key).as<bool>(); }
    std::int64_t integer(Key key) const;

    /// Null or the key's default removes the key.
    void set(Key key, Data value);

    auto childrenIn(Key wanted) const
    {
        return children | std::views::filter([wanted](const Entry& child) {
                   return child.list == wanted && child.kind != Kind::Stray;
               });
    }
};

/// Calls `visit` on the entry, then on everything inside it.
template <class EntryType, class Visit>
void forEachEntry(EntryType& entry, const Visit& visit)
{
    visit(entry);
    for (auto& child : entry.children)
        forEachEntry(child, visit);
}

bool isValidId(std::string_view id);

} // namespace cuewire
