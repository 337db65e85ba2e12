#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/merge/Merge.h"

namespace cuewire::test {
namespace {

/// The input has the files base, ours and theirs.
void fuzzMerge(std::string_view input)
{
    Files files = unbundled(input);
    const std::string& base = files["base"];
    const std::string& ours = files["ours"];
    const std::string& theirs = files["theirs"];
    const Kind kind = kindOfContent({&ours, &theirs});
    const auto merged = mergeFiles(base, ours, theirs, kind);
    if (!merged)
        return;
    const std::string path =
        kind == Kind::Project ? std::string(projectFileName) : "Merged" + std::string(suffixOf(kind));
    const Project project = projectOfBytes({{path, merged->text}});
    expectThat(!project.assets().at(path)->fault, "the result can be read:\n" + merged->text);
    const auto problems = project.problems();
    expectThat(merged->conflicts == 0 || hasErrors(problems), "a conflict fails the check:\n" + merged->text);

    const auto standardOf = [&](const std::string& text) { return writeAsset(readAsset({}, kind, text).root); };
    const auto givesOurs = [&](const Result<MergedFile>& result) {
        return result && result->conflicts == 0 && standardOf(result->text) == standardOf(ours);
    };
    expectThat(givesOurs(mergeFiles(base, ours, ours, kind)), "the same change on both sides stands");
    if (base.empty())
        return;
    expectThat(givesOurs(mergeFiles(base, ours, base, kind)), "a change on our side alone stands");
    expectThat(givesOurs(mergeFiles(base, base, ours, kind)), "a change on their side alone stands");
}

std::vector<std::string> mergeSeeds()
{
    constexpr std::size_t longest = 2500;
    std::map<std::size_t, std::string> bySize;
    for (const Files& project : projectsInRepository()) {
        for (const auto& [path, text] : project) {
            if (text.size() <= longest && text.starts_with('{'))
                bySize[text.size() / 20] = bundled({{"base", text}, {"ours", text}, {"theirs", text}});
        }
    }
    const auto seeds = std::views::values(bySize);
    return {seeds.begin(), seeds.end()};
}

const bool addedMerge = addFuzzTarget("merge", {fuzzMerge, mergeSeeds, formatWords});

} // namespace
} // namespace cuewire::test
