#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cuewire::unity {

/// A type as it is written. An array is "[]" with one argument.
struct TypeName {
    std::string_view name = {};
    /// What stands before the name's last dot.
    std::string qualifier = {};
    std::vector<TypeName> arguments = {};
};

struct MemberOutline {
    /// A property that keeps its own value is also a field.
    enum class Is : std::uint8_t { Field, Property, Method };
    struct Parameter {
        std::string_view name;
        TypeName type;
    };

    Is is = Is::Field;
    std::string_view name = {};
    /// Of a method: what it returns.
    TypeName type = {};
    std::vector<Parameter> parameters = {};
    std::string_view body = {};
    std::string_view tooltip = {};
    std::vector<std::string_view> formerNames = {};
    bool isPublic = false;
    bool isStatic = false;
    bool isEvent = false;
    bool isSerialized = false;
    bool hasSetter = false;
};

struct ClassOutline {
    enum class Is : std::uint8_t { Class, Struct, Interface, Enum, Delegate };

    Is is = Is::Class;
    std::string_view name = {};
    /// Its namespace and the classes around it, with dots.
    std::string scope = {};
    std::vector<std::string_view> generics = {};
    std::vector<TypeName> bases = {};
    std::vector<MemberOutline> members = {};
    bool isPartial = false;
    const struct FileOutline* file = nullptr;
};

/// The declarations in one C# file. They are views into its text, so it stays where it is.
struct FileOutline {
    explicit FileOutline(std::string code);
    FileOutline(const FileOutline&) = delete;
    FileOutline& operator=(const FileOutline&) = delete;

    std::string text;
    std::vector<std::string> usings;
    std::map<std::string_view, TypeName> aliases;
    std::deque<ClassOutline> classes;
    /// False if its braces do not match, so that members may have been missed.
    bool isWhole = true;
};

} // namespace cuewire::unity
