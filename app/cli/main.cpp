#include "Checking.h"
#include "Commands.h"
#include "Generate.h"
#include "ImportUnity.h"
#include "Versioning.h"

#include "cuewire/core/Text.h"
#include "cuewire/project/ProjectPlace.h"
#include "cuewire/script/Lua.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <list>

namespace cuewire::cli {
namespace {

void addPlayOptions(CLI::App& command, PlayRequest& request)
{
    auto& actions = request.actions;
    const auto addRaise = [&](const std::string& raise) {
        if (raise.empty())
            throw CLI::ValidationError("--raise", "needs an event");
        actions.push_back({raise});
    };
    const auto address = [&](const std::string& path) {
        if (actions.empty() || actions.back().raise.empty() || !actions.back().toPath.empty() || !path.starts_with('/'))
            throw CLI::ValidationError("--to", "must follow a --raise, and be a path that starts with /");
        actions.back().toPath = path;
    };
    // CLI11 would read 010 as octal.
    const auto addSteps = [&](const std::string& digits) {
        std::uint32_t steps = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), steps);
        if (error != std::errc() || *end != '\0')
            throw CLI::ValidationError("--step", "needs a whole number of frames, not " + inQuotes(digits));
        actions.push_back({.raise = {}, .steps = steps});
    };

    command.add_option("--scene", request.scene, "The scene's name or id; by default the start scene")
        ->type_name("SCENE");
    command
        .add_option_function<std::string>(
            "--raise", addRaise, "Raise an event, by name or id. VALUE is JSON, or plain text for a string event")
        ->type_name("EVENT[=VALUE]")
        ->trigger_on_parse();
    command
        .add_option_function<std::string>(
            "--to", address, "Address the raise before it to the objects on a path, such as /Arena/**/Guard*")
        ->type_name("PATH")
        ->trigger_on_parse();
    command.add_option_function<std::string>("--step", addSteps, "Run so many frames")
        ->type_name("N")
        ->trigger_on_parse();
    command.add_option("--trace", request.trace, "text (the default), jsonl or off")
        ->check(CLI::IsMember({"text", "jsonl", "off"}));
}

void addCheckOptions(CLI::App& command, CheckRequest& request)
{
    command.add_option("--sarif", request.sarif, "Also write SARIF 2.1.0 to a file; with -, print only that")
        ->type_name("FILE");
    command.add_flag("--fix", request.fixes, "First apply the fixes that need no guess, and save");
}

void addTestOptions(CLI::App& command, TestRequest& request)
{
    command.add_option("SCENARIO", request.scenarios, "Only these, by name, id or a pattern such as Boss*");
    command.add_option("--junit", request.junit, "Also write JUnit XML to a file; with -, print only that")
        ->type_name("FILE");
    command.add_flag("--coverage", request.listsCoverage, "List the links and transitions that no scenario reaches");
}

CLI::App* addDiff(CLI::App& app, DiffRequest& request)
{
    CLI::App* command = app.add_subcommand("diff", "Tell in words what has changed");
    command->add_option("PATH", request.paths,
                        "Two projects or two files; or one, by default ., to compare with git's");
    command->add_option("--against", request.revision, "The git revision; by default HEAD")->type_name("REVISION");
    command->add_flag("--git", request.isForGit, "Take the arguments that git gives a diff driver");
    return command;
}

CLI::App* addMerge(CLI::App& app, MergeRequest& request)
{
    CLI::App* command = app.add_subcommand("merge", "Merge two versions of an asset by id, as git's merge driver");
    command->add_option("BASE", request.base, "The version that both started from")->required();
    command->add_option("OURS", request.ours, "Our version, which becomes the result")->required();
    command->add_option("THEIRS", request.theirs, "Their version")->required();
    command->add_option("PATH", request.path, "The asset's real path, for messages");
    return command;
}

/// CLI11 would only say that a command is missing, or that something was not expected.
std::string explain(const CLI::ParseError& error, CLI::App& app, std::span<char*> arguments)
{
    std::vector<std::string> known;
    const auto chosen = app.get_subcommands();
    for (const CLI::App* command : chosen.empty() ? app.get_subcommands({}) : std::vector<CLI::App*>())
        known.push_back(command->get_name());
    for (const CLI::Option* option : chosen.empty() ? std::vector<CLI::Option*>() : chosen[0]->get_options())
        known.push_back(option->get_name());

    const auto unexpected =
        chosen.empty() ? std::vector<std::string>(arguments.begin() + 1, arguments.end()) : app.remaining(true);
    if (unexpected.empty() || (!chosen.empty() && !unexpected[0].starts_with('-')))
        return error.what();
    const std::vector<std::string_view> names(known.begin(), known.end());
    return "There is no " + std::string(chosen.empty() ? "command " : "option ") + inQuotes(unexpected[0]) +
           ". The nearest: " + joined(nearestNames(unexpected[0], names, 2), ", ") + ".";
}

