#include "cuewire/schema/Declarations.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace cuewire {
namespace {

class DeclarationReader {
public:
    DeclarationReader(const Asset& file, const Entry& entry, std::vector<Problem>& problems, const MemberLine& lineOf)
        : m_file(file), m_entry(entry), m_problems(problems), m_lineOf(lineOf), m_line(entry.line),
          m_type(blankType(std::string(entry.text(Key::Name)), std::string(entry.text(Key::Category)),
                           std::string(entry.text(Key::Note))))
    {
    }

    std::optional<ComponentType> read()
    {
        m_type.origin = Origin::Declared;
        m_type.file = m_file.path;
        m_type.line = m_entry.line;
        m_type.partial = m_entry.flag(Key::Partial);
        m_type.formerly = texts(m_entry.data(Key::Formerly), "formerly");
        if (m_type.name.empty()) {
            report(code::invalidValue, "A component type needs a name.");
            return std::nullopt;
        }
        readEach(Key::DeclaredMethods, "method", &DeclarationReader::readMethod);
        readEach(Key::DeclaredProperties, "property", &DeclarationReader::readProperty);
        readEach(Key::DeclaredOutputs, "output", &DeclarationReader::readOutput);
        if (std::max(m_type.methods.size(), m_type.outputs.size()) <= mostMembers &&
            m_type.properties.size() <= mostMembers)
            return std::move(m_type);
        m_member.clear();
        report(code::tooLarge, fmt::format("It has more than {} properties, outputs or methods (setters included). "
                                           "Split it in two.",
                                           mostMembers));
        return std::nullopt;
    }

private:
    void report(Code code, std::string_view message)
    {
        const std::string place = m_member.empty() ? m_type.name : m_type.name + ", " + m_member;
        m_problems.push_back({code, place.empty() ? std::string(message) : fmt::format("{}: {}", place, message),
                              m_file.path, std::max(m_line, 1U), m_file.address()});
    }

    void readEach(Key list, std::string_view noun, void (DeclarationReader::*readOne)(const Data&, std::string))
    {
        std::set<std::string_view> seen;
        const auto items = m_entry.data(list).items();
        for (std::size_t i = 0; i < items.size() && seen.size() <= mostMembers; ++i) {
            const std::string_view name = items[i]["name"].text();
            m_line = m_lineOf ? m_lineOf(list, i) : m_entry.find(list)->line;
            m_member = name.empty() ? "" : fmt::format("{} {}", noun, inQuotes(name));
            if (name.empty())
                report(code::invalidValue, fmt::format("Each {} needs a name.", noun));
            else if (!seen.insert(name).second)
                report(code::invalidValue, "Another has the same name. Rename one.");
            else
                (this->*readOne)(items[i], std::string(name));
        }
    }

    void expectOnly(const Data& member, std::vector<std::string_view> known)
    {
        known.insert(known.end(), {"name", "note", "inCode"});
        for (const auto& each : member.members()) {
            if (std::ranges::count(known, each.key) == 0)
                report(code::unknownKey, fmt::format("The key {} means nothing here, and is ignored.{}",
                                                     inQuotes(each.key), didYouMean(each.key, known)));
        }
    }

    std::vector<std::string> texts(const Data& list, std::string_view key)
    {
        std::vector<std::string> found;
        for (const Data& item : list.items()) {
            if (!item.text().empty())
                found.emplace_back(item.text());
        }
        if (!list.isNull() && (!list.is<Data::List>() || found.size() != list.items().size()))
            report(code::invalidValue, fmt::format("{} must be a list of names.", inQuotes(key)));
        return found;
    }

    std::optional<Type> typeIn(const Data& given, bool mayBeNone)
    {
        if (mayBeNone && given.isNull())
            return Type::None;
        std::vector<std::string> names;
        for (const TypeInfo& info : allTypes()) {
            if (info.name == given.text() && (mayBeNone || info.type != Type::None))
                return info.type;
            if (typeNamed(info.name))
                names.emplace_back(info.name);
        }
        report(code::invalidValue,
               fmt::format("{} is not a type. Use one of {}.", inQuotes(given.text()), joined(names, ", ")));
        return std::nullopt;
    }

