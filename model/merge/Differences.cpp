#include "cuewire/merge/Differences.h"

#include "cuewire/core/Text.h"
#include "cuewire/merge/SettingsMerge.h"
#include "cuewire/merge/Versions.h"
#include "cuewire/wiring/SettingWords.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// An entry of one version, with the words for it.
struct Told {
    const Wiring& wiring;
    Lineage lineage;

    const Entry& entry() const { return *lineage.back(); }
    std::string subject() const { return subjectText(wiring, lineage); }
    std::string owner() const { return lineage[1]->kind == Kind::Transition ? "Any state" : objectName(*lineage[1]); }
    std::string condition() const
    {
        return entry().has(Key::If) ? " if " + conditionText(wiring, entry().data(Key::If)) : "";
    }
    std::string inside() const
    {
        return entry().has(Key::Parent) ? "inside " + entryText(wiring, entry().data(Key::Parent)) : "at the top";
    }

    /// "calls Score · Counter · Add (1)", "listens to Hit", "goes to Idle on Stop".
    std::string doing() const
    {
        if (entry().kind == Kind::Listener)
            return "listens to " + heardText(wiring, entry());
        if (entry().kind == Kind::Transition) {
            const Data& target = entry().data(Key::Target);
            return (target.isNull() ? "stays " : "goes to " + entryText(wiring, target) + ' ') +
                   causeText(wiring, entry());
        }
        std::string text = responseText(wiring, entry());
        if (!entry().has(Key::Raise) && !entry().has(Key::Fire))
            return "calls " + text;
        const std::size_t verb = text.find(' ');
        return lowerAscii(text.substr(0, verb)) + (text.starts_with("Pass") ? "es" : "s") + text.substr(verb);
    }
    std::string doer() const { return entry().kind == Kind::Link ? occasionText(wiring, lineage) + ',' : owner(); }
    bool doesSomething() const
    {
        return entry().kind == Kind::Link || entry().kind == Kind::Listener || entry().kind == Kind::Transition;
    }
    /// Whether `doing` tells of this key.
    bool isInDoing(const std::string& name) const
    {
        if (entry().kind == Kind::Transition)
            return name == "event" || name == "after" || name == "finished" || name == "target";
        return entry().kind == Kind::Link ? isPartOfResponse(name) : entry().kind == Kind::Listener && name == "event";
    }
    /// A designer sees the listeners, not the component that holds them.
    bool onlyHoldsListeners() const
    {
        return entry().kind == Kind::Component && entry().text(Key::Type) == listenerComponentName &&
               !entry().children.empty();
    }
};

class Describer {
public:
    Describer(const Wiring& before, const Wiring& after)
        : m_wirings{&before, &after}, m_versions({&before.asset->root, &after.asset->root})
    {
    }

    std::vector<std::string> run()
    {
        visit(0);
        return std::move(m_sentences);
    }

private:
    static constexpr std::size_t earlier = 0;
    static constexpr std::size_t later = 1;

    template <class... Parts>
    void say(fmt::format_string<Parts...> form, Parts&&... parts)
    {
        m_sentences.push_back(fmt::format(form, std::forward<Parts>(parts)...));
    }

    Told told(std::size_t version, std::uint32_t number) const
    {
        Lineage lineage;
        for (; number != Versions::none; number = m_versions.placeOf(version, number).holder)
            lineage.insert(lineage.begin(), m_versions.entry(version, number));
        return {*m_wirings.at(version), std::move(lineage)};
    }

    void visit(std::uint32_t number)
    {
        const Entry* before = m_versions.entry(earlier, number);
        const Entry& after = *m_versions.entry(later, number);
        if (!before) {
            sayAdded(told(later, number));
        } else {
            if (m_versions.placeOf(earlier, number) != m_versions.placeOf(later, number))
                sayMoved(told(earlier, number), told(later, number));
            if (!haveSameSettings(*before, after))
                sayChanged(told(earlier, number), told(later, number));
            sayReordered(number);
        }
        for (const std::uint32_t child : m_versions.childrenOf(earlier, number))
            sayIfRemoved(child);
        for (const std::uint32_t child : m_versions.childrenOf(later, number))
            visit(child);
    }

