#include "cuewire/edit/DeclarationEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/Renaming.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// Takes the variable's name, and the type's.
constexpr std::string_view scriptTemplate = R"(-- Save this file and Cuewire takes it in, also while playing.
local {0} = component("{1}", {{ note = "Counts up to a goal." }})

-- What the inspector shows, what links can call, and what they can hang on.
property("count", "int", 0)
property("goal", "int", 3, {{ minimum = 1 }})
method("add", "amount: int")
output("changed", "int")

-- Events that a designer picks in the inspector.
hears("resetsOn", "reset")
raises("goalReached")

function {0}:add(amount)
    self.count = self.count + amount
    self:signal("changed", self.count)
    if self.count >= self.goal then
        print(self.object, "reached", self.goal)
        self:raise("goalReached")
    end
end

function {0}:reset()
    self.count = 0
end

-- There are also onStart(), onUpdate(seconds), onKey(key, isDown) and more, and world.raise, world.get, world.set…
)";

std::string withoutSpaces(std::string_view typed)
{
    std::string name;
    bool startsWord = false;
    for (const char& c : typed) {
        const bool isSpace = static_cast<unsigned char>(c) <= ' ';
        if (!isSpace)
            name += startsWord && !name.empty() ? capitalized({&c, 1}) : std::string(1, c);
        startsWord = isSpace;
    }
    return name;
}

std::string claimTypeName(Draft& draft, std::string_view typed, std::string_view current = {})
{
    std::string name = typeNameFor(typed);
    const ComponentType* other = draft.project.catalog().find(name);
    if (name.empty())
        draft.refuse("A name cannot be empty.");
    else if (other && name != current && other->name == name)
        draft.refuse(fmt::format("There is already a component named {}.", inQuotes(spacedWords(name))));
    return name;
}

const Entry& declarationToEdit(Draft& draft, const Address& declaration)
{
    static const Entry none = Entry::make(Kind::Declaration, {});
    const Entry* entry = findDeclaration(draft.project, declaration);
    if (!entry)
        draft.refuse("That declaration is gone, or has no id of its own. Mend that in Problems first.");
    return entry ? *entry : none;
}

/// Null where another declaration, a script or the code has taken its place.
const ComponentType* typeInUse(const Project& project, const Address& declaration, const Entry& entry)
{
    const ComponentType* type = project.catalog().find(entry.text(Key::Name));
    return type && declarationAddress(project, *type) == declaration ? type : nullptr;
}

bool hasMember(const Data& members, std::string_view name)
{
    return std::ranges::any_of(members.items(), [&](const Data& member) { return member["name"].text() == name; });
}

} // namespace

std::string typeNameFor(std::string_view typed)
{
    return capitalized(withoutSpaces(typed));
}

const Entry* findDeclaration(const Project& project, const Address& declaration)
{
    const AssetPtr file = project.assets().find(declaration.asset);
    if (!file || declaration.isAsset() || std::ranges::count(file->root.children, declaration.entry, &Entry::id) != 1)
        return nullptr;
    return &*std::ranges::find(file->root.children, declaration.entry, &Entry::id);
}

Address declarationAddress(const Project& project, const ComponentType& type)
{
    const AssetPtr file = project.assets().at(type.file);
    if (!file)
        return {};
    for (const Entry& entry : file->root.childrenIn(Key::Types)) {
        if (entry.text(Key::Name) == type.name)
            return {file->id(), entry.id};
    }
    return file->address();
}

Address declareType(Draft& draft, std::string_view name, std::string_view listId)
{
    const std::string typeName = claimTypeName(draft, name);
    Entry entry = Entry::makeIn(Key::Types, draft.ids.make(typeName), {{Key::Name, typeName}});
    const Id id = entry.id;
    const auto lists = draft.project.assets().ofKind({Kind::Declarations});
    if (!listId.empty() || !lists.empty())
        return draft.insert({listId.empty() ? lists[0]->id() : Id(listId)}, std::move(entry));
    Entry root = Entry::make(Kind::Declarations, {});
    root.children.push_back(std::move(entry));
    return createAsset(draft, {}, freeName(draft.project, {}, "Game", Kind::Declarations), std::move(root)).sibling(id);
}

void renameType(Draft& draft, const Address& declaration, std::string_view name)
{
    const Entry& entry = declarationToEdit(draft, declaration);
    const std::string now = claimTypeName(draft, name, entry.text(Key::Name));
    if (const ComponentType* type = typeInUse(draft.project, declaration, entry))
        renameUses(draft, *type, Key::Types, type->name, now);
    draft.set(declaration, Key::Name, now);
}

void removeType(Draft& draft, const Address& declaration)
{
    declarationToEdit(draft, declaration);
    draft.add(RemoveEntry{declaration});
}

void addMember(Draft& draft, const Address& declaration, Key list)
{
    const Data& members = declarationToEdit(draft, declaration).data(list);
    std::string stem = list == Key::DeclaredMethods ? "newMethod" : "newOutput";
    Data member = Data::map({});
    if (list == Key::DeclaredProperties) {
        stem = "newProperty";
        member = member.with("type", infoOf(Type::Int).name);
    }
    std::string name = stem;
    for (int number = 2; hasMember(members, name); ++number)
        name = stem + std::to_string(number);
    draft.set(declaration, list, members.withItem(members.items().size(), member.with("name", name)));
}

void renameMember(Draft& draft, const Address& declaration, Key list, std::size_t place, std::string_view name)
{
    const Entry& entry = declarationToEdit(draft, declaration);
    const Data& members = entry.data(list);
    if (place >= members.items().size())
        return;
    const Data& member = members.items()[place];
    const std::string_view before = member["name"].text();
    std::string now = withoutSpaces(name);
    if (now.empty())
        return draft.refuse("A name cannot be empty.");
    now.replace(0, 1, lowerAscii(now.substr(0, 1)));
    const ComponentType* type = typeInUse(draft.project, declaration, entry);
    if (now != before &&
        (hasMember(members, now) || (type && list == Key::DeclaredMethods && findNamed(type->methods, now))))
        return draft.refuse(fmt::format("It already has one named {}.", inQuotes(spacedWords(now))));
    if (type)
        renameUses(draft, *type, list, before, now);
    draft.set(declaration, list, members.withItem(place, member.with("name", now)));
    if (list != Key::DeclaredMethods)
        return;
    Data::List properties;
    for (const Data& property : entry.data(Key::DeclaredProperties).items())
        properties.push_back(property["method"] == member["name"] ? property.with("method", now) : property);
    if (!properties.empty())
        draft.set(declaration, Key::DeclaredProperties, Data::list(std::move(properties)));
}

void replaceMember(Draft& draft, const Address& declaration, Key list, std::size_t place, const Data& member)
{
    const Data& members = declarationToEdit(draft, declaration).data(list);
    if (place < members.items().size())
        draft.set(declaration, list, member.isNull() ? members.withoutItem(place) : members.withItem(place, member));
}

Address createScript(Draft& draft, std::string_view folder, std::string_view name)
{
    const std::string typeName = claimTypeName(draft, name);
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const bool suitsLua = !typeName.empty() && isLetter(typeName[0]) &&
                          std::ranges::all_of(typeName, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
    // The name is a file's too, so it holds no quote or backslash.
    const std::string source = fmt::format(scriptTemplate, suitsLua ? typeName : "Component", typeName);
    return createAsset(draft, folder, name, Entry::make(Kind::Script, {}, {{Key::Source, source}}));
}

} // namespace cuewire
