#include "cuewire/schema/Conflicts.h"

#include <algorithm>

namespace cuewire {

std::vector<std::string> Conflict::namesAtStake() const
{
    return namesInAny({&ours, &theirs});
}

std::vector<Conflict> conflictsOf(const Entry& entry)
{
    std::vector<Conflict> conflicts;
    for (const Data& item : entry.data(Key::Conflicts).items()) {
        Conflict& conflict = conflicts.emplace_back();
        if (const std::string_view side = item["deletedBy"].text(); !side.empty()) {
            conflict.about = Conflict::About::Deletion;
            conflict.deletedBy = side == "ours" ? MergeSide::Ours : MergeSide::Theirs;
            conflict.isOnlyUsed = item["but"].text() == "used";
        } else if (!item["theirPlace"].isNull()) {
            conflict.about = Conflict::About::Place;
            conflict.theirs = item["theirPlace"];
        } else {
            for (const Data& name : item["in"].items())
                conflict.within.emplace_back(name.text());
            conflict.ours = item["ours"];
            conflict.theirs = item["theirs"];
            conflict.theirParents = item["theirParents"];
        }
    }
    return conflicts;
}

void addConflict(Entry& entry, const Conflict& conflict)
{
    Data item;
    switch (conflict.about) {
    case Conflict::About::Deletion:
        item = Data::map({{"deletedBy", conflict.deletedBy == MergeSide::Ours ? "ours" : "theirs"},
                          {"but", conflict.isOnlyUsed ? "used" : "changed"}});
        break;
    case Conflict::About::Place: item = Data::map({{"theirPlace", conflict.theirs}}); break;
    case Conflict::About::Values:
        item = Data::map({{"ours", conflict.ours}, {"theirs", conflict.theirs}})
                   .with("theirParents", conflict.theirParents);
        if (!conflict.within.empty())
            item = item.with("in", Data::list({conflict.within.begin(), conflict.within.end()}));
        break;
    }
    const Data& written = entry.written(Key::Conflicts);
    const Data earlier = written.isNull() || written.is<Data::List>() ? written : Data::list({written});
    if (std::ranges::count(earlier.items(), item) == 0)
        entry.set(Key::Conflicts, earlier.withItem(earlier.items().size(), std::move(item)));
}

Data settingsOf(const Entry& entry)
{
    Data::Map members;
    if (!entry.id.empty() && entry.kind != Kind::Project)
        members.push_back({"id", entry.id});
    for (const Field& field : entry.fields) {
        if (field.key == Key::Unknown)
            members.push_back(field.value.members().front());
        else if (field.key != Key::Output)
            members.push_back({std::string(infoOf(field.key).name), field.value});
    }
    return Data::map(std::move(members));
}

void replaceSettings(Entry& entry, const Data& settings)
{
    std::erase_if(entry.fields, [](const Field& field) { return field.key != Key::Output; });
    for (const auto& [name, value] : settings.members()) {
        const Key key = keyNamed(entry.kind, name);
        if (key == Key::Id && !value.text().empty())
            entry.id = value.text();
        else if (key == Key::Unknown)
            entry.fields.push_back({.value = Data::map({{name, value}})});
        else if (!infoOf(key).holdsEntries())
            entry.set(key, value);
    }
}

bool haveSameSettings(const Entry& a, const Entry& b)
{
    const auto isSame = [](const Field& x, const Field& y) { return x.key == y.key && x.value == y.value; };
    return a.id == b.id && (std::ranges::equal(a.fields, b.fields, isSame) || settingsOf(a) == settingsOf(b));
}

const Data* memberOf(const Data& map, std::string_view name)
{
    const Data& member = map[name];
    return &member == &Data::null() ? nullptr : &member;
}

std::optional<Data> itemsByName(const Data& list)
{
    if (!list.isNull() && !list.is<Data::List>())
        return std::nullopt;
    Data::Map members;
    for (const Data& item : list.items()) {
        if (item["name"].text().empty())
            return std::nullopt;
        members.push_back({std::string(item["name"].text()), item});
    }
    Data byName = Data::map(std::move(members));
    if (std::ranges::adjacent_find(byName.members(), {}, &Data::Member::key) != byName.members().end())
        return std::nullopt;
    return byName;
}

std::vector<std::string> namesInAny(std::initializer_list<const Data*> maps)
{
    std::vector<std::string> names;
    for (const Data* map : maps) {
        for (const Data::Member& member : map->members())
            names.push_back(member.key);
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

} // namespace cuewire
