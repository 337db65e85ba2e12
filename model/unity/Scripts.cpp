#include "cuewire/unity/Scripts.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <array>

namespace cuewire::unity {
namespace {

constexpr FileId scriptInOwnFile = 11500000;

/// Unity's own scripts come without source. Until 2019.2 those for UI were in a DLL, with a file id each.
struct EngineScript {
    std::string_view name;
    std::string_view guid;
    FileId inDll = 0;
    std::optional<Type> passes = {};
};

constexpr std::array<EngineScript, 17> engineScripts{{
    {"Button", "4e29b1a8efbd4b44bb3f3716e73f07ff", 1392445389, Type::None},
    {"Toggle", "9085046f02f69544eb97fd06b6048fe2", 2109663825, Type::Bool},
    {"Slider", "67db9e8f0e2ae9c40bc1e2b64352a6b4", -113659843, Type::Float},
    {"Scrollbar", "2a4db7a114972834c8e4117be1d82ba3", -2061169968, Type::Float},
    {"ScrollRect", "1aa08ab6e0800fa44ae55d278d1423e3", 1367256648, Type::Vector2},
    {"Dropdown", "0d0b652f32a2cc243917e4028fa0f046", 853051423, Type::Int},
    {"InputField", "d199490a83bb2b844b9695cbf13b01ef", 575553740, Type::String},
    {"EventTrigger", "d0b148fe25e99eb48b9724523833bab1", -1862395651, Type::Any},
    {"EventSystem", "76c392e42b5098c458856cdf6ecaaaa1", -619905303},
    {"Image", "fe87c0e1cc204ed48ad3b37840f39efc", -765806418},
    {"RawImage", "1344c3c82d62a2a41a3576d8abb8e3ea", -98529514},
    {"Text", "5f7201a12d95ffc409449d95f23cf332", 708705254},
    {"TextMeshProUGUI", "f4688fdb7df04437aeb418b961361dc5"},
    {"TextMeshPro", "9541d86e2fd84c1d9990edf0852d74ab"},
    {"TMP_Dropdown", "7b743370ac3e4ec2a1668f5455a8ef8a", 0, Type::Int},
    {"TMP_InputField", "2da0c512f12947e489f739169773d7ca", 0, Type::String},
    {"PlayerInput", "62899f850307741f2a39c98a8b639597", 0, Type::Any},
}};

Data textOrNothing(std::string_view text)
{
    return text.empty() ? Data() : Data(text);
}

Data listOf(const std::map<std::string, Data>& members)
{
    Data::List items;
    for (const auto& [name, member] : members)
        items.push_back(member.with("name", name));
    return Data::list(std::move(items));
}

/// What Unity's inspector offers for a call. Room is left for those that links name.
void declareOffered(Script& script, CodeBase& code)
{
    constexpr std::size_t mostOffered = 100;
    std::size_t offered = 0;
    for (const std::size_t parameters : {0U, 1U}) {
        for (const Member& member : script.members->code) {
            const MemberOutline& outline = *member.outline;
            if (outline.isPublic && !outline.isStatic && member.type->name == "void" &&
                member.parameters.size() == parameters && offered++ < mostOffered)
                script.declareMethod(member, code);
        }
    }
}

} // namespace

std::string_view classNameIn(std::string_view assemblyTypeName)
{
    const std::string_view qualified = assemblyTypeName.substr(0, assemblyTypeName.find_first_of(",`"));
    return qualified.substr(qualified.find_last_of(".+:") + 1);
}

std::string Script::declareMethod(std::string_view method, const std::vector<Parameter>& parameters)
{
    Signature signature;
    Data::List declared;
    std::string overload = "With";
    for (const auto& [parameter, valueType, initial] : parameters) {
        if (valueType.type() == Type::None)
            continue;
        const std::string_view typeName = infoOf(signature.emplace_back(valueType.type())).name;
        declared.push_back(Data::map({{"name", parameter}, {"type", typeName}}));
        overload += capitalized(typeName);
    }
    std::string& given = m_overloads[{std::string(method), signature}];
    if (!given.empty())
        return given;
    given = method.starts_with("set_") ? "set" + capitalized(method.substr(4)) : std::string(method);
    while (m_methods.contains(given) || given == "setEnabled")
        given += signature.empty() ? "WithNothing" : overload;
    m_methods[given] = declared.empty() ? Data::map({}) : Data().with("parameters", Data::list(std::move(declared)));
    return given;
}

std::string Script::declareMethod(const Member& member, CodeBase& code)
{
    if (member.outline->is == MemberOutline::Is::Property)
        return declareMethod(fmt::format("set_{}", member.name()), {{"value", code.valueTypeOf(*member.type)}});
    std::vector<Parameter> parameters;
    for (std::size_t i = 0; i < member.parameters.size(); ++i)
        parameters.push_back(
            {std::string(member.outline->parameters[i].name), code.valueTypeOf(*member.parameters[i])});
    return declareMethod(member.name(), parameters);
}

void Script::declareOutput(const std::string& output, Type payload, std::string_view help)
{
    Data& declared = m_outputs[output];
    if (declared["payload"].isNull())
        declared = Data::map({})
                       .with("note", textOrNothing(help))
                       .with("payload", payload == Type::None ? Data() : Data(infoOf(payload).name));
}

void Script::declareEventField(const std::string& field, Data declaration)
{
    if (Data& declared = m_eventFields[field]; declared["role"].isNull())
        declared = std::move(declaration);
}

Entry Script::declaration() const
{
    std::string note = "From " + path + ".";
    if (known == Known::Engine)
        note = "One of Unity's own. Only what the project uses of it is listed.";
    else if (known == Known::Not)
        note = "Its source is absent, so its methods are unknown.";
    return Entry::makeIn(Key::Types, id,
                         {{Key::Name, name},
                          {Key::Category, known == Known::Engine ? "Unity" : "Scripts"},
                          {Key::Note, note},
                          {Key::Partial, !members || !members->isComplete},
                          {Key::DeclaredProperties, listOf(m_eventFields)},
                          {Key::DeclaredMethods, listOf(m_methods)},
                          {Key::DeclaredOutputs, listOf(m_outputs)}});
}

void Scripts::describe(Script& script, const Yaml& reference)
{
    for (const EngineScript& engine : engineScripts) {
        if (engine.guid != reference.text && (engine.inDll == 0 || engine.inDll != reference.fileId))
            continue;
        script.name = engine.name;
        script.known = Script::Known::Engine;
        if (engine.passes)
            script.passes = Signature(engine.passes == Type::None ? 0 : 1, *engine.passes);
        return;
    }
    const UnityFile* file = m_inventory.find(reference.text);
    if (!file)
        return;
    script.path = file->isOwn() ? file->path : fileNameOf(file->path);
    if (file->isScript())
        script.name = identifierFor(stemOf(file->path));
    if (!file->attachedClass)
        return;
    script.name = file->attachedClass->name;
    script.known = file->isOwn() ? Script::Known::Own : Script::Known::Lent;
    script.type = &m_inventory.code.typeOf(*file->attachedClass);
    script.members = &m_inventory.code.membersOf(*script.type);
    declareOffered(script, m_inventory.code);
}

Script& Scripts::of(const Yaml& body)
{
    if (body.key != "MonoBehaviour")
        return ofEngine(body.key);
    const Yaml& reference = body["m_Script"];
    Id id = reference.is == Yaml::Is::Foreign ? reference.text : "no-script";
    if (reference.is == Yaml::Is::Foreign && reference.fileId != scriptInOwnFile)
        id += fmt::format(".{}", reference.fileId);
    const auto [place, isNew] = m_scripts.try_emplace(id);
    Script& script = place->second;
    if (isNew) {
        script.id = id;
        describe(script, reference);
    }
    if (const std::string_view named = classNameIn(body["m_EditorClassIdentifier"].text);
        script.name.empty() && !named.empty())
        script.name = identifierFor(named);
    return script;
}

Script& Scripts::ofEngine(std::string_view className)
{
    const std::string name = identifierFor(className);
    const Id id = "unity." + (isValidId(name) ? name : fingerprintOf(name));
    Script& script = m_scripts[id];
    script.id = id;
    script.name = name;
    script.known = Script::Known::Engine;
    return script;
}

Entry Scripts::declare(const Catalog& catalog, Report& report)
{
    constexpr std::size_t guidShown = 6;
    UniqueNames names;
    for (const ComponentType& builtIn : catalog.types())
        names.take(builtIn.name);
    std::vector<Entry> types;
    for (auto& [id, script] : m_scripts) {
        if (!script.isUsed)
            continue;
        if (script.name.empty() && !script.path.empty())
            script.name = identifierFor(fmt::format("ScriptIn {}", stemOf(script.path)));
        else if (script.name.empty())
            script.name = identifierFor("UnknownScript_" + id.substr(0, guidShown));
        else if (script.known == Script::Known::Engine)
            script.name = "Unity" + script.name;
        else if (catalog.find(script.name))
            script.name += "Script";
        script.name = names.take(script.name);
        if (script.known == Script::Known::Not)
            report.note(Topic::NoSource,
                        fmt::format("{} ({})", script.name, script.path.empty() ? "guid " + id : script.path));
        types.push_back(script.declaration());
    }
    std::ranges::sort(types, {}, [](const Entry& type) { return type.text(Key::Name); });
    report.scripts = types.size();
    Entry file = Entry::make(Kind::Declarations, "unity-scripts");
    file.children = std::move(types);
    return file;
}

} // namespace cuewire::unity