    void sayAdded(const Told& now)
    {
        const Entry& entry = now.entry();
        Data unsaid = settingsOf(entry).with("id", {}).with("position", {});
        const auto said = [&](std::initializer_list<std::string_view> names) {
            for (const std::string_view name : names)
                unsaid = unsaid.with(name, {});
        };
        if (now.doesSomething()) {
            const bool isInCause = entry.kind == Kind::Transition &&
                                   causeText(now.wiring, entry).starts_with("when ") && !entry.flag(Key::Finished);
            say("{} now {}{}.", now.doer(), now.doing(), isInCause ? "" : now.condition());
            said({"if"});
        } else if (entry.kind == Kind::Component) {
            if (!now.onlyHoldsListeners())
                say("{} is new.", now.subject());
            said({"type"});
        } else {
            say("{} is new{}{}.", now.subject(), entry.has(Key::Parent) ? ", " + now.inside() : "",
                entry.has(Key::Prefab) ? ", an instance of " + assetName(now.wiring, entry.text(Key::Prefab)) : "");
            said({"name", "parent", "prefab", ""});
        }
        for (const auto& [name, value] : unsaid.members()) {
            if (!now.isInDoing(name))
                saySetting(nullptr, now, {name}, {}, value);
        }
    }

    void sayIfRemoved(std::uint32_t number)
    {
        if (m_versions.entry(later, number))
            return;
        const Told then = told(earlier, number);
        if (then.doesSomething()) {
            say("{} no longer {}.", then.doer(), then.doing());
        } else if (then.onlyHoldsListeners()) {
            for (const std::uint32_t listener : m_versions.childrenOf(earlier, number))
                sayIfRemoved(listener);
        } else {
            say("{} was deleted.", then.subject());
        }
    }

    void sayMoved(const Told& then, const Told& now)
    {
        if (!now.doesSomething())
            say("{} was moved to {}.", then.subject(), now.owner());
        else if (now.doer() != then.doer())
            say("{} now {}; before, {} did.", now.doer(), now.doing(), then.doer());
        else
            say("{} was moved to another {}.", then.subject(), nounFor(now.lineage[now.lineage.size() - 2]->kind));
    }

    void sayChanged(const Told& then, const Told& now)
    {
        const Data before = settingsOf(then.entry());
        const Data after = settingsOf(now.entry());
        const bool doesOtherwise = now.doesSomething() && then.doing() != now.doing();
        bool hasSaidSo = false;
        for (const std::string& name : namesInAny({&before, &after})) {
            if (before[name] == after[name])
                continue;
            if (doesOtherwise && now.isInDoing(name)) {
                if (!std::exchange(hasSaidSo, true))
                    say("{} now {}, and no longer {}.", now.doer(), now.doing(), then.doing());
            } else if (name == "name" && now.lineage.size() > 1) {
                say("{} was renamed to {}.", then.subject(), objectName(now.entry()));
            } else if (name == "parent") {
                say("{} is now {} (it was {}).", now.subject(), now.inside(), then.inside());
            } else if (name == "position" && now.entry().kind == Kind::State) {
                say("{} is drawn somewhere else.", now.subject());
            } else {
                saySetting(&then, now, {name}, before[name], after[name]);
            }
        }
    }

