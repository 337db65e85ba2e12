#include "cuewire/format/Reader.h"

#include "cuewire/format/DataBuilder.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

#include <array>
#include <bitset>
#include <set>

namespace cuewire {
namespace {

/// Builds entries straight from the parser's calls, so that a large scene is never in memory twice.
class EntryBuilder final : public JsonSink {
public:
    explicit EntryBuilder(Kind kind) : m_rootKind(kind) {}

    Entry take() { return std::move(m_root); }

    void scalar(Data&& value) override
    {
        if (m_value.isOpen())
            m_value.scalar(std::move(value));
        else
            store(std::move(value));
    }

    void text(std::string_view content) override
    {
        if (!m_value.isOpen() && m_depth > 0 && top().key == Key::Id && !content.empty())
            top().entry->id = content;
        else
            scalar(content);
    }

    void key(std::string_view name, std::uint32_t line) override
    {
        if (m_value.isOpen())
            return m_value.key(name, line);
        Level& level = top();
        level.keyLine = line;
        bool isNew = true;
        if (level.expects == Expects::Keys)
            level.key = keyNamed(level.entry->kind, name);
        if (level.expects == Expects::Names || level.key == Key::Unknown) {
            isNew = takeFreeName(level, name);
        } else {
            isNew = !level.seen[static_cast<std::size_t>(level.key)];
            level.seen[static_cast<std::size_t>(level.key)] = true;
        }
        if (!isNew)
            throw repeatedKey(name, line);
    }

    void open(bool isMap, std::uint32_t line) override
    {
        if (m_value.isOpen() || !openStructure(isMap, line))
            m_value.open(isMap, line);
    }

    void close() override
    {
        if (m_value.isOpen()) {
            m_value.close();
            if (!m_value.isOpen())
                store(m_value.take());
        } else if (top().expects == Expects::Keys) {
            closeEntry();
        } else {
            const bool inNamedList = top().expects == Expects::Entries && top().key == Key::Outputs;
            top().expects = inNamedList ? Expects::Names : Expects::Keys;
        }
    }

private:
    enum class Expects : std::uint8_t { Keys, Names, Entries };

    /// An entry being read. Its lists grow in buffers that later entries reuse, and are copied out at their final size.
    struct Level {
        /// Among the children of the level above.
        Entry* entry = nullptr;
        std::vector<Field> fields;
        std::vector<Entry> children;
        Expects expects = Expects::Keys;
        Key key = Key::Unknown;
        std::uint32_t keyLine = 0;
        std::string name;
        std::bitset<keyCount> seen;
        std::set<std::pair<Key, std::string>> names;
    };

    Level& top() { return m_levels[m_depth - 1]; }

    /// That of an output or of an unknown key. False if it is given twice.
    [[gnu::noinline]] static bool takeFreeName(Level& level, std::string_view name)
    {
        level.name = name;
        return level.names.emplace(level.key, name).second;
    }

    bool openStructure(bool isMap, std::uint32_t line)
    {
        if (m_depth == 0 || top().expects == Expects::Entries) {
            if (isMap)
                openEntry(m_depth == 0 ? m_rootKind : infoOf(top().key).holds, line);
            return isMap;
        }
        const KeyShape shape = top().expects == Expects::Names ? KeyShape::Entries : infoOf(top().key).shape;
        if (shape != (isMap ? KeyShape::NamedEntries : KeyShape::Entries))
            return false;
        top().expects = isMap ? Expects::Names : Expects::Entries;
        return true;
    }

    void openEntry(Kind kind, std::uint32_t line)
    {
        Entry& entry = m_depth == 0 ? m_root : addChild();
        entry.kind = kind;
        entry.line = line;
        Level& level = m_levels.at(m_depth++);
        level.entry = &entry;
        level.expects = Expects::Keys;
        level.seen.reset();
        if (!level.names.empty())
            level.names.clear();
    }