int run(std::span<char*> arguments)
{
    CLI::App app("Plays, checks and tidies Cuewire projects, without a display.", "cuewire");
    app.footer("Exit status: 0 for success, 1 if the project or the run has errors, 2 for a wrong call.");
    app.set_version_flag("--version", "cuewire " CUEWIRE_VERSION);
    app.require_subcommand(1);

    std::string projectPath;
    bool asJson = false;
    PlayRequest request;
    const auto onProject = [&](const char* name, const char* help) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_option("PROJECT", projectPath, "The project's folder")->required();
        return command;
    };
    CLI::App* playing =
        onProject("play", "Load a scene, then raise and step in the order given, and show what was invoked");
    addPlayOptions(*playing, request);
    CLI::App* checking = onProject("check", "List every problem in the project");
    CLI::App* listing = onProject("links", "List the project's events and links");
    for (CLI::App* command : {checking, listing})
        command->add_flag("--json", asJson, "Print JSON");
    CheckRequest checks{.version = CUEWIRE_VERSION};
    addCheckOptions(*checking, checks);
    TestRequest tests;
    CLI::App* testing = onProject("test", "Run the project's scenarios");
    addTestOptions(*testing, tests);
    std::string graphFormat = "dot";
    CLI::App* drawing = onProject("graph", "Print who raises and who hears each event, as a graph");
    drawing->add_option("--format", graphFormat, "dot (the default) or mermaid")
        ->check(CLI::IsMember({"dot", "mermaid"}));
    CLI::App* formatting = onProject("fmt", "Rewrite the project's files in the standard layout");
    bool onlyChecks = false;
    formatting->add_flag("--check", onlyChecks, "Change nothing, and fail if a file would be rewritten");
    GenerateRequest handles;
    CLI::App* generating = onProject("generate", "Write a C++ header with a typed handle for each event and variable");
    generating->add_option("-o,--output", handles.header, "The header; by default it is printed")->type_name("FILE");
    generating->add_option("--namespace", handles.inNamespace, "By default, game")->type_name("NAME");
    ImportRequest unityProject;
    const CLI::App* importing = addImportCommand(app, unityProject);
    DiffRequest versions;
    const CLI::App* comparing = addDiff(app, versions);
    MergeRequest sides;
    const CLI::App* merging = addMerge(app, sides);
    CLI::App* settingUp =
        app.add_subcommand("git-setup", "Have git merge and compare the project's assets with Cuewire");
    settingUp->add_option("PROJECT", projectPath, "The project's folder; by default this one");
    const CLI::App* describing = app.add_subcommand("components", "Describe the built-in components, as Markdown");
    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& asked) {
        return app.exit(asked);
    } catch (const CLI::ParseError& error) {
        complain(explain(error, app, arguments));
        complain("See `cuewire --help`.");
        return WrongCall;
    }

    if (generating->parsed())
        return generate(projectPath, handles);
    const Registry registry = builtInComponentsWithLua();
    if (importing->parsed())
        return importUnity(unityProject, registry.catalog());
    if (comparing->parsed())
        return diff(registry.catalog(), versions);
    if (merging->parsed())
        return merge(registry.catalog(), sides);
    if (settingUp->parsed())
        return setUpGit(projectPath.empty() ? "." : projectPath, arguments[0]);
    if (describing->parsed())
        return describeComponents(registry.catalog());
    const auto place = findProject(pathFromUtf8(projectPath));
    if (!place) {
        complain(place.error().reason);
        return WrongCall;
    }
    if (formatting->parsed()) {
        ProjectFolder folder(place->root);
        return format(folder, keptUntilExit(folder.load(registry.catalog())), onlyChecks);
    }
    if (checking->parsed()) {
        ProjectFolder folder(place->root);
        checks.asJson = asJson;
        return check(folder, registry.catalog(), checks);
    }
    const Project& project = keptUntilExit({registry.catalog(), FolderSource(place->root)});
    if (request.scene.empty())
        request.scene = place->scene;
    if (playing->parsed())
        return play(project, registry, request);
    if (drawing->parsed())
        return drawGraph(project, graphFormat == "mermaid");
    return testing->parsed() ? test(project, registry, tests) : listLinks(project, asJson);
}

} // namespace

const Project& keptUntilExit(Project project)
{
    static auto* const kept = new std::list<Project>;
    return kept->emplace_back(std::move(project));
}

} // namespace cuewire::cli

int main(int argc, char** argv)
{
    using namespace cuewire::cli;
    try {
        const int status = run({argv, static_cast<std::size_t>(argc)});
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0)
            return status;
        complain("The output could not be written.");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return HasErrors;
}
