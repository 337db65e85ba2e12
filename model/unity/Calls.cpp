#include "cuewire/unity/Calls.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuewire::unity {
namespace {

/// What every MonoBehaviour can be asked, though no script of the project says so.
bool isInherited(std::string_view method)
{
    static const Words inherited{"BroadcastMessage",  "CancelInvoke",     "SendMessage",       "SendMessageUpwards",
                                 "SetDirty",          "StartCoroutine",   "StopAllCoroutines", "StopCoroutine",
                                 "Destroy",           "DestroyImmediate", "set_name",          "set_tag",
                                 "set_runInEditMode", "set_useGUILayout", "set_hideFlags"};
    return inherited.contains(method);
}

struct Constant {
    Type type;
    std::string_view typeInCode;
};

Constant constantFor(Mode mode)
{
    switch (mode) {
    case Mode::Object: return {Type::Object, "Object"};
    case Mode::Int: return {Type::Int, "int"};
    case Mode::Float: return {Type::Float, "float"};
    case Mode::String: return {Type::String, "string"};
    case Mode::Bool: return {Type::Bool, "bool"};
    default: return {Type::None, ""};
    }
}

std::string_view variableMethodFor(std::string_view method)
{
    static const std::map<std::string_view, std::string_view> methods{
        {"set_Value", "set"},   {"set_value", "set"}, {"SetValue", "set"},      {"Set", "set"},
        {"ApplyChange", "add"}, {"Add", "add"},       {"Subtract", "subtract"}, {"MultiplyBy", "multiply"},
        {"DivideBy", "divide"}, {"Toggle", "toggle"}, {"Reset", "reset"},       {"ResetValue", "reset"}};
    const auto found = methods.find(method);
    return found == methods.end() ? "" : found->second;
}

Data valueOfVariable(const ScriptableObject& variable)
{
    return Data::map({{"from", "variable"}, {"asset", variable.id}});
}

/// A part or an asset that a call names.
struct Named {
    /// Empty for nothing. It need not exist.
    Id object = {};
    Need need = {};
    bool exists = false;
    bool isGameObject = false;
};

class CallTranslation {
public:
    CallTranslation(const Yaml& call, const CallSite& site)
        : m_call(call), m_site(site), m_library(site.library), m_code(site.library.inventory.code),
          m_method(call["m_MethodName"].text), m_mode(modeOf(call))
    {
    }

    std::vector<Row> run()
    {
        constexpr std::int64_t off = 0;
        m_link.entry.set(Key::Enabled, m_call["m_CallState"].integer() != off);
        const Yaml& reference = m_call["m_Target"];
        const ScriptableObject* asset = m_library.assetAt(reference);
        if (asset && raise(*asset))
            return {m_link};
        if (asset && changeVariable(*asset))
            return withChangedEvent(*asset);
        const Named target = lookUp(reference, classNameIn(m_call["m_TargetAssemblyTypeName"].text));
        if (!target.exists) {
            m_link.entry.set(Key::Method, m_method);
            // A call that is off does no harm, whatever it has lost.
            if (m_link.entry.flag(Key::Enabled))
                m_link.entry.set(Key::Target, target.object);
        } else if (target.isGameObject && m_method == "SetActive") {
            m_link.needs.push_back({target.need.id, nullptr, target.need.assetName});
            aim(target.object, "setActive", {Type::Bool});
        } else if (m_method == "set_enabled" && !target.isGameObject) {
            return switchComponent(target);
        } else {
            callMethod(target);
        }
        return {m_link};
    }

private:
    Named lookUpAsset(const Yaml& reference, std::string_view className)
    {
        const Id id = standInFor(assetIdOf(reference));
        if (const ScriptableObject* asset = m_library.assetAt(reference))
            return {id, {id, asset->script, asset->name}, true};
        // Unless the class is the project's own, the asset may be in a package that is absent.
        const bool mayBeLent = !className.empty() && !m_code.hasClass(className);
        if (m_library.isDangling(reference) && !mayBeLent)
            return {id};
        UnityFile* file = m_library.inventory.find(reference.text);
        const std::string name =
            file && !stemOf(file->path).empty() ? std::string(stemOf(file->path)) : "Unknown Asset";
        if (Hierarchy* prefab = file ? m_library.hierarchies.of(*file) : nullptr) {
            const auto path = prefab->paths.find(reference.fileId);
            if (const Part* part = path == prefab->paths.end() ? nullptr : prefab->find(path->second).part)
                return {id, {id, &scriptOf(*part), name}, true, part->isObject};
        }
        const bool isEngines = file && !file->isAsset() && !file->isPrefab();
        Script& script = isEngines ? m_library.scripts.ofEngine(className.empty() ? "Asset" : className)
                                   : m_library.scripts.of({Yaml::Is::Map, "MonoBehaviour"});
        return {id, {id, &script, name}, true, className == "GameObject"};
    }