    void closeEntry()
    {
        Level& level = m_levels[--m_depth];
        if (m_depth == 0) {
            m_root.fields = std::move(level.fields);
            m_root.children = std::move(level.children);
            return;
        }
        markOutput(level.fields);
        moveOut(level.fields, level.entry->fields);
        moveOut(level.children, level.entry->children);
    }

    template <class T>
    static void moveOut(std::vector<T>& buffer, std::vector<T>& list)
    {
        if (!buffer.empty())
            list = std::vector<T>(std::move_iterator(buffer.begin()), std::move_iterator(buffer.end()));
        buffer.clear();
    }

    Entry& addChild()
    {
        Entry& child = top().children.emplace_back();
        child.list = top().key;
        return child;
    }

    void markOutput(std::vector<Field>& ofChild)
    {
        if (top().key == Key::Outputs && top().expects != Expects::Keys)
            ofChild.push_back({.key = Key::Output, .line = top().keyLine, .value = top().name});
    }

    void store(Data&& value)
    {
        if (m_depth == 0)
            throw Problem{code::invalidValue, "The file must hold one group of keys, from { to }."};
        Level& level = top();
        const KeyInfo& info = infoOf(level.key);
        if (level.key == Key::Unknown) {
            level.fields.push_back({.line = level.keyLine, .value = Data::map({{level.name, std::move(value)}})});
        } else if (level.expects != Expects::Entries && info.isDefault(value)) {
            return;
        } else if (info.holdsEntries()) {
            Entry& stray = addChild();
            stray.line = level.keyLine;
            const Key place = level.expects == Expects::Entries ? Key::StrayItem : Key::StrayList;
            stray.fields.push_back({.key = place, .value = std::move(value)});
            markOutput(stray.fields);
        } else {
            level.fields.push_back({.key = level.key, .line = level.keyLine, .value = std::move(value)});
        }
    }

    Kind m_rootKind;
    Entry m_root;
    // Asset, object, component, listener, link.
    std::array<Level, 5> m_levels;
    std::size_t m_depth = 0;
    DataBuilder m_value;
};

std::optional<Problem> formatProblem(const Entry& root)
{
    const Field* format = root.find(Key::Format);
    const Data& given = root.written(Key::Format);
    const std::uint32_t line = format ? format->line : root.line;
    if (const auto version = given.number(); version && *version > formatVersion) {
        return Problem{code::newerFormat,
                       fmt::format("The file is in format {}, and this Cuewire reads up to format {}. Update Cuewire "
                                   "to open it.",
                                   *version, formatVersion),
                       {},
                       line};
    }
    if (given != Data(formatVersion))
        return Problem{code::invalidValue,
                       fmt::format("The file must say \"format\": {}, but has {}.", formatVersion, phraseFor(given)),
                       {},
                       line};
    return std::nullopt;
}

} // namespace

Asset readAsset(std::string path, Kind kind, std::string bytes)
{
    if (kind == Kind::Script) {
        Entry root = Entry::make(kind, scriptId(path), {{Key::Source, std::move(bytes)}});
        return {std::move(path), std::move(root)};
    }
    EntryBuilder builder(kind);
    const auto parsed = parseJson(std::move(bytes), builder);
    Asset asset{std::move(path), builder.take()};
    asset.fault = parsed ? formatProblem(asset.root) : parsed.error();
    if (asset.fault) {
        asset.fault->file = asset.path;
        asset.root = Entry::make(kind, {});
    }
    // The writer adds the format, so no edit has to.
    asset.root.set(Key::Format, {});
    if (kind == Kind::Project)
        asset.root.id = projectId;
    return asset;
}

Result<Data> readData(std::string json)
{
    DataBuilder builder;
    if (const auto parsed = parseJson(std::move(json), builder); !parsed)
        return Refusal{parsed.error().message};
    return builder.take();
}

} // namespace cuewire
