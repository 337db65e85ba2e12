#include "cuewire/report/Causes.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

constexpr std::size_t mostCauses = 500;

/// Empty unless the component waits for one key.
std::string keyOf(const Wiring& wiring, const ComponentRow& component)
{
    const auto& properties = component.type->properties;
    const auto isKey = [](const PropertyInfo& each) { return each.options.refers == Refers::KeyboardKey; };
    if (std::ranges::count_if(properties, isKey) != 1)
        return {};
    const auto key = std::ranges::find_if(properties, isKey);
    for (const SettingRow& setting : component.settings.of(wiring.settings)) {
        if (setting.property == key - properties.begin())
            return toText(setting.value);
    }
    return toText(key->initial);
}

std::string originOf(const Cause& first, const Legend& legend)
{
    const Record& record = first.record;
    const Wiring* wiring = record.kind == Record::Kind::Signal ? legend.wiring(record.instance) : nullptr;
    if (!wiring)
        return fmt::format("It began in frame {} with {}{}{}.", record.frame, first.words.what,
                           first.words.remark.empty() ? "" : ", ", first.words.remark);
    const std::string key = keyOf(*wiring, wiring->components[wiring->outputs[record.row].component]);
    return fmt::format("It began in frame {} with {}{}.", record.frame, key.empty() ? "" : "the key " + key + ": ",
                       first.words.what);
}

} // namespace

CauseChain causesOf(const TraceLog& log, Seq seq)
{
    CauseChain chain;
    while (seq >= log.first() && seq < log.end() && chain.causes.size() < mostCauses) {
        const TraceLog::Entry entry = log.at(seq);
        const Record& record = entry.record();
        chain.causes.push_back({seq, record, log.legend().wordsFor(record, entry.values()),
                                log.legend().subjectOf(record, entry.values())});
        seq = record.cause;
    }
    if (seq == 0 && !chain.causes.empty())
        chain.origin = originOf(chain.causes.back(), log.legend());
    else if (chain.causes.size() == mostCauses)
        chain.origin = "The chain goes further back than this. It is probably a loop.";
    else
        chain.origin = "It began earlier than the trace reaches. A breakpoint catches it as it happens.";
    return chain;
}

} // namespace cuewire
