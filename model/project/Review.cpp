#include "cuewire/project/Review.h"

#include "cuewire/schema/Warnings.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace {

/// Whether something there could raise an event that is known only by a text.
bool raisesByName(const Wiring& wiring)
{
    const auto isComputed = [](const Sending& sending) { return sending.name != noRow && !sending.forwards; };
    return std::ranges::any_of(wiring.sendings, isComputed);
}

/// The texts that could come to be an event's name or id during a run.
class Texts {
public:
    explicit Texts(const Project& project)
    {
        bool anyByName = false;
        for (const AssetPtr& asset : project.assets().all()) {
            const bool hasLinks = asset->hasObjects() || asset->kind() == Kind::Machine;
            const WiringPtr wiring = hasLinks ? project.wiring(asset) : nullptr;
            if (asset->kind() == Kind::Script)
                m_scripts.push_back(asset->root.text(Key::Source));
            anyByName = anyByName || (wiring && raisesByName(*wiring));
            for (const ComponentRow& component : wiring ? wiring->components : std::span<const ComponentRow>())
                addSettingsOfUnknownUse(component);
        }
        m_mayNameAny = std::ranges::any_of(m_scripts, joinsNames);
        if (anyByName || !m_scripts.empty()) {
            for (const AssetPtr& asset : project.assets().all())
                forEachEntry(asset->root, [this](const Entry& entry) { addValuesOf(entry); });
        }
    }

    bool mayName(const Asset& event) const
    {
        const auto isIn = [&](std::string_view script) {
            return script.find(event.name()) != std::string_view::npos ||
                   script.find(event.id()) != std::string_view::npos;
        };
        return m_mayNameAny || m_texts.contains(event.name()) || m_texts.contains(event.id()) ||
               std::ranges::any_of(m_scripts, isIn);
    }

private:
    /// Such a script could raise anything.
    static bool joinsNames(std::string_view script)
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

    /// Whether the first argument of a call is one text in quotes.
    static bool startsWithWholeName(std::string_view call)
    {
        const std::size_t open = call.find_first_not_of(" \t\r\n(");
        if (open == std::string_view::npos || (call[open] != '"' && call[open] != '\''))
            return false;
        const std::size_t close = call.find(call[open], open + 1);
        const std::size_t next =
            close == std::string_view::npos ? close : call.find_first_not_of(" \t\r\n)", close + 1);
        return next == std::string_view::npos || (call[next] != '.' && call[next] != ':');
    }

    /// A game's component may raise the event in a setting that is not declared, or is declared without a role.
    void addSettingsOfUnknownUse(const ComponentRow& component)
    {
        if (component.type && !component.type->isOfProject())
            return;
        for (const auto& [name, value] : component.entry->data(Key::Properties).members()) {
            const PropertyInfo* property = component.type ? findNamed(component.type->properties, name) : nullptr;
            if (!property || property->onlyNamesEvent)
                add(value);
        }
    }

    void addValuesOf(const Entry& entry)
    {
        for (const Key key : {Key::Args, Key::Raise, Key::Properties, Key::Initial, Key::Arguments, Key::Overrides,
                              Key::DeclaredProperties})
            add(entry.written(key));
    }

    void add(const Data& value)
    {
        if (value.is<std::string>())
            m_texts.insert(fileNameOf(value.text()));
        for (const Data& item : value.items())
            add(item);
        for (const Data::Member& member : value.members())
            add(member.value);
    }

    std::set<std::string_view> m_texts;
    std::vector<std::string_view> m_scripts;
    bool m_mayNameAny = false;
};

std::vector<Problem> eventsNeverRaised(const Project& project)
{
    std::vector<Problem> problems;
    std::optional<Texts> texts;
    for (const AssetPtr& event : project.assets().all()) {
        // The file that cannot be read may be the one that raises it.
        if (event->fault)
            return {};
        if (event->kind() != Kind::Event)
            continue;
        const UseCounts counts = project.useCounts(event->id());
        if (counts.hears == 0 || counts.raises > 0 || !project.assets().find(event->id()))
            continue;
        if (!(texts ? *texts : texts.emplace(project)).mayName(*event))
            problems.push_back(
                {code::neverRaised,
                 fmt::format("{} has listeners, but nothing in the project raises it. If the game's code "
                             "does, silence this warning.",
                             event->name()),
                 event->path, std::max(event->root.line, 1U), event->address()});
    }
    return problems;
}

} // namespace

std::vector<Problem> review(const Project& project)
{
    std::vector<Problem> problems = project.problems();
    std::ranges::move(eventsNeverRaised(project), std::back_inserter(problems));
    // The compiler has left out what is silenced among its own.
    std::erase_if(problems, [&](const Problem& problem) {
        const Entry* entry = problem.isError() ? nullptr : project.entry(problem.address);
        return entry && silences(*entry, problem.code);
    });
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    return problems;
}

} // namespace cuewire
