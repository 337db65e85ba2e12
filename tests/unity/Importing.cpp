#include "Importing.h"

#include "support/MemorySource.h"

#include "cuewire/wiring/Words.h"

namespace cuewire::test::unity {
namespace {

Files filesOf(const cuewire::unity::Imported& imported)
{
    Files files;
    for (const auto& file : imported.files)
        files[file.path] = file.content;
    return files;
}

} // namespace

Importing::Importing(const UnityProject& source)
    : imported(*cuewire::unity::importProject(MemorySource(source.files), builtIns().catalog())),
      project(projectOfBytes(filesOf(imported)))
{
}

const Entry& Importing::named(std::string_view name) const
{
    static const Entry none;
    const AssetPtr found = project.assets().find(guidOf(name));
    return found ? found->root : none;
}

QString Importing::links(std::string_view name) const
{
    const AssetPtr found = project.assets().find(guidOf(name));
    const WiringPtr wiring = project.wiring(found ? found : project.assets().find(name));
    QStringList lines;
    for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
        const Entry& link = *wiring->links[row].entry;
        if (link.has(Key::Method) || link.has(Key::Raise))
            lines << shown(placeText(*wiring, {Kind::Link, row}) + " → " + responseText(*wiring, link) +
                           (link.flag(Key::Enabled) ? "" : " (off)"));
    }
    return lines.join('\n');
}

QString Importing::objects(std::string_view name) const
{
    const WiringPtr wiring = project.wiring(project.assets().find(guidOf(name)));
    QStringList paths;
    for (const ObjectRow& row : wiring->objects) {
        paths << (row.parent == noRow ? QString() : paths[row.parent] + '/') + shown(row.entry->text(Key::Name)) +
                     (row.entry->flag(Key::Active) ? "" : "!");
    }
    return paths.join(' ');
}

QString Importing::notes(cuewire::unity::Topic topic) const
{
    QStringList subjects;
    if (imported.report.notes.contains(topic)) {
        for (const auto& [subject, times] : imported.report.notes.at(topic))
            subjects << shown(subject);
    }
    return subjects.join(", ");
}

QString Importing::played(const std::vector<std::string>& events) const
{
    Playing playing(project.assets());
    QStringList words{playing.words()};
    for (const std::string& event : events)
        words << playing.raise(guidOf(event));
    return words.join(' ').simplified();
}

} // namespace cuewire::test::unity