    void readMethod(const Data& member, std::string name)
    {
        expectOnly(member, {"parameters", "formerly"});
        MethodInfo method{std::move(name), {}, std::string(member["note"].text())};
        method.formerly = texts(member["formerly"], "formerly");
        const Data& parameters = member["parameters"];
        if (!parameters.isNull() && !parameters.is<Data::List>())
            return report(code::invalidValue, "“parameters” must be a list in [ ].");
        for (const Data& parameter : parameters.items()) {
            expectOnly(parameter, {"type"});
            const auto type = typeIn(parameter["type"], false);
            if (!type)
                return;
            const std::string_view given = parameter["name"].text();
            method.parameters.push_back({std::string(given.empty() ? "value" : given), *type});
        }
        if (!findNamed(m_type.methods, method.name))
            m_type.methods.push_back(std::move(method));
        else if (method.parameters.size() != 1 || method.parameters[0].type.type() != Type::Bool)
            report(code::invalidValue, "Every component has this method already. Choose another name.");
    }

    void readOutput(const Data& member, std::string name)
    {
        expectOnly(member, {"payload"});
        if (const auto payload = typeIn(member["payload"], true))
            m_type.outputs.push_back({std::move(name), *payload, std::string(member["note"].text())});
    }

    void readLimits(const Data& member, PropertyInfo& property)
    {
        PropertyOptions& options = property.options;
        options.choices = texts(member["choices"], "choices");
        for (const auto& [key, limit] : {std::pair("minimum", &options.minimum), {"maximum", &options.maximum}}) {
            *limit = member[key].number().value_or(*limit);
            if (!member[key].isNull() && !member[key].number())
                report(code::invalidValue, fmt::format("{} must be a number.", inQuotes(key)));
        }
        std::vector<std::string> names;
        for (const auto& [name, refers] : referenceNames()) {
            names.emplace_back(name);
            if (name == member["refers"].text() && property.type == Type::String)
                options.refers = refers;
        }
        if (!member["refers"].isNull() && options.refers == Refers::Nothing)
            report(code::invalidValue, "“refers” is for a string, and must be one of " + joined(names, ", ") + ".");
    }

    void readProperty(const Data& member, std::string name)
    {
        if (member["type"].text() == eventFieldType)
            return readEventField(member, std::move(name));
        expectOnly(member, {"type", "initial", "choices", "minimum", "maximum", "refers", "setter"});
        const auto type = typeIn(member["type"], false);
        if (!type)
            return;
        PropertyInfo property{std::move(name), *type, Value::zero(*type), {.help = std::string(member["note"].text())}};
        property.options.setter = member["setter"].text();
        readLimits(member, property);
        if (const auto initial = toValue(member["initial"], *type))
            property.initial = *initial;
        else if (!member["initial"].isNull())
            report(code::typeMismatch, fmt::format("The initial value must be {}, but is {}.", infoOf(*type).phrase,
                                                   phraseFor(member["initial"])));

        MethodInfo setter = setterOf(property, m_type.properties.size());
        const auto listed = std::ranges::find(m_type.methods, setter.name, &MethodInfo::name);
        if (listed == m_type.methods.end())
            m_type.methods.push_back(std::move(setter));
        else if (listed->action == Action::Call && listed->sets < 0 && takesJust(*listed, *type))
            listed->sets = setter.sets;
        m_type.properties.push_back(std::move(property));
    }

    void readEventField(const Data& member, std::string name)
    {
        expectOnly(member, {"type", "role", "payload", "method"});
        const auto payload = typeIn(member["payload"], true);
        if (!payload)
            return;
        PropertyInfo field{std::move(name), Type::String, std::string(), {.refers = Refers::Event}};
        field.options.help = member["note"].text();
        field.payload = *payload;
        field.fitsAnyEvent = member["payload"].isNull();
        field.onlyNamesEvent = member["role"].isNull();
        const std::string_view role = member["role"].text();
        if (!field.onlyNamesEvent && role != "raises" && role != "hears")
            return report(code::invalidValue,
                          fmt::format("The role is {}, but must be raises or hears.", inQuotes(role)));
        if (role != "hears" || findHearer(field, member["method"].text()))
            m_type.properties.push_back(std::move(field));
    }

