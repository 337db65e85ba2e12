#include "cuewire/unity/Yaml.h"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <span>
#include <utility>

namespace cuewire::unity {
namespace {

using namespace std::string_view_literals;

template <class Number>
Number numberAtStartOf(std::string_view text)
{
    Number number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Makes the map a reference if its members are those of one.
bool foldReference(Yaml& map, std::span<Yaml> members)
{
    if (map.is != Yaml::Is::Map || members.empty() || members[0].key != "fileID"sv)
        return false;
    map.fileId = members[0].integer();
    map.is = map.fileId == 0 ? Yaml::Is::Null : Yaml::Is::Local;
    if (map.fileId != 0 && members.size() > 1 && isGuid(members[1].text)) {
        map.is = Yaml::Is::Foreign;
        map.text = std::move(members[1].text);
    }
    return true;
}

/// Drops what holds neither references nor calls, and says whether anything is left. A list's items keep their places.
bool prune(Yaml& node, bool keepsValues)
{
    if (node.isReference() || node.key == "m_PersistentCalls")
        return true;
    if (node.is == Yaml::Is::Text)
        return keepsValues || affectsWiring(node.key);
    // An instance may fill an empty list.
    bool matters = node.children.empty() && node.is == Yaml::Is::List;
    auto kept = node.children.begin();
    for (Yaml& child : node.children) {
        const bool childMatters = prune(child, keepsValues && node.is == Yaml::Is::Map);
        matters = matters || childMatters;
        if (!childMatters && node.is != Yaml::Is::List)
            continue;
        if (&*kept != &child)
            *kept = std::move(child);
        ++kept;
    }
    node.children.erase(kept, node.children.end());
    node.children.shrink_to_fit();
    return matters;
}

/// One parser for many documents, since making one costs as much as reading a small document. They are given to it one
/// at a time as a stream, so that it never reads ahead into the next.
class EventStream {
public:
    EventStream()
    {
        if (yaml_parser_initialize(&m_parser) == 0)
            throw std::bad_alloc();
        yaml_parser_set_input(&m_parser, read, this);
    }
    ~EventStream() { yaml_parser_delete(&m_parser); }
    EventStream(const EventStream&) = delete;
    EventStream& operator=(const EventStream&) = delete;

    void begin(std::string_view body)
    {
        m_unread = {"---\n", body, body.ends_with('\n') ? "...\n" : "\n...\n"};
        m_firstLine =
            std::exchange(m_nextLine, m_nextLine + std::ranges::count(body, '\n') + (body.ends_with('\n') ? 2 : 3)) + 1;
    }
    bool next(yaml_event_t& event) { return yaml_parser_parse(&m_parser, &event) != 0; }
    /// After a document's end: whether that was the end of all that it was given.
    bool canGoOn(const yaml_event_t& end) const
    {
        return end.start_mark.line + 1 == m_nextLine && m_unread.back().empty();
    }

    std::size_t lineOf(const yaml_mark_t& mark) const { return mark.line - std::min(mark.line, m_firstLine); }
    std::string fault() const { return m_parser.problem ? m_parser.problem : "out of memory"; }
    std::size_t faultLine() const { return m_parser.error == YAML_READER_ERROR ? 0 : lineOf(m_parser.problem_mark); }

private:
    static int read(void* stream, unsigned char* buffer, std::size_t room, std::size_t* size)
    {
        *size = 0;
        for (std::string_view& part : static_cast<EventStream*>(stream)->m_unread) {
            const std::size_t copied = part.copy(reinterpret_cast<char*>(buffer) + *size, room - *size);
            part.remove_prefix(copied);
            *size += copied;
        }
        return 1;
    }

    yaml_parser_t m_parser{};
    std::array<std::string_view, 3> m_unread;
    /// In the stream, of the body and of what will follow it.
    std::size_t m_firstLine = 0;
    std::size_t m_nextLine = 0;
};

class BodyParser {
public:
    /// Gives what came before a fault, too.
    Yaml run(std::string_view text)
    {
        if (!std::exchange(m_canGoOn, false))
            m_stream.emplace();
        m_stream->begin(text);
        fault.clear();
        m_nodes.clear();
        m_open.clear();
        m_hasKey = false;
        open(Yaml::Is::List);
        for (bool more = true; more;) {
            yaml_event_t event;
            if (!m_stream->next(event)) {
                fault = m_stream->fault();
                faultLine = m_stream->faultLine();
                break;
            }
            more = take(event);
            yaml_event_delete(&event);
        }
        while (m_open.size() > 1)
            close();
        return m_nodes.size() < 2 || m_nodes[1].children.empty() ? Yaml() : std::move(m_nodes[1].children[0]);
    }

    std::string fault;
    std::size_t faultLine = 0;

private:
    bool take(const yaml_event_t& event)
    {
        constexpr std::size_t deepest = 64;
        switch (event.type) {
        case YAML_MAPPING_START_EVENT: open(Yaml::Is::Map); break;
        case YAML_SEQUENCE_START_EVENT: open(Yaml::Is::List); break;
        case YAML_MAPPING_END_EVENT:
        case YAML_SEQUENCE_END_EVENT: close(); break;
        case YAML_SCALAR_EVENT:
            scalar({reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length});
            break;
        case YAML_DOCUMENT_END_EVENT: m_canGoOn = m_stream->canGoOn(event); return false;
        case YAML_STREAM_END_EVENT: return false;
        default: break;
        }
        if (m_open.size() > deepest) {
            fault = fmt::format("it nests more than {} deep", deepest);
            faultLine = m_stream->lineOf(event.start_mark);
        }
        return fault.empty();
    }

    /// In a map, a key has made the node already.
    Yaml& nextValue() { return std::exchange(m_hasKey, false) ? m_nodes.back() : m_nodes.emplace_back(); }

    void open(Yaml::Is is)
    {
        nextValue().is = is;
        m_open.push_back(m_nodes.size() - 1);
    }

    void scalar(std::string_view text)
    {
        const bool isKey = !m_hasKey && m_nodes[m_open.back()].is == Yaml::Is::Map;
        std::string& place = isKey ? m_nodes.emplace_back().key : nextValue().text;
        place = text;
        if (text.find('\0') != std::string_view::npos)
            std::erase(place, '\0');
        m_hasKey = isKey;
    }

    void close()
    {
        const std::size_t parent = m_open.back();
        const auto children = std::span(m_nodes).subspan(parent + 1);
        if (!foldReference(m_nodes[parent], children))
            m_nodes[parent].children.assign(std::move_iterator(children.begin()), std::move_iterator(children.end()));
        m_nodes.resize(parent + 1);
        m_open.pop_back();
        m_hasKey = false;
    }

    std::optional<EventStream> m_stream;
    bool m_canGoOn = false;
    /// Each open node, followed by its children so far. So a list of children is made once, at its full size.
    std::vector<Yaml> m_nodes;
    std::vector<std::size_t> m_open;
    bool m_hasKey = false;
};

/// Unity may escape a character past U+FFFF as two halves, which YAML does not allow.
std::string withPairsJoined(std::string_view body)
{
    constexpr std::size_t half = 6;
    const auto unitAt = [&](std::size_t at) {
        unsigned unit = 0;
        if (at + half <= body.size() && body.substr(at).starts_with("\\u"))
            std::from_chars(&body[at + 2], body.data() + at + half, unit, 16);
        return unit;
    };
    std::string joined;
    for (std::size_t at = 0; at < body.size();) {
        const unsigned high = unitAt(at) - 0xD800;
        const unsigned low = unitAt(at + half) - 0xDC00;
        const bool isPair = high < 0x400 && low < 0x400;
        const std::size_t length = isPair ? half * 2 : high < 0x800 ? half : body[at] == '\\' ? 2 : 1;
        if (high < 0x800)
            joined += fmt::format("\\U{:08X}", isPair ? 0x10000 + (high << 10U) + low : 0xFFFD);
        else
            joined += body.substr(at, length);
        at += length;
    }
    return joined;
}

/// Of Unity's own classes only a few keys matter, and a particle system runs to 100 KB. A key at the top is indented by
/// two spaces, and the further lines of its value never start like that with a letter.
std::string withoutOtherKeys(std::string_view body)
{
    static const std::set<std::string_view> keys{"m_GameObject", "m_Enabled",        "m_Name",          "m_IsActive",
                                                 "m_Component",  "m_Father",         "m_Children",      "m_RootOrder",
                                                 "m_Roots",      "m_PrefabInstance", "m_PrefabInternal"};
    std::string kept;
    bool keeps = true;
    while (!body.empty()) {
        const std::string_view line = body.substr(0, std::min(body.find('\n'), body.size() - 1) + 1);
        body.remove_prefix(line.size());
        if (line.size() > 2 && line.starts_with("  ") && line[2] >= 'A')
            keeps = keys.contains(line.substr(2, line.find(':') - 2));
        if (keeps)
            kept += line;
    }
    return kept;
}

bool isReadWhole(const Document& document)
{
    return document.isStripped || document.classId == classes::monoBehaviour ||
           document.classId == classes::prefabInstance;
}

} // namespace

const Yaml* Yaml::find(std::string_view name) const
{
    const auto found = std::ranges::find(children, name, &Yaml::key);
    return found == children.end() ? nullptr : &*found;
}

const Yaml& Yaml::operator[](std::string_view name) const
{
    static const Yaml nothing;
    const Yaml* found = find(name);
    return found ? *found : nothing;
}

const Yaml& Yaml::either(std::string_view name, std::string_view formerName) const
{
    return (*this)[find(name) ? name : formerName];
}

std::int64_t Yaml::integer() const
{
    return numberAtStartOf<std::int64_t>(text);
}

double Yaml::decimal() const
{
    constexpr double largest = std::numeric_limits<float>::max();
    const auto number = numberAtStartOf<double>(text);
    return std::isnan(number) ? 0 : std::clamp(number, -largest, largest);
}

bool isGuid(std::string_view text)
{
    return text.size() == 32 &&
           std::ranges::all_of(text, [](char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'); });
}

bool affectsWiring(std::string_view key)
{
    return key == "m_Enabled" || key == "_usage" || key == "eventID" || key == "m_ActionName" || key == "rid" ||
           key == "m_EditorClassIdentifier" || key.ends_with("escription");
}

Documents readDocuments(std::string_view text, Reading reading)
{
    constexpr std::string_view mark = "\n--- !u!";
    Documents documents;
    BodyParser parser;
    std::size_t linesBefore = 1;
    std::size_t counted = 0;
    for (std::size_t at = text.find(mark); at != std::string_view::npos;) {
        const std::size_t start = std::min(text.find('\n', at + 1), text.size() - 1) + 1;
        const std::string_view header = text.substr(at + mark.size(), start - at - mark.size());
        at = text.find(mark, std::max(start - 1, at + 1));
        const std::string_view body = text.substr(start, std::max(at, start) - start);
        Document document{numberAtStartOf<int>(header), numberAtStartOf<FileId>(header.substr(header.find('&') + 1)),
                          header.find("stripped") != std::string_view::npos};
        const bool isScript = document.classId == classes::monoBehaviour;
        if (reading == Reading::Assets && !isScript)
            continue;

        const bool whole = reading == Reading::Everything || isReadWhole(document);
        std::string reworded = whole ? std::string() : withoutOtherKeys(body);
        if (body.find("\\uD") != std::string_view::npos)
            reworded = withPairsJoined(body);
        document.body = parser.run(reworded.empty() ? body : reworded);
        if (!parser.fault.empty()) {
            linesBefore += std::ranges::count(text.substr(counted, start - counted), '\n');
            counted = start;
            documents.faults.push_back(
                fmt::format("{}: {}", linesBefore + (whole ? parser.faultLine : 0), parser.fault));
        }
        if (isScript && reading != Reading::Everything)
            prune(document.body, reading == Reading::Assets);
        documents.all.push_back(std::move(document));
    }
    return documents;
}

} // namespace cuewire::unity
