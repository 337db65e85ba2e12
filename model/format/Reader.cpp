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

    void key(std::string_view name, std::uint32_t line) override
    {
        if (m_value.isOpen())
            return m_value.key(name, line);
        Level& level = top();
        level.keyLine = line;
        bool isNew = true;
        if (level.expects == Expects::Keys)
            level.key = keyNamed(level.entry.kind, name);
        if (level.expects == Expects::Names || level.key == Key::Unknown) {
            level.name = name;
            isNew = level.names.insert(fmt::format("{} {}", static_cast<int>(level.key), name)).second;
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
        Entry entry;
        Expects expects = Expects::Keys;
        Key key = Key::Unknown;
        std::uint32_t keyLine = 0;
        std::string name;
        std::bitset<keyCount> seen;
        std::set<std::string> names;
    };

    Level& top() { return m_levels[m_depth - 1]; }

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
        Level& level = m_levels.at(m_depth++);
        level.entry.kind = kind;
        level.entry.line = line;
        level.expects = Expects::Keys;
        level.seen.reset();
        level.names.clear();
    }

    void closeEntry()
    {
        Entry& draft = m_levels[--m_depth].entry;
        if (m_depth == 0) {
            m_root = std::move(draft);
            return;
        }
        markOutput(draft);
        Entry& entry = addChild(draft.kind, draft.line);
        entry.id = std::exchange(draft.id, {});
        entry.fields.assign(std::move_iterator(draft.fields.begin()), std::move_iterator(draft.fields.end()));
        entry.children.assign(std::move_iterator(draft.children.begin()), std::move_iterator(draft.children.end()));
        draft.fields.clear();
        draft.children.clear();
    }

    Entry& addChild(Kind kind, std::uint32_t line)
    {
        Entry& child = top().entry.children.emplace_back();
        child.kind = kind;
        child.list = top().key;
        child.line = line;
        return child;
    }

    void markOutput(Entry& child)
    {
        if (top().key == Key::Outputs && top().expects != Expects::Keys)
            child.fields.push_back({.key = Key::Output, .line = top().keyLine, .value = top().name});
    }

    void store(Data&& value)
    {
        if (m_depth == 0)
            throw Problem{code::invalidValue, "The file must hold one group of keys, from { to }."};
        Level& level = top();
        const KeyInfo& info = infoOf(level.key);
        if (level.key == Key::Id && !value.text().empty()) {
            level.entry.id = value.text();
        } else if (level.key == Key::Unknown) {
            level.entry.fields.push_back({.line = level.keyLine, .value = Data::map({{level.name, std::move(value)}})});
        } else if (level.expects != Expects::Entries && info.isDefault(value)) {
            return;
        } else if (info.holdsEntries()) {
            Entry& stray = addChild(Kind::Stray, level.keyLine);
            const Key place = level.expects == Expects::Entries ? Key::StrayItem : Key::StrayList;
            stray.fields.push_back({.key = place, .value = std::move(value)});
            markOutput(stray);
        } else {
            level.entry.fields.push_back({.key = level.key, .line = level.keyLine, .value = std::move(value)});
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
