#include "cuewire/report/TraceText.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

void appendBranch(std::string& out, const TraceTree& tree, const Legend& legend, std::uint32_t index, int depth)
{
    const Record& record = tree.batch().records[index];
    out += traceLine(record.kind, record.frame, depth, tree.wordsFor(index, legend));
    for (const std::uint32_t child : tree.childrenOf(index))
        appendBranch(out, tree, legend, child, depth + 1);
}

} // namespace

std::string traceLine(Record::Kind kind, std::uint32_t frame, int depth, const RecordWords& words)
{
    static constexpr std::array marks{"* ", "* ", "→ ", "– ", "log: ", "error: ", "+ ", "- ", "» ", "– ", "* "};
    const bool remarks = !words.remark.empty() && kind != Record::Kind::Log;
    return fmt::format("{:>5}  {:{}}{}{}{}\n", depth == 0 ? std::to_string(frame) : "", "", depth * 2,
                       marks.at(static_cast<std::size_t>(kind)), printable(words.what),
                       remarks ? "  [" + printable(words.remark) + "]" : "");
}

std::string toText(const TraceTree& tree, const Legend& legend)
{
    std::string out;
    for (const std::uint32_t root : tree.childrenOf(noRow))
        appendBranch(out, tree, legend, root, 0);
    return out;
}

std::string toText(const Tally& tally)
{
    std::vector<std::string> invoked;
    std::vector<std::string> silent;
    for (const Tally::Table& table : tally.tables()) {
        const WiringPtr& wiring = table.wiring;
        const auto& counts = table.counts;
        for (std::uint32_t row = 0; row < counts.size(); ++row) {
            const LinkRow& link = wiring->links[row];
            const std::string text =
                printable(placeText(*wiring, {Kind::Link, row}) + " → " + responseText(*wiring, *link.entry));
            if (counts[row].invoked > 0)
                invoked.push_back(fmt::format("{:>5}×  {}\n", counts[row].invoked, text));
            else if (wiring->isBroken(link))
                silent.push_back(fmt::format("        {}  [broken]\n", text));
            else
                silent.push_back(fmt::format("        {}{}\n", text, link.enabled ? "" : "  [switched off]"));
        }
    }
    return fmt::format("Invoked: {}\n{}Never invoked: {}\n{}", counted(invoked.size(), "link"), joined(invoked, ""),
                       counted(silent.size(), "link"), joined(silent, ""));
}

} // namespace cuewire
