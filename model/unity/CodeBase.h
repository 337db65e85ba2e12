#pragma once

#include "cuewire/core/Value.h"
#include "cuewire/unity/Outline.h"

#include <memory>
#include <unordered_map>

namespace cuewire::unity {

/// A C# type with its generics filled in. Equal types are one object.
struct CodeType {
    /// A keyword where there is one: "float", never "Single".
    std::string_view name;
    /// Null where the source is absent.
    const ClassOutline* outline = nullptr;
    std::vector<const CodeType*> arguments = {};

    /// What a list or an array holds; any other type gives itself.
    const CodeType& element() const
    {
        return (name == "[]" || name == "List") && arguments.size() == 1 ? *arguments[0] : *this;
    }
    auto operator<=>(const CodeType&) const = default;
};

struct Member {
    const MemberOutline* outline = nullptr;
    const CodeType* type = nullptr;
    std::vector<const CodeType*> parameters = {};

    std::string_view name() const { return outline->name; }
};

/// All that a class has, its own members before those that it inherits.
struct Members {
    std::vector<Member> fields;
    /// Methods and properties.
    std::vector<Member> code;
    /// The first class in its line that has no source, such as MonoBehaviour. Null if the line ends without one.
    const CodeType* root = nullptr;
    /// Nothing but Unity's own members can be missing.
    bool isComplete = true;
    /// Places in `fields`, by the keys that Unity's files may have for them.
    std::map<std::string, std::size_t, std::less<>> fieldsByKey;
    std::multimap<std::string_view, std::size_t> codeByName;

    bool derivesFrom(std::string_view name) const { return root && root->name == name; }
    const Member* fieldSavedAs(std::string_view key) const;
    std::vector<const Member*> named(std::string_view name) const;
};

/// The classes of a project. Add all files before asking anything.
class CodeBase {
public:
    /// Gives the class that Unity would attach for a file of that name, if there is one.
    const ClassOutline* add(std::string_view fileStem, std::string code);

    bool hasClass(std::string_view name) const { return m_classes.contains(name); }
    const CodeType& typeOf(const ClassOutline& outline);
    const Members& membersOf(const CodeType& type);
    /// None for a struct that only stands for "nothing", and Any where Cuewire has no such type.
    Type valueTypeOf(const CodeType& type);

private:
    /// Where a name is written, and what the generics there stand for.
    struct Context {
        const ClassOutline& outline;
        const CodeType& type;
    };

    const ClassOutline* findClass(const TypeName& name, const ClassOutline& from) const;
    const CodeType& resolve(const TypeName& name, const Context& context, bool mayBeAlias = true);
    const CodeType* addMembers(const Context& context, Members& members);

    std::deque<FileOutline> m_files;
    std::unordered_map<std::string_view, std::vector<const ClassOutline*>> m_classes;
    std::map<CodeType, std::unique_ptr<Members>> m_types;
};

} // namespace cuewire::unity
