#include "cuewire/wiring/Compilation.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/schema/Warnings.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::string_view phraseFor(KeyShape shape)
{
    switch (shape) {
    case KeyShape::Flag: return "true or false";
    case KeyShape::Integer: return "a whole number";
    case KeyShape::Text: return "text in quotes";
    case KeyShape::List: return "a list in [ ]";
    case KeyShape::Entries: return "a list of entries, as in [{ … }]";
    case KeyShape::NamedEntries: return "a list of responses under each output's name";
    default: return "a group of keys in { }";
    }
}

void reportShape(Compilation& compilation, Key key, const Data& given, const Field& field)
{
    const KeyInfo& info = infoOf(key);
    compilation.reportAt(
        code::invalidValue,
        fmt::format("{} must be {}, but has {}.", inQuotes(info.name), phraseFor(info.shape), phraseFor(given)),
        &field);
}

bool checkId(Compilation& compilation)
{
    const Entry& entry = compilation.entry();
    if (entry.kind == Kind::Project || isValidId(entry.origin == 0 ? entry.id : fileNameOf(entry.id)))
        return true;
    compilation.key = Key::Id;
    if (entry.id.empty())
        compilation.report(code::invalidValue, fmt::format("This {} has no id. Give it one.", nounFor(entry.kind)));
    else
        compilation.report(
            code::invalidValue,
            fmt::format("The id {} is not allowed. Use letters, digits, “_”, “.” and “-”, and not “self”.",
                        inQuotes(entry.id)));
    return false;
}

void checkIgnored(Compilation& compilation, const Field& field)
{
    for (const Data& name : field.value.items()) {
        if (std::ranges::count(warningCodes, name.text(), &Code::name) == 0)
            compilation.reportAt(code::unknownKey,
                                 fmt::format("{} is no warning's code, and only warnings can be silenced.{}",
                                             inQuotes(name.text()), didYouMean(name.text(), namesOf(warningCodes))),
                                 &field);
    }
}

void checkRange(Compilation& compilation, Key key, std::int64_t lowest, std::int64_t highest)
{
    const auto* number = compilation.read(key).as<std::int64_t>();
    if (!number || *number < lowest || *number > highest) {
        compilation.report(code::invalidValue, fmt::format("{} must be a whole number from {} to {}.",
                                                           inQuotes(infoOf(key).name), lowest, highest));
    }
}

void reportUnknownType(Compilation& compilation, std::string_view given, bool ofEvent)
{
    std::vector<std::string> names;
    for (const TypeInfo& info : allTypes()) {
        if (ofEvent || typeNamed(info.name))
            names.emplace_back(ofEvent ? info.eventName : info.name);
    }
    compilation.report(code::invalidValue,
                       fmt::format("{} is not a type. Use one of {}.", inQuotes(given), joined(names, ", ")));
}

void checkStructFields(Compilation& compilation)
{
    std::set<std::string_view> seen;
    for (const Data& field : compilation.read(Key::Fields).items()) {
        compilation.expectOnly(field, {"name", "type"});
        const std::string_view name = field["name"].text();
        if (name.empty())
            compilation.report(code::invalidValue, "Each field needs a name.");
        else if (!seen.insert(name).second)
            compilation.report(code::invalidValue, fmt::format("Two fields are named {}. Rename one.", inQuotes(name)));
        if (!typeNamed(field["type"].text()))
            reportUnknownType(compilation, field["type"].text(), false);
    }
}

void checkEvent(Compilation& compilation)
{
    if (const std::string_view type = compilation.read(Key::Type).text(); !typeOfEventNamed(type))
        reportUnknownType(compilation, type, true);
    checkStructFields(compilation);
    if (const std::string_view order = compilation.read(Key::Order).text();
        order != "oldestFirst" && order != "newestFirst")
        compilation.report(code::invalidValue,
                           fmt::format("The order is {}, but must be oldestFirst or newestFirst.", inQuotes(order)));
    if (!compilation.read(Key::Replay).is<bool>())
        checkRange(compilation, Key::Replay, 0, 1000);
}

void checkVariable(Compilation& compilation)
{
    const std::string_view typeName = compilation.read(Key::Type).text();
    const auto type = typeNamed(typeName);
    if (!type)
        return reportUnknownType(compilation, typeName, false);
    if (const Data& initial = compilation.read(Key::Initial); !initial.isNull() && !toValue(initial, *type)) {
        compilation.report(code::typeMismatch, fmt::format("The initial value must be {}, but is {}.",
                                                           infoOf(*type).phrase, phraseFor(initial)));
    }
}

void checkProject(Compilation& compilation)
{
    if (const std::string_view scene = compilation.read(Key::StartScene).text(); !scene.empty())
        compilation.useAsset(scene, Use::Role::Names, {Kind::Scene});
    checkRange(compilation, Key::StepsPerSecond, 1, 1000);
    checkRange(compilation, Key::FrameBudget, 0, 1'000'000);
}

} // namespace

bool checkKeys(Compilation& compilation)
{
    const Entry& entry = compilation.entry();
    bool sound = checkId(compilation);
    for (const Field& field : entry.fields) {
        compilation.hasSeenConflicts = compilation.hasSeenConflicts || field.key == Key::Conflicts;
        if (field.key == Key::Unknown) {
            std::vector<std::string_view> known;
            for (const Key key : keysOf(entry.kind))
                known.push_back(infoOf(key).name);
            compilation.reportUnknownKey(field.value.members().front().key, known, &field);
        } else if (field.key != Key::Id && !infoOf(field.key).fits(field.value)) {
            reportShape(compilation, field.key, field.value, field);
            sound = sound && (field.key == Key::Note || field.key == Key::Ignore);
        } else if (field.key == Key::Ignore) {
            checkIgnored(compilation, field);
        }
    }
    for (const Entry& child : entry.children) {
        if (child.kind == Kind::Stray)
            reportShape(compilation, child.list, child.fields.front().value,
                        {Key::Unknown, child.origin, child.line, {}});
    }
    return sound;
}

void checkAssetKeys(Compilation& compilation)
{
    checkKeys(compilation);
    switch (compilation.wiring.asset->kind()) {
    case Kind::Project: checkProject(compilation); break;
    case Kind::Event: checkEvent(compilation); break;
    case Kind::Variable: checkVariable(compilation); break;
    default: break;
    }
}

} // namespace cuewire