    Script& scriptOf(const Part& part)
    {
        return part.isObject ? m_library.scripts.ofEngine("GameObject") : m_library.scripts.of(part.body);
    }

    Named lookUp(const Yaml& reference, std::string_view className)
    {
        if (reference.is == Yaml::Is::Foreign)
            return lookUpAsset(reference, className);
        if (reference.is != Yaml::Is::Local)
            return {};
        const Part* part = m_site.hierarchy.find(reference.text).part;
        if (!part)
            return {reference.text};
        Script& script = scriptOf(*part);
        if (script.name.empty() && !className.empty() && m_method != "set_enabled" && !isInherited(m_method))
            script.name = identifierFor(className);
        return {m_site.hierarchy.objectAt(reference.text), {reference.text, &script}, true, part->isObject};
    }

    static Id componentIdOf(const Named& target)
    {
        return target.isGameObject || !target.need.assetName.empty() ? componentOfObject(target.object)
                                                                     : target.need.id;
    }

    Data objectArgument()
    {
        const Named argument = lookUp(m_call["m_Arguments"]["m_ObjectArgument"], "");
        if (argument.exists && !argument.need.assetName.empty())
            m_link.needs.push_back({argument.need.id, nullptr, argument.need.assetName});
        // Unity passes null for an argument that is gone.
        return Data::map({{"object", argument.exists ? argument.object : Id()}});
    }

    Data constant()
    {
        const Yaml& arguments = m_call["m_Arguments"];
        switch (m_mode) {
        case Mode::Object: return objectArgument();
        case Mode::Int: return arguments["m_IntArgument"].integer();
        case Mode::Float: return arguments["m_FloatArgument"].decimal();
        case Mode::String: return arguments["m_StringArgument"].text;
        case Mode::Bool: return arguments["m_BoolArgument"].integer() != 0;
        default: return {};
        }
    }

    static Data zeroOf(const ValueType& type)
    {
        if (type.type() == Type::Object)
            return Data::map({{"object", ""}});
        if (type.type() != Type::Struct)
            return type.type() == Type::Any ? Data(0) : toLiteral(type.zero());
        Data::Map fields;
        for (const StructField& field : type.fields())
            fields.push_back({field.name, zeroOf(field.type)});
        return Data::map({{"struct", Data::map(std::move(fields))}});
    }

    /// The value at that place among `count` that the UnityEvent passes.
    Data passed(std::size_t place, std::size_t count, const ValueType& wanted) const
    {
        const ValueType payload = m_site.payload.value_or(Type::Any);
        const Data whole = Data::map({{"from", "payload"}});
        if (count == 1)
            return wanted.accepts(payload) ? whole : zeroOf(wanted);
        if (place < payload.fields().size())
            return whole.with("field", payload.fields()[place].name);
        return payload.type() == Type::Any ? whole.with("field", fmt::format("value{}", place + 1)) : zeroOf(wanted);
    }

    void setArguments(std::vector<ValueType> parameters)
    {
        std::erase_if(parameters, [](const ValueType& type) { return type.type() == Type::None; });
        Data::List arguments;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (m_mode == Mode::Payload)
                arguments.push_back(passed(i, parameters.size(), parameters[i]));
            else
                arguments.push_back(parameters[i].accepts(constantFor(m_mode).type) ? constant()
                                                                                    : zeroOf(parameters[i]));
        }
        m_link.entry.set(Key::Args, Data::list(std::move(arguments)));
    }

