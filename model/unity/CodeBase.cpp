#include "cuewire/unity/CodeBase.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuewire::unity {
namespace {

/// Whether `inner` is `outer`, or lies in it.
bool isInScope(std::string_view inner, std::string_view outer)
{
    return outer.empty() || (inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '.'));
}

/// Higher for a class that C# would sooner take the name to mean; 0 if it cannot mean it.
std::size_t visibilityOf(const ClassOutline& candidate, const TypeName& name, const ClassOutline& from)
{
    if (candidate.generics.size() != name.arguments.size())
        return 0;
    if (!name.qualifier.empty())
        return ("." + candidate.scope).ends_with("." + name.qualifier) ? 1 : 0;
    if (isInScope(fmt::format("{}{}{}", from.scope, from.scope.empty() ? "" : ".", from.name), candidate.scope))
        return 2 + candidate.scope.size() * 2 + static_cast<std::size_t>(candidate.file == from.file);
    const auto opens = [&](const std::string& used) { return ("." + candidate.scope).ends_with("." + used); };
    const auto holds = [&](const TypeName& base) { return opens(std::string(base.name)); };
    return std::ranges::any_of(from.file->usings, opens) || std::ranges::any_of(from.bases, holds) ? 1 : 0;
}

bool isInterface(const CodeType& type)
{
    if (type.outline)
        return type.outline->is == ClassOutline::Is::Interface;
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    return type.name.size() > 1 && type.name[0] == 'I' && isCapital(type.name[1]);
}

std::string_view keywordFor(std::string_view name)
{
    static const std::map<std::string_view, std::string_view> keywords{{"Boolean", "bool"},  {"Int32", "int"},
                                                                       {"Int64", "long"},    {"Single", "float"},
                                                                       {"Double", "double"}, {"String", "string"}};
    const auto found = keywords.find(name);
    return found == keywords.end() ? name : found->second;
}

void indexMembers(Members& members)
{
    for (std::size_t place = 0; place < members.fields.size(); ++place) {
        const MemberOutline& field = *members.fields[place].outline;
        const bool isProperty = !field.body.empty();
        members.fieldsByKey.emplace(
            isProperty ? fmt::format("<{}>k__BackingField", field.name) : std::string(field.name), place);
    }
    for (std::size_t place = 0; place < members.fields.size(); ++place) {
        for (const std::string_view former : members.fields[place].outline->formerNames)
            members.fieldsByKey.emplace(former, place);
    }
    for (std::size_t place = 0; place < members.code.size(); ++place)
        members.codeByName.emplace(members.code[place].name(), place);
}

} // namespace

const Member* Members::fieldSavedAs(std::string_view key) const
{
    const auto found = fieldsByKey.find(key);
    return found == fieldsByKey.end() ? nullptr : &fields[found->second];
}

std::vector<const Member*> Members::named(std::string_view name) const
{
    std::vector<const Member*> found;
    for (auto [each, end] = codeByName.equal_range(name); each != end; ++each)
        found.push_back(&code[each->second]);
    return found;
}

const ClassOutline* CodeBase::add(std::string_view fileStem, std::string code)
{
    const ClassOutline* attached = nullptr;
    int bestFit = 0;
    for (const ClassOutline& outline : m_files.emplace_back(std::move(code)).classes) {
        m_classes[outline.name].push_back(&outline);
        const auto mentions = [&](std::string_view base) { return outline.bases[0].name == base; };
        int fit = 0;
        if (outline.name == fileStem)
            fit = outline.generics.empty() ? 4 : 3;
        else if (!outline.bases.empty() && outline.generics.empty())
            fit = mentions("MonoBehaviour") || mentions("ScriptableObject") ? 2 : 1;
        if (outline.is == ClassOutline::Is::Class && fit > bestFit) {
            attached = &outline;
            bestFit = fit;
        }
    }
    return attached;
}

const CodeType& CodeBase::typeOf(const ClassOutline& outline)
{
    return m_types.try_emplace({outline.name, &outline}).first->first;
}

const ClassOutline* CodeBase::findClass(const TypeName& name, const ClassOutline& from) const
{
    const auto candidates = m_classes.find(name.name);
    if (candidates == m_classes.end())
        return nullptr;
    const ClassOutline* best = nullptr;
    std::size_t highest = 0;
    for (const ClassOutline* candidate : candidates->second) {
        if (const std::size_t visibility = visibilityOf(*candidate, name, from); visibility > highest) {
            best = candidate;
            highest = visibility;
        }
    }
    return best;
}

