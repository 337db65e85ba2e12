#include "Components.h"
#include "Game.h"
#include "Handles.h"

#include <cuewire/link/LiveLink.h>
#include <cuewire/project/GameComponents.h>

#include <charconv>
#include <chrono>
#include <iostream>

namespace fireflies {
namespace {

struct Options {
    std::filesystem::path project = cuewire::pathFromUtf8(FIREFLIES_PROJECT);
    bool describes = false;
    bool links = false;
    /// 0 plays until the window closes.
    unsigned frames = 0;
};

std::optional<Options> parse(std::span<char*> arguments)
{
    Options options;
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view argument = arguments[i];
        if (argument == "--describe") {
            options.describes = true;
        } else if (argument == "--link") {
            options.links = true;
        } else if (argument == "--frames" && ++i < arguments.size()) {
            const std::string_view digits = arguments[i];
            if (*std::from_chars(digits.data(), digits.data() + digits.size(), options.frames).ptr != '\0')
                return std::nullopt;
        } else if (argument.starts_with('-')) {
            return std::nullopt;
        } else {
            options.project = cuewire::pathFromUtf8(argument);
        }
    }
    return options;
}

std::filesystem::path saveFolder()
{
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("Cuewire", "Fireflies"), SDL_free);
    return cuewire::pathFromUtf8(folder ? folder.get() : ".");
}

void play(Game& game, const Options& options)
{
    Screen screen("Fireflies");
    game.chimes.open();
    const auto keepWindowAlive = [&] {
        SDL_PumpEvents();
        game.draw(screen);
    };
    std::optional<cuewire::LiveLink> link;
    if (options.links)
        link.emplace(game.world, cuewire::LiveLinkOptions{.whileStopped = keepWindowAlive});
    variables::score(game.world)
        .registerListener([](std::int64_t score) { std::cout << "Score " << score << '\n'
                                                             << std::flush; },
                          {.name = "Console"});
    game.world.loadScene();

    using Clock = std::chrono::steady_clock;
    for (auto last = Clock::now(); options.frames == 0 || game.world.frame() < options.frames;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT)
                return;
            game.handle(event);
        }
        const auto now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
        const int steps = link ? link->advance(seconds) : game.world.advance(seconds);
        game.animate(steps * game.world.stepSeconds());
        game.draw(screen);
        // Not every display waits for its refresh.
        SDL_Delay(steps == 0 ? 4 : 0);
    }
}

int run(const Options& options)
{
    const cuewire::Registry registry = gameComponents();
    const cuewire::Project project(registry.catalog(), cuewire::FolderSource(options.project));
    if (!project.assets().at(cuewire::projectFileName))
        throw std::runtime_error("There is no project in " + cuewire::toUtf8(options.project) + ".");
    if (options.describes) {
        if (const auto written = cuewire::writeComponents(project, options.project); !written)
            throw std::runtime_error(written.error().reason);
        return 0;
    }

    const std::vector<cuewire::Problem> unserved = cuewire::unservedLinks(project);
    for (const cuewire::Problem& problem : unserved)
        std::cerr << problem.file << ':' << problem.line << ": " << problem.message << '\n';
    Game game(project, registry, saveFolder());
    play(game, options);
    return unserved.empty() && game.world.errorCount() == 0 ? 0 : 1;
}

} // namespace
} // namespace fireflies

int main(int argc, char** argv)
{
    const auto options = fireflies::parse({argv, static_cast<std::size_t>(argc)});
    if (!options) {
        std::cerr << "usage: fireflies [PROJECT] [--link] [--frames N] [--describe]\n"
                     "  --link      let the editor debug and rewire this run\n"
                     "  --frames N  stop after N frames; the status is 1 if the wiring had errors\n"
                     "  --describe  write the game's components into the project, for the editor\n";
        return 2;
    }
    int status = 1;
    try {
        if (!options->describes && SDL_Init(SDL_INIT_VIDEO) != 0)
            throw std::runtime_error(SDL_GetError());
        status = fireflies::run(*options);
    } catch (const std::exception& error) {
        std::cerr << "fireflies: " << error.what() << '\n';
    }
    SDL_Quit();
    return status;
}
