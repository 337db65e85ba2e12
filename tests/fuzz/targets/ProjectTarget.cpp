#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"
#include "fuzz/targets/Watched.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/project/Usages.h"

namespace cuewire::test {
namespace {

void expectToBeWrittenBack(const Asset& asset)
{
    const std::string written = writeAsset(asset.root);
    const Asset again = readAsset(asset.path, asset.kind(), written);
    expectThat(!again.fault, "what was written can be read:\n" + written);
    expectThat(writeAsset(again.root) == written, "writing it again changes nothing:\n" + written);
}

/// Reads, compiles, writes back and plays a little.
void fuzzProject(std::string_view input)
{
    const Files files = unbundled(input);
    const Project project = projectOfBytes(files);
    for (const Problem& problem : project.problems())
        expectThat(files.contains(problem.file) && problem.line > 0, "a problem has its place: " + problem.message);
    for (const AssetPtr& asset : project.assets().all()) {
        if (asset->fault)
            continue;
        expectToBeWrittenBack(*asset);
        usagesOf(project, asset->id());
    }
    Watched(project.assets()).playALittle();
}

std::vector<std::string> projectSeeds()
{
    std::vector<std::string> seeds;
    std::ranges::transform(projectsInRepository(), std::back_inserter(seeds), bundled);
    return seeds;
}

const bool addedProject = addFuzzTarget("project", {fuzzProject, projectSeeds, formatWords});

} // namespace
} // namespace cuewire::test
