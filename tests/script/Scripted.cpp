#include "Scripted.h"

#include "support/Summaries.h"

namespace cuewire::test {
namespace {

void keepLines(const TraceBatch& batch, QStringList& lines)
{
    for (const Record& record : batch.records) {
        const auto values = batch.valuesOf(record);
        if (record.kind == Record::Kind::Log)
            lines << shown(toText(values[0]));
        if (record.kind != Record::Kind::Error)
            continue;
        const QString message = shown(toText(values[1]));
        const QString place = values.size() > 2 ? shown(toText(values[2]) + ':' + toText(values[3]) + ": ") : "";
        lines << place + (message.startsWith("a,") || message.startsWith("a ·") ? message.section(": ", 1) : message);
    }
}

} // namespace

Files filesWithScript(std::string_view source, std::string_view listeners, std::string_view keys)
{
    return filesWith(object("a", listeners, "'name': 'a'", component("thing", "Thing", keys)),
                     {{"Thing.lua", std::string(source)}});
}

Scripted::Scripted(const Files& files)
    : m_world(projectOf(files, withLua()).assets(), withLua(),
              {.onTrace = [this](TraceBatch& batch) { keepLines(batch, m_lines); }})
{
    m_world.loadScene();
}

QString Scripted::lines()
{
    return std::exchange(m_lines, {}).join(" | ");
}

QString Scripted::raise(std::string_view event, Value value)
{
    m_world.raise(event, std::move(value));
    return lines();
}

QString Scripted::step()
{
    m_world.step();
    return lines();
}

void Scripted::rewire(const Files& files)
{
    m_world.rewire(projectOf(files, withLua()).assets());
}

QString outcomeOf(std::string_view body)
{
    const std::string source =
        fmt::format("local Thing = component('Thing') method('go') function Thing:go()\n{}\nend", body);
    return Scripted(filesWithScript(source, hears("ping", calls("go", "thing", "go")))).raise("ping");
}

} // namespace cuewire::test
