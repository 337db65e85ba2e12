#include "cuewire/unity/Library.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuewire::unity {
namespace {

constexpr FileId mainObject = 11400000;

void makeReferencesForeign(Yaml& node, const std::string& guid)
{
    if (node.is == Yaml::Is::Local) {
        node.is = Yaml::Is::Foreign;
        node.text = guid;
    }
    for (Yaml& child : node.children)
        makeReferencesForeign(child, guid);
}

Data numbersIn(const Yaml& value, std::string_view keys)
{
    Data::List numbers;
    for (const char key : keys)
        numbers.emplace_back(value[{&key, 1}].decimal());
    return Data::list(std::move(numbers));
}

Data colorIn(const Yaml& value)
{
    if (!value.find("rgba"))
        return numbersIn(value, "rgba");
    Data::List channels;
    for (const unsigned shift : {0U, 8U, 16U, 24U})
        channels.emplace_back(static_cast<double>((value["rgba"].integer() >> shift) & 0xFF) / 0xFF);
    return Data::list(std::move(channels));
}

Data initialValue(const ScriptableObject& variable)
{
    const auto& fields = variable.body->children;
    const auto value = std::ranges::find_if(fields, [&](const Yaml& field) {
        return variable.script->members->fieldSavedAs(field.key) == variable.shape->initial;
    });
    if (value == fields.end())
        return {};
    switch (variable.shape->type.type()) {
    case Type::Bool: return value->integer() != 0;
    case Type::Int: return value->integer();
    case Type::Float: return value->decimal();
    case Type::String: return value->text;
    case Type::Vector2: return numbersIn(*value, "xy");
    case Type::Vector3: return numbersIn(*value, "xyz");
    case Type::Color: return colorIn(*value);
    default: return {};
    }
}

} // namespace

Library::Library(Inventory& inventory, Report& report)
    : inventory(inventory), report(report), scripts(inventory), shapes(inventory.code), hierarchies(inventory, report)
{
    for (UnityFile& file : inventory.files) {
        if (file.isAsset())
            addAssets(file);
    }
    for (const UnityFile& file : inventory.files) {
        for (const Document& document : file.documents) {
            if (document.classId == classes::monoBehaviour && !m_shapesWithoutSource.empty())
                guessEvents(document.body, scripts.of(document.body).known != Script::Known::Engine);
        }
    }
    for (const auto& [id, asset] : m_assets) {
        if (asset.isEvent() && asset.shape->raisers.empty())
            report.note(Topic::GuessedEvent, asset.file->path);
        if (asset.shape->hasSeveralSignals)
            report.note(Topic::SeveralSignals, asset.file->path);
    }
}

void Library::addAssets(UnityFile& file)
{
    for (Document& document : file.documents) {
        makeReferencesForeign(document.body, file.guid);
        const Id id = assetIdOf({.text = file.guid, .fileId = document.fileId});
        Script& script = scripts.of(document.body);
        const std::string& innerName = document.body["m_Name"].text;
        const bool isMain = document.fileId == mainObject || innerName.empty();
        const bool isUnknown =
            !script.members || (!script.members->isComplete && shapes.of(*script.type).is == Shape::Is::Other);
        const Shape& shape = isUnknown ? m_shapesWithoutSource[&script] : shapes.of(*script.type);
        m_assets.emplace(id, ScriptableObject{id, isMain ? std::string(stemOf(file.path)) : innerName, &file,
                                              &document.body, &script, &shape});
    }
}

void Library::guessEvent(const Yaml& reference, bool carriesValue)
{
    const ScriptableObject* asset = assetAt(reference);
    const auto shape = m_shapesWithoutSource.find(asset ? asset->script : nullptr);
    // One that names other assets does more than an event would, such as choosing which of them to raise.
    const auto namesAsset = [](const Yaml& field) { return field.is == Yaml::Is::Foreign && field.key != "m_Script"; };
    if (shape == m_shapesWithoutSource.end() || std::ranges::any_of(asset->body->children, namesAsset))
        return;
    shape->second.is = Shape::Is::Event;
    if (carriesValue)
        shape->second.type = Type::Any;
}

