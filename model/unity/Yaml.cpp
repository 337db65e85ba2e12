#include "cuewire/unity/Yaml.h"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace cuewire::unity {
namespace {

template <class Number>
Number numberAtStartOf(std::string_view text)
{
    Number number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

void foldReference(Yaml& map)
{
    if (map.is != Yaml::Is::Map || map.children.empty() || map.children[0].key != "fileID")
        return;
    map.fileId = map.children[0].integer();
    if (const std::string& guid = map["guid"].text; map.fileId != 0 && isGuid(guid))
        map.text = guid;
    map.is = map.text.empty() ? Yaml::Is::Local : Yaml::Is::Foreign;
    if (map.fileId == 0)
        map.is = Yaml::Is::Null;
    map.children = {};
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
    std::vector<Yaml> kept;
    for (Yaml& child : node.children) {
        const bool childMatters = prune(child, keepsValues && node.is == Yaml::Is::Map);
        matters = matters || childMatters;
        if (childMatters || node.is == Yaml::Is::List)
            kept.push_back(std::move(child));
    }
    node.children = std::move(kept);
    return matters;
}

class BodyParser {
public:
    explicit BodyParser(std::string_view text)
    {
        if (yaml_parser_initialize(&m_parser) == 0)
            throw std::bad_alloc();
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    ~BodyParser() { yaml_parser_delete(&m_parser); }
    BodyParser(const BodyParser&) = delete;
    BodyParser& operator=(const BodyParser&) = delete;

    /// Gives what came before a fault, too.
    Yaml run()
    {
        m_open.push_back({Yaml::Is::List});
        for (bool more = true; more;) {
            yaml_event_t event;
            if (yaml_parser_parse(&m_parser, &event) == 0) {
                fault = m_parser.problem ? m_parser.problem : "out of memory";
                faultLine = m_parser.error == YAML_READER_ERROR ? 0 : m_parser.problem_mark.line;
                break;
            }
            more = take(event);
            yaml_event_delete(&event);
        }
        while (m_open.size() > 1)
            close();
        auto& documents = m_open[0].children;
        return documents.empty() || documents[0].children.empty() ? Yaml() : std::move(documents[0].children[0]);
    }

    std::string fault;
    std::size_t faultLine = 0;

private:
    bool take(const yaml_event_t& event)
    {
        constexpr std::size_t deepest = 64;
        switch (event.type) {
        case YAML_MAPPING_START_EVENT: m_open.push_back({Yaml::Is::Map, takeKey()}); break;
        case YAML_SEQUENCE_START_EVENT: m_open.push_back({Yaml::Is::List, takeKey()}); break;
        case YAML_MAPPING_END_EVENT:
        case YAML_SEQUENCE_END_EVENT: close(); break;
        case YAML_SCALAR_EVENT:
            scalar({reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length});
            break;
        case YAML_DOCUMENT_END_EVENT:
        case YAML_STREAM_END_EVENT: return false;
        default: break;
        }
        if (m_open.size() > deepest) {
            fault = fmt::format("it nests more than {} deep", deepest);
            faultLine = event.start_mark.line;
        }
        return fault.empty();
    }

    std::string takeKey()
    {
        m_hasKey = false;
        return std::exchange(m_key, {});
    }

    void scalar(std::string text)
    {
        std::erase(text, '\0');
        if (m_open.back().is == Yaml::Is::Map && !m_hasKey) {
            m_key = std::move(text);
            m_hasKey = true;
        } else {
            m_open.back().children.push_back({Yaml::Is::Text, takeKey(), std::move(text)});
        }
    }

    void close()
    {
        foldReference(m_open.back());
        m_open[m_open.size() - 2].children.push_back(std::move(m_open.back()));
        m_open.pop_back();
    }

    yaml_parser_t m_parser{};
    std::vector<Yaml> m_open;
    std::string m_key;
    bool m_hasKey = false;
};

/// Of Unity's other components only the object and the switch matter, and a particle system runs to 100 KB.
std::string headOfComponent(std::string_view body)
{
    std::string head(body.substr(0, body.find('\n')));
    for (const std::string_view key : {"\n  m_GameObject:", "\n  m_Enabled:"}) {
        if (const std::size_t at = body.find(key); at != std::string_view::npos)
            head += body.substr(at, body.find('\n', at + 1) - at);
    }
    return head;
}

bool isReadWhole(const Document& document)
{
    using namespace classes;
    const int id = document.classId;
    return document.isStripped || document.isTransform() || id == gameObject || id == monoBehaviour ||
           id == prefabInstance || id == sceneRoots;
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
    return text.size() == 32 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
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
        const std::string head = whole ? std::string() : headOfComponent(body);
        BodyParser parser(whole ? body : head);
        document.body = parser.run();
        if (!parser.fault.empty()) {
            linesBefore += std::ranges::count(text.substr(counted, start - counted), '\n');
            counted = start;
            documents.faults.push_back(fmt::format("{}: {}", linesBefore + parser.faultLine, parser.fault));
        }
        if (isScript && reading != Reading::Everything)
            prune(document.body, reading == Reading::Assets);
        documents.all.push_back(std::move(document));
    }
    return documents;
}

} // namespace cuewire::unity
