#include "ImportUnity.h"

#include "cuewire/core/Text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace cuewire::cli {

const CLI::App* addImportCommand(CLI::App& app, ImportRequest& request)
{
    CLI::App* importing = app.add_subcommand("import", "Make a project from another engine's");
    importing->require_subcommand(1);
    CLI::App* command =
        importing->add_subcommand("unity", "Import a Unity project's events, scenes, prefabs and calls");
    command->add_option("SOURCE", request.source, "The Unity project's folder, which is only read")->required();
    command->add_option("DESTINATION", request.destination, "A new folder, or that of an earlier import")->required();
    command->add_option("--scripts", request.scriptFolders, "A folder with the source of a package that SOURCE lacks")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
    CLI::Option* keep = command->add_flag_callback(
        "--keep-edits", [&] { request.onConflict = unity::OnConflict::KeepEdits; },
        "Leave edited files as they are, though they have changed in Unity too");
    command
        ->add_flag_callback(
            "--overwrite", [&] { request.onConflict = unity::OnConflict::Overwrite; },
            "Replace files that were edited since the last import")
        ->excludes(keep);
    return importing;
}

ExitStatus importUnity(const ImportRequest& request, const Catalog& catalog)
{
    constexpr std::size_t mostNamed = 5;
    std::vector<std::filesystem::path> scriptFolders;
    std::ranges::transform(request.scriptFolders, std::back_inserter(scriptFolders), pathFromUtf8);
    const std::filesystem::path destination = pathFromUtf8(request.destination.empty() ? "." : request.destination);
    const auto source = unity::UnityFolder::open(pathFromUtf8(request.source), scriptFolders);
    if (const auto fits = source ? source->checkDestination(destination) : source.error(); !fits) {
        complain(fits.error().reason);
        return WrongCall;
    }
    const unity::Imported imported = *unity::importProject(*source, catalog);
    const auto written = unity::writeImport(imported, destination, request.onConflict);
    if (!written) {
        complain(written.error().reason);
        for (const std::string& path : written.error().conflicts)
            complain("edited: " + path);
        if (!written.error().conflicts.empty())
            complain("Import again with --keep-edits or --overwrite, or into another folder.");
        return HasErrors;
    }
    print(fmt::format("{}\n{}The whole report is in {}. `cuewire check` lists the links that are broken.\n",
                      imported.report.text(mostNamed), written->text(), inQuotes(unity::reportFileName)));
    return Success;
}

} // namespace cuewire::cli
