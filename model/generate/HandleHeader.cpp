#include "cuewire/generate/HandleHeader.h"

#include "cuewire/core/Text.h"
#include "cuewire/generate/CppText.h"
#include "cuewire/project/FileSaving.h"
#include "cuewire/project/Project.h"
#include "cuewire/schema/Types.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

constexpr std::string_view banner = "// Written by `cuewire generate`";

/// A half-finished scene should not stop a programmer's build, nor a large one slow it.
class EventsAndVariables final : public FileSource {
public:
    explicit EventsAndVariables(const FileSource& all) : m_all(all) {}

    Listing list() const override
    {
        Listing listing = m_all.list();
        std::erase_if(listing.files, [](const std::string& path) {
            return kindOfFile(path) != Kind::Event && kindOfFile(path) != Kind::Variable;
        });
        return listing;
    }
    Result<std::string, Problem> read(std::string_view path) const override { return m_all.read(path); }

private:
    const FileSource& m_all;
};

std::string_view cppTypeOf(Type type)
{
    switch (type) {
    case Type::None: return "void";
    case Type::Bool: return "bool";
    case Type::Int: return "std::int64_t";
    case Type::Float: return "double";
    case Type::String: return "std::string";
    case Type::Vector2: return "cuewire::Vector2";
    case Type::Vector3: return "cuewire::Vector3";
    case Type::Color: return "cuewire::Color";
    case Type::Object: return "cuewire::ObjectRef";
    case Type::Struct: return "cuewire::Struct";
    case Type::Any: break;
    }
    return "cuewire::Value";
}

class HeaderWriter {
public:
    explicit HeaderWriter(std::string_view inNamespace) : m_namespace(inNamespace) {}

    std::string write(const Assets& assets)
    {
        const std::string events = handles(assets.ofKind({Kind::Event}));
        const std::string variables = handles(assets.ofKind({Kind::Variable}));
        return fmt::format("{} from the project's events and variables. Edits here are lost.\n"
                           "#pragma once\n\n#include <cuewire/runtime/Handles.h>\n\n// NOLINTBEGIN\n\n"
                           "{}{}{}// NOLINTEND\n",
                           banner, m_structs, inside("::events", events), inside("::variables", variables));
    }

private:
    std::string inside(std::string_view inner, std::string_view code) const
    {
        return fmt::format("namespace {0}{1} {{\n\n{2}}} // namespace {0}{1}\n\n", m_namespace, inner, code);
    }

    std::string handles(const std::vector<AssetPtr>& assets)
    {
        std::vector<cpp::Named> named;
        named.reserve(assets.size());
        for (const AssetPtr& asset : assets)
            named.push_back({asset->name(), folderOf(asset->path), asset->id()});
        const std::vector<std::string> identifiers = cpp::identifiersFor(named);
        std::string code;
        for (std::size_t i = 0; i < assets.size(); ++i)
            code += handle(*assets[i], identifiers[i]);
        return code;
    }

    std::string handle(const Asset& asset, const std::string& identifier)
    {
        const ValueType payload = payloadOf(asset.root).value();
        const std::string id = cpp::literal(asset.id());
        const std::string_view note = asset.root.text(Key::Note);
        // The path comes last, as a note could end in a backslash.
        const std::string comment =
            cpp::commentText(note.empty() ? asset.path : fmt::format("{} ({})", note, asset.path));
        const auto function = [&](std::string_view type, std::string_view result) {
            return fmt::format("/// {}\ninline {} {}(cuewire::World& world)\n{{\n    return {};\n}}\n\n", comment, type,
                               identifier, result);
        };
        if (payload.type() == Type::None)
            return function("cuewire::GameEvent", fmt::format("world.event({})", id));
        const std::string carried =
            payload.type() == Type::Struct ? addStruct(identifier, payload) : std::string(cppTypeOf(payload.type()));
        return function(
            fmt::format("cuewire::{}Handle<{}>", asset.kind() == Kind::Event ? "Event" : "Variable", carried),
            fmt::format("{{world, {}}}", id));
    }

    /// Gives its full name.
    std::string addStruct(const std::string& event, const ValueType& payload)
    {
        const std::string name = capitalized(event) + "Payload";
        std::string fullName = fmt::format("::{}::{}", m_namespace, name);
        std::vector<cpp::Named> named;
        for (const StructField& field : payload.fields())
            named.push_back({field.name, {}, field.name});
        const std::vector<std::string> identifiers = cpp::identifiersFor(named);
        std::string members;
        std::vector<std::string> fields;
        for (std::size_t i = 0; i < identifiers.size(); ++i) {
            const StructField& field = payload.fields()[i];
            members += fmt::format("    {} {} = {};\n", cppTypeOf(field.type), identifiers[i],
                                   field.type == Type::Any ? "std::string()" : "{}");
            fields.push_back(
                fmt::format("\n        PayloadField({}, &{}::{})", cpp::literal(field.name), fullName, identifiers[i]));
        }
        m_structs += inside({}, fmt::format("struct {} {{\n{}}};\n\n", name, members));
        m_structs += fmt::format("template <>\nstruct cuewire::PayloadTraits<{}> {{\n"
                                 "    static constexpr auto fields = std::make_tuple({});\n}};\n\n",
                                 fullName, joined(fields, ","));
        return fullName;
    }

    std::string_view m_namespace;
    std::string m_structs;
};

} // namespace

Result<std::string, std::vector<Problem>> handleHeader(const FileSource& source, std::string_view inNamespace)
{
    const Catalog catalog;
    const Project project(catalog, EventsAndVariables(source));
    std::vector<Problem> errors = project.problems();
    std::erase_if(errors, [](const Problem& problem) { return !problem.isError(); });
    if (!errors.empty())
        return errors;
    return HeaderWriter(inNamespace).write(project.assets());
}

Result<> saveHandleHeader(const std::filesystem::path& file, const std::string& text)
{
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    const FileChange change{toUtf8(file.filename()), text};
    if (std::filesystem::exists(file)) {
        const auto old = FolderSource(folder).read(change.path);
        if (old && *old == text)
            return {};
        if (!old || (!old->empty() && old->find(banner) == std::string::npos))
            return Refusal{fmt::format("{} is there already, and is no generated header.", inQuotes(toUtf8(file)))};
    }
    return saveFiles(folder, {&change, 1});
}

} // namespace cuewire