    /// `then` is null for an entry that is new.
    void saySetting(const Told* then, const Told& now, const SettingPath& path, const Data& before, const Data& after)
    {
        const auto isMap = [](const Data& data) { return data.isNull() || data.is<Data::Map>(); };
        const auto textOf = [&](const Told& told, const Data& value) {
            return settingText(told.wiring, told.entry(), path, value);
        };
        if (path == SettingPath{"conflicts"}) {
            say("{} {}.", now.subject(),
                after.items().size() > before.items().size() ? "has a merge conflict"
                                                             : "had a merge conflict, now settled");
        } else if (path == SettingPath{"steps"} && after.is<Data::List>()) {
            saySteps(then ? *then : now, now, before, after);
        } else if (holdsSettings(path) && isMap(before) && isMap(after)) {
            sayMembers(then, now, path, before, after);
        } else if (const auto named = holdsNamedItems(path) ? itemsByName(after) : std::nullopt;
                   named && itemsByName(before) && *named != *itemsByName(before)) {
            sayMembers(then, now, path, *itemsByName(before), *named);
        } else if (path.size() == 1 && (path[0] == "enabled" || path[0] == "active") && after != before) {
            say("{} is switched {}.", now.subject(), textOf(now, after));
        } else {
            const std::string name = settingName(now.wiring, now.entry(), path);
            if (then && holdsNamedItems(std::span(path).first(1)) && now.entry().kind != Kind::Component &&
                after.isNull())
                say("{}: {} was deleted.", now.subject(), name);
            else if (then && (!before.isNull() || (now.entry().kind != Kind::Declaration && now.lineage.size() != 1)))
                say("{}: {} is now {} (it was {}).", now.subject(), name, textOf(now, after), textOf(*then, before));
            else
                say("{}: {} is {}.", now.subject(), name, textOf(now, after));
        }
    }

    void sayMembers(const Told* then, const Told& now, SettingPath path, const Data& before, const Data& after)
    {
        path.emplace_back();
        for (const std::string& name : namesInAny({&before, &after})) {
            path.back() = name;
            if (before[name] != after[name] || !memberOf(before, name) != !memberOf(after, name))
                saySetting(then, now, path, before[name], after[name]);
        }
    }

    void saySteps(const Told& then, const Told& now, const Data& before, const Data& after)
    {
        const SettingPath path{"steps", ""};
        for (const Stretch& stretch : changedStretches(before.items(), after.items())) {
            for (std::size_t i = stretch.from; i < stretch.to; ++i)
                say("Step {} was taken out: {}.", i + 1,
                    settingText(then.wiring, then.entry(), path, before.items()[i]));
            for (const Data& step : stretch.items)
                say("Step {} is new: {}.", &step - after.items().data() + 1,
                    settingText(now.wiring, now.entry(), path, step));
        }
    }

    void sayReordered(std::uint32_t number)
    {
        if (std::ranges::equal(m_versions.childrenOf(earlier, number), m_versions.childrenOf(later, number)))
            return;
        // The order of objects or states counts only among siblings.
        const auto siblingsIn = [&](std::size_t version) {
            std::map<std::pair<Versions::Place, std::string_view>, Numbers> lists;
            for (const std::uint32_t child : m_versions.childrenOf(version, number))
                lists[{m_versions.placeOf(version, child),
                       m_versions.entry(version, child)->written(Key::Parent).text()}]
                    .push_back(child);
            return lists;
        };
        auto before = siblingsIn(earlier);
        for (const auto& [place, list] : siblingsIn(later)) {
            const auto kept = placesKept(before[place], list);
            const std::set<std::uint32_t> wereHere(before[place].begin(), before[place].end());
            for (std::size_t i = 0; i < list.size(); ++i) {
                if (!kept[i] && wereHere.contains(list[i]))
                    say("{} now comes {}.", told(later, list[i]).subject(),
                        i == 0 ? "first" : "after " + siblingText(told(later, list[i - 1])));
            }
        }
    }

    static std::string siblingText(const Told& sibling)
    {
        return sibling.entry().kind == Kind::Link ? responseText(sibling.wiring, sibling.entry()) : sibling.subject();
    }

    std::array<const Wiring*, 2> m_wirings;
    Versions m_versions;
    std::vector<std::string> m_sentences;
};

} // namespace

std::vector<std::string> describeChanges(const Wiring& before, const Wiring& after)
{
    return Describer(before, after).run();
}

} // namespace cuewire