    void aim(const Id& target, std::string_view method, std::vector<ValueType> parameters)
    {
        m_link.entry.set(Key::Target, target);
        m_link.entry.set(Key::Method, method);
        setArguments(std::move(parameters));
    }

    /// What the call hands over, as far as the call itself shows.
    Signature givenTypes() const
    {
        if (m_mode != Mode::Payload)
            return Signature(m_mode == Mode::Nothing ? 0 : 1, constantFor(m_mode).type);
        if (m_site.passes)
            return *m_site.passes;
        const bool hasValue = m_site.payload ? m_site.payload->type() != Type::None : m_method.starts_with("set_");
        return Signature(hasValue ? 1 : 0, Type::Any);
    }

    /// Unity finds a method by its name and exactly these types, private ones too.
    bool takes(const std::vector<const CodeType*>& parameters) const
    {
        const Signature given = givenTypes();
        if (m_mode == Mode::Payload && !m_site.passes)
            return true;
        return std::ranges::equal(parameters, given, [&](const CodeType* parameter, Type type) {
            const Type wanted = m_code.valueTypeOf(*parameter);
            if (m_mode == Mode::Payload || m_mode == Mode::Object)
                return wanted == type || wanted == Type::Any || type == Type::Any;
            return parameter->name == constantFor(m_mode).typeInCode ||
                   (parameter->name == "object" && type == Type::String);
        });
    }

    static std::vector<const CodeType*> parametersOf(const Member& member)
    {
        return member.outline->is == MemberOutline::Is::Property ? std::vector{member.type} : member.parameters;
    }

    const Member* findMethod(const Script& script) const
    {
        if (!script.members)
            return nullptr;
        auto candidates = script.members->named(m_method);
        std::erase_if(candidates, [](const Member* each) { return each->outline->is != MemberOutline::Is::Method; });
        if (m_method.starts_with("set_")) {
            std::ranges::copy_if(script.members->named(m_method.substr(4)), std::back_inserter(candidates),
                                 [](const Member* each) { return each->outline->hasSetter; });
        }
        std::erase_if(candidates, [&](const Member* each) { return !takes(parametersOf(*each)); });
        const auto isExact = [&](const Member* each) {
            return std::ranges::equal(parametersOf(*each), givenTypes(), {},
                                      [&](const CodeType* type) { return m_code.valueTypeOf(*type); });
        };
        std::ranges::stable_partition(
            candidates, [&](const Member* each) { return parametersOf(*each).size() == givenTypes().size(); });
        std::ranges::stable_partition(candidates, isExact);
        return candidates.empty() ? nullptr : candidates[0];
    }

    bool raise(const ScriptableObject& event)
    {
        const bool isGuessed = event.shape->raisers.empty();
        const Member* method = findMethod(*event.script);
        if (!event.isEvent() ||
            !(isGuessed ? isConventionalRaiser(m_method) : method && event.shape->raisers.contains(m_method)))
            return false;
        m_link.entry.set(Key::Raise, event.id);
        const ValueType& payload = event.shape->type;
        const std::size_t count = method ? method->parameters.size() : 1;
        if (count == 0)
            m_mode = Mode::Nothing;
        if (count <= 1 || payload.fields().size() != count) {
            setArguments({payload});
            return true;
        }
        Data::Map fields;
        for (const StructField& field : payload.fields())
            fields.push_back({field.name, passed(fields.size(), count, field.type)});
        m_link.entry.set(Key::Args, Data::list({Data::map({{"struct", Data::map(std::move(fields))}})}));
        return true;
    }