const CodeType& CodeBase::resolve(const TypeName& name, const Context& context, bool mayBeAlias)
{
    const auto& generics = context.outline.generics;
    const auto place = static_cast<std::size_t>(std::ranges::find(generics, name.name) - generics.begin());
    if (place < generics.size() && place < context.type.arguments.size())
        return *context.type.arguments[place];
    const auto& aliases = context.outline.file->aliases;
    if (const auto alias = aliases.find(name.name); mayBeAlias && alias != aliases.end() && name.qualifier.empty())
        return resolve(alias->second, context, false);

    CodeType type{keywordFor(name.name), findClass(name, context.outline)};
    for (const TypeName& argument : name.arguments)
        type.arguments.push_back(&resolve(argument, context, mayBeAlias));
    return m_types.try_emplace(std::move(type)).first->first;
}

/// Gives the base class, if this part of the class names one.
const CodeType* CodeBase::addMembers(const Context& context, Members& members)
{
    members.isComplete = members.isComplete && context.outline.file->isWhole;
    for (const MemberOutline& outline : context.outline.members) {
        Member member{&outline, &resolve(outline.type, context)};
        for (const auto& parameter : outline.parameters)
            member.parameters.push_back(&resolve(parameter.type, context));
        if (outline.is != MemberOutline::Is::Field)
            members.code.push_back(std::move(member));
        else if (!outline.isStatic)
            members.fields.push_back(std::move(member));
    }
    const CodeType* base = context.outline.bases.empty() ? nullptr : &resolve(context.outline.bases[0], context);
    return base && !isInterface(*base) ? base : nullptr;
}

const Members& CodeBase::membersOf(const CodeType& type)
{
    constexpr std::size_t longestLine = 32;
    std::unique_ptr<Members>& known = m_types[type];
    if (known)
        return *known;
    known = std::make_unique<Members>();
    Members& members = *known;
    const CodeType* at = &type;
    for (std::size_t steps = 0; at && at->outline && steps < longestLine; ++steps) {
        const ClassOutline& outline = *at->outline;
        const CodeType* base = nullptr;
        for (const ClassOutline* part : m_classes.at(outline.name)) {
            const bool isSameClass = part->isPartial && outline.isPartial && part->scope == outline.scope &&
                                     part->generics.size() == outline.generics.size();
            if (const CodeType* named = part == &outline || isSameClass ? addMembers({*part, *at}, members) : nullptr)
                base = named;
        }
        at = base;
    }
    members.root = at;
    members.isComplete =
        members.isComplete && (!at || members.derivesFrom("MonoBehaviour") || members.derivesFrom("ScriptableObject") ||
                               members.derivesFrom("StateMachineBehaviour"));
    indexMembers(members);
    return members;
}

Type CodeBase::valueTypeOf(const CodeType& type)
{
    using enum Type;
    static const std::map<std::string_view, Type> known{{"bool", Bool},
                                                        {"int", Int},
                                                        {"long", Int},
                                                        {"short", Int},
                                                        {"byte", Int},
                                                        {"sbyte", Int},
                                                        {"uint", Int},
                                                        {"ulong", Int},
                                                        {"ushort", Int},
                                                        {"float", Float},
                                                        {"double", Float},
                                                        {"decimal", Float},
                                                        {"string", String},
                                                        {"char", String},
                                                        {"Vector2", Vector2},
                                                        {"Vector2Int", Vector2},
                                                        {"Vector3", Vector3},
                                                        {"Vector3Int", Vector3},
                                                        {"Color", Color},
                                                        {"Color32", Color},
                                                        {"GameObject", Object},
                                                        {"Transform", Object},
                                                        {"RectTransform", Object},
                                                        {"Component", Object},
                                                        {"Collider", Object},
                                                        {"Collider2D", Object},
                                                        {"MonoBehaviour", Object},
                                                        {"ScriptableObject", Object}};
    if (!type.outline) {
        const auto found = known.find(type.name);
        return found == known.end() ? Any : found->second;
    }
    if (type.outline->is == ClassOutline::Is::Enum)
        return Int;
    if (type.outline->is != ClassOutline::Is::Class && type.outline->is != ClassOutline::Is::Struct)
        return Any;
    const Members& members = membersOf(type);
    if (members.derivesFrom("MonoBehaviour") || members.derivesFrom("ScriptableObject"))
        return Object;
    // An empty class can be the base of real payloads, unless it has only the one instance that it hands out.
    const auto handsOutItself = [&](const MemberOutline& member) {
        return member.isStatic && member.type.name == type.name;
    };
    const bool isOnlyValue =
        type.outline->is == ClassOutline::Is::Struct || std::ranges::any_of(type.outline->members, handsOutItself);
    return isOnlyValue && members.fields.empty() && !members.root ? None : Any;
}

} // namespace cuewire::unity
