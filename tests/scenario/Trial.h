#pragma once

#include "cuewire/scenario/TestReports.h"
#include "support/SceneText.h"
#include "support/Summaries.h"

namespace cuewire::test {

/// Hit adds its payload to Score and takes it from Health. Alarm wants more than 10. Ping hides Door, then raises Pong.
inline Files smallArena()
{
    return filesWith(
        object("score", hears("hit", calls("add", "score-count", "add", payload) +
                                         changes("hurt", "health", "subtract", payload))) +
        object("alarm", hears("hit", says("ring"), "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 10}]")) +
        object("door", hears("ping", calls("hide", "door", "setActive", "false") + raises("echo", "pong"))) +
        object("wall", hears("pong", says("heard")) + hears("boom", says("fall"))));
}

inline Files withScenario(std::string_view steps, Files files = smallArena())
{
    files["Try.test.json"] = asset("try", fmt::format("'scene': 'main', 'steps': [{}]", steps));
    return files;
}

inline TestResult resultOf(const Project& project)
{
    return runScenario(testBedFor(project, builtIns()), readScenario(project, project.assets().find("try")));
}

inline TestResult resultOf(std::string_view steps, Files files = smallArena())
{
    return resultOf(projectOf(withScenario(steps, std::move(files))));
}

} // namespace cuewire::test
