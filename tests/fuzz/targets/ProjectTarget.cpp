#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"
#include "fuzz/targets/Watched.h"
#include "support/SceneText.h"
#include "support/TempFolder.h"
#include "support/WithLua.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/project/Usages.h"
#include "cuewire/schema/Literals.h"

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
    const Project project = projectOfBytes(files, withLua());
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

/// A small scene that sets each property, calls each method and hears each output.
std::string seedFor(const ComponentType& type)
{
    Data properties = Data::map({});
    for (const PropertyInfo& property : type.properties)
        properties = properties.with(property.name,
                                     property.options.refers == Refers::Prefab ? "thing" : toLiteral(property.initial));
    std::string responses;
    for (const MethodInfo& method : type.methods) {
        std::string args;
        for (const Parameter& parameter : method.parameters)
            args += writeData(toLiteral(parameter.type.zero())) + ',';
        responses += calls("do-" + method.name, "it", method.name, args);
    }
    std::string outputs;
    for (const OutputInfo& output : type.outputs)
        outputs += fmt::format("'{}': [{}],", output.name, says("on-" + output.name));
    const std::string parts =
        component("at", "Transform") +
        component("it", type.name, fmt::format("'properties': {}, 'outputs': {{{}}}", writeData(properties), outputs));
    return asJson(bundled({{"Main.scene.json", withObjects("main", object("a", hears("ping", responses), {}, parts))},
                           {"Ping.event.json", asset("ping", "'type': 'GameEvent'")},
                           {"Thing.prefab.json", withObjects("thing", "{'id': 'top'}")}}));
}

std::vector<std::string> projectSeeds()
{
    std::vector<std::string> seeds;
    std::ranges::transform(projectsInRepository(), std::back_inserter(seeds), bundled);
    std::ranges::transform(builtIns().catalog().types(), std::back_inserter(seeds), seedFor);
    return seeds;
}

const bool addedProject = addFuzzTarget("project", {fuzzProject, projectSeeds, formatWords});

} // namespace
} // namespace cuewire::test