    bool findHearer(PropertyInfo& field, std::string_view given)
    {
        field.heardBy = given.empty() ? field.name : given;
        const MethodInfo* method = findNamed(m_type.methods, field.heardBy);
        if (!method) {
            m_type.methods.push_back({field.heardBy, {}, "Hears " + spacedWords(field.name) + "."});
            if (field.payload != Type::None)
                m_type.methods.back().parameters.push_back({"value", field.payload});
        } else if (method->parameters.empty()) {
            field.payload = Type::None;
        } else if (method->parameters.size() == 1 &&
                   (field.fitsAnyEvent || method->parameters[0].type.accepts(field.payload))) {
            field.payload = method->parameters[0].type.type();
        } else {
            report(code::typeMismatch,
                   fmt::format("Its method {} must take the event's payload, or nothing.", inQuotes(field.heardBy)));
            return false;
        }
        field.fitsAnyEvent = field.payload == Type::None;
        return true;
    }

    const Asset& m_file;
    const Entry& m_entry;
    std::vector<Problem>& m_problems;
    const MemberLine& m_lineOf;
    /// Where problems are reported.
    std::uint32_t m_line;
    std::string m_member;
    ComponentType m_type;
};

void checkDeclarationKeys(const Asset& file, const Entry& entry, std::vector<Problem>& problems)
{
    const auto report = [&](Code code, std::uint32_t line, std::string message) {
        problems.push_back({code, std::move(message), file.path, std::max(line, 1U), file.address()});
    };
    std::vector<std::string_view> known;
    for (const Key key : keysOf(Kind::Declaration))
        known.push_back(infoOf(key).name);
    for (const Field& field : entry.fields) {
        if (field.key == Key::Unknown) {
            const std::string& name = field.value.members().front().key;
            report(code::unknownKey, field.line,
                   fmt::format("The key {} means nothing here, and is ignored.{}", inQuotes(name),
                               didYouMean(name, known)));
        } else if (!infoOf(field.key).fits(field.value)) {
            report(code::invalidValue, field.line,
                   fmt::format("{} cannot be {}.", inQuotes(infoOf(field.key).name), phraseFor(field.value)));
        }
    }
}

} // namespace

std::span<const std::pair<std::string_view, Refers>> referenceNames()
{
    static constexpr std::array<std::pair<std::string_view, Refers>, 7> names{{{"key", Refers::KeyboardKey},
                                                                               {"scene", Refers::Scene},
                                                                               {"prefab", Refers::Prefab},
                                                                               {"set", Refers::Set},
                                                                               {"machine", Refers::Machine},
                                                                               {"image", Refers::ImageFile},
                                                                               {"sound", Refers::SoundFile}}};
    return names;
}

void readDeclaration(const Asset& file, const Entry& declaration, Declared& into, const MemberLine& lineOf)
{
    if (auto type = DeclarationReader(file, declaration, into.problems, lineOf).read())
        into.types.push_back(std::move(*type));
}

Declared readDeclarations(const Asset& file)
{
    Declared declared;
    std::set<std::string_view> ids;
    for (const Entry& entry : file.root.childrenIn(Key::Types)) {
        if (!isValidId(entry.id) || !ids.insert(entry.id).second) {
            declared.problems.push_back({isValidId(entry.id) ? code::duplicateId : code::invalidValue,
                                         fmt::format("{} needs an id of its own, of letters, digits, “_”, “.” and “-”.",
                                                     inQuotes(entry.text(Key::Name))),
                                         file.path, std::max(entry.line, 1U), Address{file.id(), entry.id}});
        }
        checkDeclarationKeys(file, entry, declared.problems);
        readDeclaration(file, entry, declared);
    }
    return declared;
}

} // namespace cuewire