/// Without source, a class is an event if a call raises one of its assets, or a listener names one.
void Library::guessEvents(const Yaml& node, bool mayBeListener)
{
    for (const Yaml& call : callsOf(node)) {
        if (isConventionalRaiser(call["m_MethodName"].text))
            guessEvent(call["m_Target"], modeOf(call) > Mode::Nothing);
    }
    bool hasResponse = false;
    bool passesPayload = false;
    for (const Yaml& child : node.children) {
        hasResponse = hasResponse || (mayBeListener && isUnityEvent(child));
        passesPayload = passesPayload || std::ranges::count(callsOf(child), Mode::Payload, modeOf) > 0;
        guessEvents(child, mayBeListener);
    }
    const auto consider = [&](const Yaml& field) {
        if (field.is == Yaml::Is::Foreign && mentionsAny(lowerAscii(field.key), {"event", "channel"}))
            guessEvent(field, passesPayload);
    };
    if (!hasResponse)
        return;
    for (const Yaml& child : node.children) {
        consider(child);
        std::ranges::for_each(child.children, consider);
    }
}

const ScriptableObject* Library::assetAt(const Yaml& reference) const
{
    const auto found = reference.is == Yaml::Is::Foreign ? m_assets.find(assetIdOf(reference)) : m_assets.end();
    return found == m_assets.end() ? nullptr : &found->second;
}

bool Library::isDangling(const Yaml& reference) const
{
    // Unity's built-in resources have guids of nearly all zeros.
    return reference.is == Yaml::Is::Foreign && !inventory.find(reference.text) && !inventory.lacksMetas &&
           !reference.text.starts_with("0000000000000000");
}

Id assetIdOf(const Yaml& reference)
{
    return reference.fileId == mainObject ? reference.text : fmt::format("{}.{}", reference.text, reference.fileId);
}

const std::vector<Yaml>& callsOf(const Yaml& unityEvent)
{
    return unityEvent["m_PersistentCalls"]["m_Calls"].children;
}

bool isUnityEvent(const Yaml& node)
{
    return node.find("m_PersistentCalls") != nullptr;
}

Mode modeOf(const Yaml& call)
{
    const std::int64_t mode = call["m_Mode"].integer();
    return mode >= 0 && mode <= static_cast<int>(Mode::Bool) ? static_cast<Mode>(mode) : Mode::Nothing;
}

std::string descriptionIn(const Yaml& body)
{
    for (const Yaml& field : body.children) {
        const Yaml& words = field.children.size() == 1 ? field.children[0] : field;
        if (isDescription(field.key) && words.is == Yaml::Is::Text && !words.text.empty())
            return words.text;
    }
    return {};
}

Entry entryFor(const ScriptableObject& asset)
{
    constexpr std::int64_t longestReplay = 1000;
    const ValueType& type = asset.shape->type;
    const std::string note = descriptionIn(*asset.body);
    if (asset.isVariable()) {
        return Entry::make(
            Kind::Variable, asset.id,
            {{Key::Type, infoOf(type.type()).name}, {Key::Note, note}, {Key::Initial, initialValue(asset)}});
    }
    Data::List fields;
    for (const StructField& field : type.fields())
        fields.push_back(Data::map({{"name", field.name}, {"type", infoOf(field.type).name}}));
    const std::int64_t replay = (*asset.body)["_replayBufferSize"].integer();
    return Entry::make(Kind::Event, asset.id,
                       {{Key::Type, infoOf(type.type()).eventName},
                        {Key::Note, note},
                        {Key::Fields, Data::list(std::move(fields))},
                        {Key::Order, asset.shape->newestFirst ? Data("newestFirst") : Data()},
                        {Key::Replay, std::clamp<std::int64_t>(replay, 0, longestReplay)}});
}

} // namespace cuewire::unity
