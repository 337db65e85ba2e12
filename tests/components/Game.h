#pragma once

#include "support/MemoryProject.h"
#include "support/TestRunner.h"

#include "cuewire/components/Transform.h"
#include "cuewire/runtime/World.h"

#include <fmt/format.h>

namespace cuewire::test {

/// A component. Its id is its object's, a dot, and its type.
struct Part {
    std::string type;
    std::string properties = {};
    /// Each of these outputs logs "OBJECT OUTPUT PAYLOAD".
    std::vector<std::string> logged = {};
    /// Further keys, each after a comma.
    std::string more = {};
};

/// An object's JSON, with its id as its name.
std::string object(std::string_view id, const std::vector<Part>& parts, std::string_view more = {});
Part at(double x, double y, std::string_view more = {});
/// A scene or a prefab.
std::string fileOf(std::string_view id, const std::vector<std::string>& objects);

/// A run with its start scene loaded, played as a player would. An error in it fails the test, unless it is taken.
class Game {
public:
    explicit Game(const Project& project);
    explicit Game(const std::vector<std::string>& objects, Files files = {});
    ~Game();

    void step(int frames = 1);
    /// Gives false if that takes more than `seconds`.
    bool stepUntil(const std::function<bool()>& isDone, int seconds);
    void hold(const std::string& key, int frames);
    void tap(const std::string& key) { hold(key, 0); }
    void point(Vector2 place, PointerInput::Phase phase = PointerInput::Phase::Move) { world.pointer({phase, place}); }
    void click(Vector2 place);

    template <class T>
    T& get(std::string_view id)
    {
        T* component = world.component<T>(world.find(id));
        if (!component)
            throw std::runtime_error("No such component on " + std::string(id));
        return *component;
    }
    Vector2 place(std::string_view id) { return world.poseOnStage(world.find(id)).position; }
    bool isActive(std::string_view id) { return world.isActive(world.find(id)); }
    std::int64_t number(std::string_view variable) { return world.valueOf(variable).get<std::int64_t>(); }
    /// Whether some text on the stage contains these words.
    bool shows(std::string_view words);
    /// The lines logged since the last call, with "; " between.
    QString takeLog();
    QString takeErrors();

    std::vector<std::string> sounds;
    std::size_t records = 0;

private:
    void keep(const TraceBatch& batch);

    QStringList m_log;
    QStringList m_errors;

public:
    /// Last, since making it already records.
    World world;
};

bool isNear(Vector2 a, Vector2 b, double within = 0.01);

} // namespace cuewire::test

#define COMPARE_PLACE(actual, ...)                                                                                     \
    QVERIFY2(cuewire::test::isNear(actual, cuewire::Vector2{__VA_ARGS__}), cuewire::toText(actual).c_str())
