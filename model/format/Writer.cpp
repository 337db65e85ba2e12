#include "cuewire/format/Writer.h"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <cmath>
#include <map>
#include <utility>

namespace cuewire {
namespace {

// File names and games can hand over bytes that are not UTF-8, which would make the whole output unreadable.
std::size_t validCharacterLength(std::string_view text)
{
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned character = 0;
    return rapidjson::UTF8<>::Decode(stream, &character) ? stream.Tell() : 0;
}

void appendText(std::string& out, std::string_view text)
{
    out += '"';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '"' || byte == '\\') {
            out += {'\\', text[i]};
        } else if (byte == '\n') {
            out += "\\n";
        } else if (byte >= 0x20 && byte < 0x7F) {
            out += text[i];
        } else if (const std::size_t length = byte == 0 ? 0 : validCharacterLength(text.substr(i)); length > 1) {
            out += text.substr(i, length);
            i += length - 1;
        } else {
            out += fmt::format("\\u{:04x}", length == 1 ? byte : 0xFFFDU);
        }
    }
    out += '"';
}

void appendReal(std::string& out, double number)
{
    const std::string digits = std::isfinite(number) ? fmt::to_string(number) : "null";
    out += digits;
    if (digits.find_first_of(".en") == std::string::npos)
        out += ".0";
}

void appendData(std::string& out, const Data& data, bool spaced);

void appendMembers(std::string& out, const Data& map, bool spaced)
{
    const std::string_view space = spaced ? " " : "";
    out += '{';
    bool first = true;
    // "from" says what the other keys of a value mean, and "expect" those of a step, so they lead.
    for (const bool leading : {true, false}) {
        for (const auto& [key, value] : map.members()) {
            if ((key == "from" || key == "expect") != leading)
                continue;
            out.append(std::exchange(first, false) ? "" : ",").append(space);
            appendText(out, key);
            out.append(":").append(space);
            appendData(out, value, spaced);
        }
    }
    out.append(first ? "" : space).append("}");
}

void appendData(std::string& out, const Data& data, bool spaced)
{
    if (const auto* text = data.as<std::string>()) {
        appendText(out, *text);
    } else if (const auto* whole = data.as<std::int64_t>()) {
        out += fmt::format_int(*whole).c_str();
    } else if (const auto* real = data.as<double>()) {
        appendReal(out, *real);
    } else if (const auto* flag = data.as<bool>()) {
        out += *flag ? "true" : "false";
    } else if (const auto* huge = data.as<Data::HugeNumber>()) {
        out += huge->digits;
    } else if (data.is<Data::Map>()) {
        appendMembers(out, data, spaced);
    } else if (data.isNull()) {
        out += "null";
    } else {
        out += '[';
        for (const Data& item : data.items()) {
            if (&item != data.items().data())
                out += spaced ? ", " : ",";
            appendData(out, item, spaced);
        }
        out += ']';
    }
}

/// A pair of brackets whose items stand a line each, or all on one.
class Block {
public:
    static constexpr int oneLine = -1;

    Block(std::string& out, std::string_view brackets, int depth) : m_out(out), m_closer(brackets[1]), m_depth(depth)
    {
        out += brackets[0];
    }
    void item()
    {
        if (!std::exchange(m_empty, false))
            m_out += ',';
        separate(m_depth + 1);
    }
    void key(std::string_view name)
    {
        item();
        appendText(m_out, name);
        m_out += ": ";
    }
    void close()
    {
        if (!m_empty)
            separate(m_depth);
        m_out += m_closer;
    }

private:
    void separate(int depth)
    {
        if (m_depth == oneLine)
            m_out += ' ';
        else
            m_out.append("\n").append(static_cast<std::size_t>(depth) * 2, ' ');
    }

    std::string& m_out;
    char m_closer;
    int m_depth;
    bool m_empty = true;
};

void appendEntry(std::string& out, const Entry& entry, int depth);