    bool changeVariable(const ScriptableObject& variable)
    {
        const Member* member = variable.isVariable() ? findMethod(*variable.script) : nullptr;
        const MethodInfo* method =
            member ? findNamed(assetMethods(entryFor(variable)), variableMethodFor(m_method)) : nullptr;
        if (!method || parametersOf(*member).size() < method->parameters.size())
            return false;
        const ScriptableObject* other = m_library.assetAt(m_call["m_Arguments"]["m_ObjectArgument"]);
        if (!method->parameters.empty()) {
            const ValueType& wanted = method->parameters[0].type;
            if (m_mode == Mode::Object && other && other->isVariable() && wanted.accepts(other->shape->type))
                m_link.entry.set(Key::Args, Data::list({valueOfVariable(*other)}));
            else if (wanted.accepts(m_code.valueTypeOf(*parametersOf(*member)[0])))
                setArguments({wanted});
            else
                return false;
        }
        m_link.entry.set(Key::Asset, variable.id);
        m_link.entry.set(Key::Method, method->name);
        return true;
    }

    /// Unity Atoms resets without a word, unless the call's flag asks for events.
    bool isSilentReset()
    {
        return m_link.entry.text(Key::Method) == "reset" && m_mode != Mode::Payload &&
               (m_mode != Mode::Bool || constant() == Data(false));
    }

    /// A variable may hold an event that it raises with each new value.
    std::vector<Row> withChangedEvent(const ScriptableObject& variable)
    {
        for (const Yaml& field : isSilentReset() ? std::span<const Yaml>() : variable.body->children) {
            const ScriptableObject* event = m_library.assetAt(field);
            if (!event || !event->isEvent() || !lowerAscii(field.key).ends_with("changed"))
                continue;
            Row raising{Entry::make(Kind::Link, {},
                                    {{Key::Enabled, m_link.entry.flag(Key::Enabled)}, {Key::Raise, event->id}})};
            if (event->shape->type.type() == Type::None)
                return {m_link, raising};
            raising.entry.set(Key::Args, Data::list({valueOfVariable(variable)}));
            if (event->shape->type.accepts(variable.shape->type))
                return {m_link, raising};
        }
        return {m_link};
    }

    std::vector<Row> switchComponent(const Named& target)
    {
        const auto [listens, hasOwnWiring] = m_site.hooks.dutiesOf(m_site.hierarchy, target.need.id);
        std::vector<Row> links;
        if (listens) {
            aim(listenerComponentOf(target.need.id), "setEnabled", {Type::Bool});
            links.push_back(m_link);
        }
        if (!listens || hasOwnWiring) {
            m_link.needs.push_back(target.need);
            aim(componentIdOf(target), "setEnabled", {Type::Bool});
            links.push_back(m_link);
        }
        return links;
    }

    void callMethod(const Named& target)
    {
        Script& script = *target.need.script;
        m_link.needs.push_back(target.need);
        std::vector<ValueType> types;
        if (const Member* method = findMethod(script)) {
            for (const CodeType* parameter : parametersOf(*method))
                types.emplace_back(m_code.valueTypeOf(*parameter));
            return aim(componentIdOf(target), script.declareMethod(*method, m_code), types);
        }
        std::vector<Parameter> parameters;
        for (const Type type : givenTypes())
            parameters.push_back({"value", types.emplace_back(type)});
        std::string method(m_method);
        if (!method.empty() && (script.known == Script::Known::Engine || isInherited(method))) {
            method = script.declareMethod(method, parameters);
        } else if (script.members && !script.members->named(method).empty()) {
            // The name alone would find the method that now takes something else.
            method += fmt::format("({})", types.empty() ? "" : infoOf(types[0].type()).name);
        }
        aim(componentIdOf(target), method, types);
    }

    const Yaml& m_call;
    const CallSite& m_site;
    Library& m_library;
    CodeBase& m_code;
    std::string_view m_method;
    Mode m_mode;
    Row m_link{Entry::make(Kind::Link, {})};
};

} // namespace

std::vector<Row> linksFor(const Yaml& call, const CallSite& site)
{
    return CallTranslation(call, site).run();
}

bool usesPayload(const Entry& link)
{
    return std::ranges::any_of(link.data(Key::Args).items(), [](const Data& argument) {
        return argument["from"].text() == "payload" || !argument["struct"].isNull();
    });
}

Id listenerComponentOf(const Id& component)
{
    return component + ".listener";
}

Id standInFor(const Id& asset)
{
    return "asset." + asset;
}

Id componentOfObject(const Id& object)
{
    return object + ".script";
}

} // namespace cuewire::unity
