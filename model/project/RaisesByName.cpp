#include "cuewire/project/RaisesByName.h"

#include <array>

namespace cuewire {
namespace {

/// Whether the first argument of a call is one text in quotes.
bool startsWithWholeName(std::string_view call)
{
    const std::size_t open = call.find_first_not_of(" \t\r\n(");
    if (open == std::string_view::npos || (call[open] != '"' && call[open] != '\''))
        return false;
    const std::size_t close = call.find(call[open], open + 1);
    const std::size_t next = close == std::string_view::npos ? close : call.find_first_not_of(" \t\r\n)", close + 1);
    return next == std::string_view::npos || (call[next] != '.' && call[next] != ':');
}

/// Such a script could raise anything.
bool joinsNames(std::string_view script)
{
    const auto has = [&](std::string_view part) { return script.find(part) != std::string_view::npos; };
    if (std::ranges::none_of(std::array{"..", "format", "concat", "sub", "upper", "lower"}, has))
        return false;
    constexpr std::string_view word = "raise";
    for (std::size_t at = script.find(word); at != std::string_view::npos; at = script.find(word, at + 1)) {
        const std::string_view rest = script.substr(at + word.size());
        // A longer word is something else, and self:raise takes an event field, which counts by itself.
        const bool isOther = rest.starts_with('s') || rest.starts_with('d') || script.substr(0, at).ends_with(':');
        if (!isOther && !startsWithWholeName(rest))
            return true;
    }
    return false;
}

void addTextsIn(const Data& value, std::vector<std::string_view>& texts)
{
    if (value.is<std::string>())
        texts.push_back(fileNameOf(value.text()));
    for (const Data& item : value.items())
        addTextsIn(item, texts);
    for (const Data::Member& member : value.members())
        addTextsIn(member.value, texts);
}

/// A game's component may raise the event in a setting that is not declared, or is declared without a role.
std::vector<std::string_view> textsOfUnknownUse(const Wiring& wiring)
{
    std::vector<std::string_view> texts;
    for (const ComponentRow& component : wiring.components) {
        if (component.type && !component.type->isOfProject())
            continue;
        for (const auto& [name, value] : component.entry->data(Key::Properties).members()) {
            const PropertyInfo* property = component.type ? findNamed(component.type->properties, name) : nullptr;
            if (!property || property->onlyNamesEvent)
                addTextsIn(value, texts);
        }
    }
    return texts;
}

std::vector<std::string_view> textsOfValues(const Entry& root)
{
    std::vector<std::string_view> texts;
    forEachEntry(root, [&](const Entry& entry) {
        for (const Key key : {Key::Args, Key::Raise, Key::Properties, Key::Initial, Key::Arguments, Key::Overrides,
                              Key::DeclaredProperties})
            addTextsIn(entry.written(key), texts);
    });
    std::ranges::sort(texts);
    texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
    return texts;
}

} // namespace

RaisesByName::Texts& RaisesByName::textsOf(const WiringPtr& wiring)
{
    const auto isComputed = [](const Sending& sending) { return sending.name != noRow && !sending.forwards; };
    const auto [known, isNew] = m_texts.try_emplace(wiring);
    if (isNew)
        known->second = {std::ranges::any_of(wiring->sendings, isComputed), textsOfUnknownUse(*wiring), {}};
    return known->second;
}

void RaisesByName::readScripts(std::vector<AssetPtr> scripts)
{
    if (scripts == m_scripts)
        return;
    m_scripts = std::move(scripts);
    m_sources.clear();
    m_foundInScripts.clear();
    m_mayNameAny = false;
    for (const AssetPtr& script : m_scripts) {
        m_sources.append(script->root.text(Key::Source)).push_back('\0');
        m_mayNameAny = m_mayNameAny || joinsNames(script->root.text(Key::Source));
    }
}

bool RaisesByName::isInScripts(std::string_view text)
{
    const auto [known, isNew] = m_foundInScripts.try_emplace(std::string(text));
    if (isNew)
        known->second = m_sources.find(text) != std::string::npos;
    return known->second;
}

void RaisesByName::dropFrom(std::vector<AssetPtr>& events, const Project& project)
{
    readScripts(project.assets().ofKind({Kind::Script}));
    std::erase_if(m_texts, [](const auto& each) { return each.first.expired(); });
    std::unordered_map<std::string_view, bool> isNamed;
    for (const AssetPtr& event : events)
        isNamed.insert({{event->name(), false}, {event->id(), false}});
    const auto note = [&](std::span<const std::string_view> texts) {
        for (const std::string_view text : texts) {
            if (const auto found = isNamed.find(text); found != isNamed.end())
                found->second = true;
        }
    };

    std::vector<WiringPtr> wirings = project.withLinks();
    bool anyByName = !m_scripts.empty();
    for (const WiringPtr& wiring : wirings) {
        const Texts& texts = textsOf(wiring);
        anyByName = anyByName || texts.hasRaiseByName;
        note(texts.ofUnknownUse);
    }
    if (anyByName) {
        for (const AssetPtr& asset : project.assets().ofKind({Kind::Variable, Kind::Declarations}))
            wirings.push_back(project.wiring(asset));
        for (const WiringPtr& wiring : wirings) {
            auto& all = textsOf(wiring).all;
            note(all ? *all : all.emplace(textsOfValues(wiring->asset->root)));
        }
    }
    const auto mayBeRaisedAs = [&](std::string_view text) { return isNamed[text] || isInScripts(text); };
    std::erase_if(events, [&](const AssetPtr& event) {
        return m_mayNameAny || mayBeRaisedAs(event->name()) || mayBeRaisedAs(event->id());
    });
}

} // namespace cuewire
