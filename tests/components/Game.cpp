#include "components/Game.h"

#include "cuewire/core/Text.h"

#include <QTest>

namespace cuewire::test {
namespace {

Project projectWith(const std::vector<std::string>& objects, Files files)
{
    files["Main.scene.json"] = fileOf("main", objects);
    files["cuewire.json"] = "{'format': 1, 'startScene': 'main'}";
    return projectOf(std::move(files));
}

} // namespace

std::string object(std::string_view id, const std::vector<Part>& parts, std::string_view more)
{
    std::vector<std::string> components;
    std::map<std::string, std::string> suffixes;
    for (const Part& part : parts) {
        const std::string own = fmt::format("{}.{}{}", id, part.type, suffixes[part.type]);
        suffixes[part.type] += "-again";
        std::vector<std::string> outputs;
        for (const std::string& name : part.logged) {
            const bool bare = findNamed(builtIns().catalog().find(part.type)->outputs, name)->payload == Type::None;
            components.push_back(fmt::format(
                "{{'id': '{}.{}', 'type': 'Logger', 'properties': {{'prefix': '{} {} '}}}}", own, name, id, name));
            outputs.push_back(
                fmt::format("'{1}': [{{'id': '{0}.{1}.log', 'target': '{0}.{1}', 'method': 'log', 'args': [{2}]}}]",
                            own, name, bare ? "''" : "{'from': 'payload'}"));
        }
        const std::string wiring = outputs.empty() ? "" : ", 'outputs': {" + joined(outputs, ",") + "}";
        components.push_back(fmt::format("{{'id': '{}', 'type': '{}', 'properties': {{{}}}{}{}}}", own, part.type,
                                         part.properties, wiring, part.more));
    }
    return fmt::format("{{'id': '{0}', 'name': '{0}', 'components': [{1}], {2}}}", id, joined(components, ","), more);
}

Part at(double x, double y, std::string_view more)
{
    return {"Transform", fmt::format("'position': [{}, {}], {}", x, y, more)};
}

std::string fileOf(std::string_view id, const std::vector<std::string>& objects)
{
    return fmt::format("{{'format': 1, 'id': '{}', 'objects': [{}]}}", id, joined(objects, ","));
}

Game::Game(const Project& project)
    : world(project.assets(), builtIns(),
            {.onTrace = [this](TraceBatch& batch) { keep(batch); },
             .onSound = [this](const SoundCue& cue) { sounds.push_back(cue.file); }})
{
    world.loadScene();
}

Game::Game(const std::vector<std::string>& objects, Files files) : Game(projectWith(objects, std::move(files))) {}

Game::~Game()
{
    QCOMPARE(takeErrors(), "");
}

void Game::keep(const TraceBatch& batch)
{
    records += batch.records.size();
    for (const Record& record : batch.records) {
        if (record.kind == Record::Kind::Log)
            m_log << QString::fromStdString(toText(batch.valuesOf(record)[0])).trimmed();
        else if (record.kind == Record::Kind::Error)
            m_errors << QString::fromStdString(toText(batch.valuesOf(record)[1]));
    }
}

void Game::step(int frames)
{
    for (int i = 0; i < frames; ++i)
        world.step();
}

bool Game::stepUntil(const std::function<bool()>& isDone, int seconds)
{
    for (int i = 0; i < seconds * 60; ++i) {
        if (isDone())
            return true;
        world.step();
    }
    return false;
}

void Game::hold(const std::string& key, int frames)
{
    world.key({key, true});
    step(frames);
    world.key({key, false});
}

void Game::click(Vector2 place)
{
    point(place, PointerInput::Phase::Press);
    point(place, PointerInput::Phase::Release);
}

bool Game::shows(std::string_view words)
{
    return std::ranges::any_of(world.picture(), [&](const Figure& figure) {
        return std::ranges::any_of(figure.marks, [&](const Mark& mark) {
            return mark.form == Mark::Form::Text && mark.text.find(words) != std::string::npos;
        });
    });
}

QString Game::takeLog()
{
    world.flushTrace();
    return std::exchange(m_log, {}).join("; ");
}

QString Game::takeErrors()
{
    world.flushTrace();
    return std::exchange(m_errors, {}).join("; ");
}

bool isNear(Vector2 a, Vector2 b, double within)
{
    return (a - b).length() <= within;
}

} // namespace cuewire::test
