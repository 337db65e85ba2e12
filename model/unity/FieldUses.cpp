#include "cuewire/unity/FieldUses.h"

#include "cuewire/unity/Names.h"
#include "cuewire/unity/Tokens.h"

#include <algorithm>
#include <span>

namespace cuewire::unity {
namespace {

using TokenSpan = std::span<const std::string_view>;
using Aliases = std::map<std::string_view, std::string_view>;

/// How far a lambda or an index is followed, which keeps the work linear.
constexpr std::size_t farthestLook = 200;

bool subscribes(std::string_view method)
{
    const auto starts = [&](std::string_view word) { return method.starts_with(word); };
    return starts("Register") || starts("Subscribe") || starts("Listen") || starts("Observe") ||
           (starts("Add") &&
            mentionsAny(method, {"Listener", "Observer", "Action", "Handler", "Subscriber", "Callback"}));
}

Words restOfStatement(TokenSpan tokens)
{
    Words words;
    int depth = 0;
    for (const std::string_view token : tokens.first(std::min(tokens.size(), farthestLook))) {
        depth += static_cast<int>(token == "{" || token == "(") - static_cast<int>(token == "}" || token == ")");
        if (depth < 0 || (depth == 0 && token == ";"))
            break;
        if (isWord(token))
            words.insert(token);
    }
    // In `this.Handler` it is the method that is subscribed.
    if (tokens.size() > 2 && (tokens[0] == "this" ? tokens[1] : tokens[2]) == ".")
        words.erase("this");
    return words;
}

/// What follows a name: `[i]`, `.Member` and so on, up to a call or a `+=`.
FieldUse useAtStartOf(TokenSpan tokens, const Shapes& shapes)
{
    const std::size_t end = std::min(tokens.size(), farthestLook);
    for (std::size_t at = 0; at + 1 < end;) {
        const std::string_view token = tokens[at];
        if (token == "+=")
            return {.hears = true, .handler = restOfStatement(tokens.subspan(at + 1))};
        if (token == "[") {
            while (at < end && tokens[at++] != "]") {
            }
            continue;
        }
        if (token != "." || at + 2 >= end)
            break;
        const std::string_view member = tokens[at + 1];
        at += 2;
        if (tokens[at] == "(" && subscribes(member))
            return {.hears = true, .handler = restOfStatement(tokens.subspan(at))};
        if (shapes.isRaiser(member) && tokens[at] != "+=" && tokens[at] != "-=" && tokens[at] != ".")
            return {.raises = true};
    }
    return {};
}

/// A property stands for the first field that it names.
Aliases propertyAliases(const Members& members)
{
    Aliases aliases;
    for (const Member& property : members.code) {
        if (property.outline->is != MemberOutline::Is::Property)
            continue;
        const auto tokens = tokensOf(property.outline->body);
        const auto field = std::ranges::find_if(tokens, [&](auto token) { return members.fieldSavedAs(token); });
        if (field != tokens.end())
            aliases.emplace(property.name(), *field);
    }
    return aliases;
}

} // namespace

FieldUses fieldUsesIn(const Members& members, const Shapes& shapes)
{
    FieldUses uses;
    const Aliases properties = propertyAliases(members);
    const Words disabling = reachedFrom({"OnDisable"}, members);
    for (const Member& method : members.code) {
        const auto tokens = tokensOf(method.outline->body);
        Aliases loops;
        for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
            if (tokens[at + 1] == "in")
                loops[tokens[at]] = tokens[at + 2];
            const FieldUse found =
                isWord(tokens[at]) ? useAtStartOf(TokenSpan(tokens).subspan(at + 1), shapes) : FieldUse();
            if (!found.isKnown())
                continue;
            const std::string_view written = loops.contains(tokens[at]) ? loops[tokens[at]] : tokens[at];
            const std::string_view name = properties.contains(written) ? properties.at(written) : written;
            FieldUse& use = uses[name];
            use.raises = use.raises || found.raises;
            use.hears = use.hears || found.hears;
            use.handler.insert(found.handler.begin(), found.handler.end());
            if (found.hears && (method.name() == "Awake" || method.name() == "Start"))
                use.staysSubscribed = !disabling.contains(name);
        }
    }
    return uses;
}

} // namespace cuewire::unity
