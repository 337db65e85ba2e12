#include "cuewire/merge/Merge.h"

#include "cuewire/format/JsonParser.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/merge/Versions.h"

#include <fmt/format.h>

#include <set>

namespace cuewire {
namespace {

class OutermostKeys final : public JsonSink {
public:
    explicit OutermostKeys(std::set<std::string>& names) : m_names(names) {}

    void scalar(Data&& /*value*/) override {}
    void key(std::string_view name, std::uint32_t /*line*/) override
    {
        if (m_depth == 1)
            m_names.emplace(name);
    }
    void open(bool /*isMap*/, std::uint32_t /*line*/) override { ++m_depth; }
    void close() override { --m_depth; }

private:
    std::set<std::string>& m_names;
    int m_depth = 0;
};

} // namespace

Kind kindOfContent(std::initializer_list<const std::string*> files)
{
    std::set<std::string> names;
    for (const std::string* bytes : files) {
        OutermostKeys sink(names);
        static_cast<void>(parseJson(*bytes, sink));
    }
    // Those with fewer keys come first, and win a tie. A list of entries weighs more than any stray key.
    return std::ranges::max({Kind::Set, Kind::Variable, Kind::Event, Kind::Scene, Kind::Prefab, Kind::Project,
                             Kind::Declarations, Kind::Scenario, Kind::Machine},
                            {}, [&](Kind kind) {
                                int weight = 0;
                                for (const std::string& name : names) {
                                    if (const Key key = keyNamed(kind, name); key != Key::Unknown)
                                        weight += infoOf(key).holdsEntries() ? 10 : 1;
                                }
                                return weight;
                            });
}

Result<MergedFile> mergeFiles(const std::string& base, const std::string& ours, const std::string& theirs,
                              std::optional<Kind> kind)
{
    if (!kind)
        kind = kindOfContent({&ours, &theirs});
    if (kind == Kind::Script)
        return Refusal{"A script is plain text, which git merges by itself."};
    const Asset before = base.empty() ? Asset{{}, Entry::make(*kind, {})} : readAsset({}, *kind, base);
    const Asset our = readAsset({}, *kind, ours);
    const Asset their = readAsset({}, *kind, theirs);
    for (const auto& [version, name] : {std::pair(&our, "Our version"), std::pair(&their, "Their version"),
                                        std::pair(&before, "The common ancestor")}) {
        if (const auto& fault = version->fault)
            return Refusal{fmt::format("{}, line {}: {} [{}]", name, fault->line, fault->message, fault->code.name)};
    }
    const MergedEntry merged = mergeEntries(before.root, our.root, their.root);
    if (saySameThing(merged.root, our.root))
        return MergedFile{ours, merged.conflicts};
    if (saySameThing(merged.root, their.root))
        return MergedFile{theirs, merged.conflicts};
    std::string text = writeAsset(merged.root);
    // A conflict holds its values a few brackets deeper than they stood.
    if (const auto fault = merged.conflicts > 0 ? readAsset({}, *kind, text).fault : std::nullopt)
        return Refusal{"Both sides cannot be kept in one file. " + fault->message};
    return MergedFile{std::move(text), merged.conflicts};
}

} // namespace cuewire