void appendEntries(std::string& out, std::span<const Entry* const> entries, int depth)
{
    if (entries.size() == 1 && entries[0]->has(Key::StrayList))
        return appendData(out, entries[0]->written(Key::StrayList), true);
    Block list(out, "[]", depth);
    for (const Entry* entry : entries) {
        list.item();
        appendEntry(out, *entry, depth + 1);
    }
    list.close();
}

void appendNamedEntries(std::string& out, std::span<const Entry* const> entries, int depth)
{
    if (entries.size() == 1 && !entries[0]->has(Key::Output))
        return appendEntries(out, entries, depth);
    std::map<std::string_view, std::vector<const Entry*>> byName;
    for (const Entry* entry : entries)
        byName[entry->text(Key::Output)].push_back(entry);
    Block names(out, "{}", depth);
    for (const auto& [name, group] : byName) {
        names.key(name);
        appendEntries(out, group, depth + 1);
    }
    names.close();
}

void appendChildren(std::string& out, Block& block, const Entry& entry, const KeyInfo& info, int depth)
{
    std::vector<const Entry*> children;
    for (const Entry& child : entry.children) {
        if (child.list == info.key)
            children.push_back(&child);
    }
    if (children.empty())
        return;
    block.key(info.name);
    (info.shape == KeyShape::Entries ? appendEntries : appendNamedEntries)(out, children, depth);
}

void appendSpread(std::string& out, const Data& data, int depth)
{
    Block block(out, data.is<Data::Map>() ? "{}" : "[]", depth);
    for (const auto& [key, value] : data.members()) {
        block.key(key);
        appendData(out, value, true);
    }
    for (const Data& item : data.items()) {
        block.item();
        appendData(out, item, true);
    }
    block.close();
}

void appendUnknownKeys(std::string& out, Block& block, const Entry& entry)
{
    Data::Map unknown;
    for (const Field& field : entry.fields) {
        if (field.key == Key::Unknown)
            unknown.push_back(field.value.members().front());
    }
    const Data sorted = Data::map(std::move(unknown));
    for (const auto& [key, value] : sorted.members()) {
        block.key(key);
        appendData(out, value, true);
    }
}

void appendEntry(std::string& out, const Entry& entry, int depth)
{
    if (entry.kind == Kind::Stray)
        return appendData(out, entry.fields.front().value, true);
    const bool onOneLine = entry.kind == Kind::Link;
    Block block(out, "{}", onOneLine ? Block::oneLine : depth);
    for (const Key key : keysOf(entry.kind)) {
        const KeyInfo& info = infoOf(key);
        if (key == Key::Format) {
            block.key(info.name);
            appendData(out, formatVersion, true);
        } else if (key == Key::Id && !entry.id.empty()) {
            block.key(info.name);
            appendText(out, entry.id);
        } else if (info.holdsEntries()) {
            appendChildren(out, block, entry, info, depth + 1);
        } else if (const Field* field = entry.find(key)) {
            block.key(info.name);
            if (!onOneLine && (info.shape == KeyShape::Map || info.shape == KeyShape::List) && info.fits(field->value))
                appendSpread(out, field->value, depth + 1);
            else
                appendData(out, field->value, true);
        }
    }
    appendUnknownKeys(out, block, entry);
    block.close();
}

} // namespace

std::string writeAsset(const Entry& root)
{
    if (root.kind == Kind::Script)
        return std::string(root.text(Key::Source));
    std::string out;
    appendEntry(out, root, 0);
    out += '\n';
    return out;
}

std::string writeData(const Data& data)
{
    std::string out;
    appendData(out, data, false);
    return out;
}

JsonLine& JsonLine::add(std::string_view key, const Data& value)
{
    if (m_text.size() > 1)
        m_text += ',';
    appendText(m_text, key);
    m_text += ':';
    appendData(m_text, value, false);
    return *this;
}

} // namespace cuewire
