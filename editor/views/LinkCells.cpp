#include "editor/views/LinkCells.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"
#include "editor/playing/Raising.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

/// The output first, as that is what tells neighbours apart in a narrow column.
std::string outputCell(const Wiring& wiring, const OutputRow& output)
{
    const ComponentRow& component = wiring.components[output.component];
    return (output.output == noRow ? spacedWords(output.name) : labelOf(component.type->outputs[output.output])) +
           " (" + spacedWords(component.entry->text(Key::Type)) + ')';
}

std::string triggerCell(const Wiring& wiring, const LinkRow& link)
{
    const ListenerRow* listener = link.listener == noRow ? nullptr : &wiring.listeners[link.listener];
    std::string text =
        listener ? (listener->once ? "Hears once" : "Hears") : outputCell(wiring, wiring.outputs[link.output]);
    if (listener && wiring.isMachine())
        text = listener->entry->kind == Kind::State ? capitalized(cueText(wiring, *listener))
                                                    : transitionText(wiring, link.listener);
    if (listener && listener->entry->has(Key::If))
        text += (link.entry->list == Key::Else ? " unless " : " if ") +
                conditionText(wiring, listener->entry->data(Key::If));
    else if (link.entry->list == Key::Else)
        text += " (else)";
    if (link.entry->has(Key::If))
        text += " if " + conditionText(wiring, link.entry->data(Key::If));
    return text;
}

std::string eventCell(const Wiring& wiring, const LinkRow& link)
{
    if (link.listener != noRow && wiring.listeners[link.listener].entry->kind != Kind::State)
        return triggerText(wiring, link);
    return link.entry->data(Key::Raise).is<std::string>() ? assetName(wiring, link.entry->text(Key::Raise)) : "";
}

/// Its own object has a column to itself.
std::string responseCell(const Wiring& wiring, const LinkRow& link)
{
    const std::string text = actionText(wiring, *link.entry);
    const std::string own = objectName(*wiring.objects[link.object].entry) + " · ";
    return link.entry->has(Key::Target) && text.starts_with(own) ? text.substr(own.size()) : text;
}

std::string argumentsCell(const Wiring& wiring, const LinkRow& link)
{
    std::vector<std::string> values;
    for (const Data& value : link.entry->data(Key::Args).items())
        values.push_back(valueText(wiring, value));
    const std::string text = joined(values, ", ") + sendingText(wiring, *link.entry);
    return text.starts_with(' ') ? text.substr(1) : text;
}

QString whyBroken(const Wiring& wiring, const LinkRow& link)
{
    const Entry& holder = link.listener == noRow ? *wiring.components[wiring.outputs[link.output].component].entry
                                                 : *wiring.listeners[link.listener].entry;
    QStringList reasons;
    for (const LocatedProblem& located : wiring.problems) {
        if (located.problem.address.entry == (link.broken ? link.entry->id : holder.id))
            reasons << qs(located.problem.message);
    }
    return reasons.join('\n');
}

RowLook countLook(const Wiring& wiring, const LinkRow& link, std::uint64_t invoked, bool hasPlayed)
{
    if (wiring.isBroken(link))
        return {.text = QObject::tr("broken"),
                .glyph = {"error", Tone::Bad},
                .tone = Tone::Bad,
                .tip = whyBroken(wiring, link)};
    if (!link.enabled)
        return {
            .text = QObject::tr("off"), .glyph = {"pause"}, .tone = Tone::Muted, .tip = QObject::tr("Switched off")};
    if (invoked > 0)
        return {.text = timesText(invoked), .glyph = {"check", Tone::Good}, .tone = Tone::Good};
    return {.text = hasPlayed ? QObject::tr("never") : QString(), .glyph = {"skip"}, .tone = Tone::Muted};
}

} // namespace

QStringList linkHeadings()
{
    return {QObject::tr("Invoked"),  QObject::tr("Trigger"),   QObject::tr("Event"), QObject::tr("Object"),
            QObject::tr("Response"), QObject::tr("Arguments"), QObject::tr("Scene")};
}

const Asset* eventOf(const Wiring& wiring, const LinkRow& link)
{
    if (link.listener != noRow && wiring.listeners[link.listener].entry->kind != Kind::State) {
        const std::uint32_t heard = wiring.listeners[link.listener].event;
        return heard == noRow ? nullptr : wiring.assets[heard].asset.get();
    }
    return link.action == Action::Raise && link.aim.at == Aim::At::Asset ? wiring.assets[link.aim.row].asset.get()
                                                                         : nullptr;
}

bool isInCode(const Wiring& wiring, const LinkRow& link)
{
    return link.listener != noRow && wiring.listeners[link.listener].inCode;
}

std::uint64_t invocationsOf(const Tally& tally, const Wiring& wiring, std::uint32_t row)
{
    // An address would not do for a link in code, which has its component's.
    for (const Tally::Table& table : tally.tables()) {
        if (table.wiring->asset == wiring.asset && table.wiring->origins == wiring.origins &&
            isInCode(wiring, wiring.links[row]) && row < table.counts.size())
            return table.counts[row].invoked;
    }
    return tally.countOf(wiring.addressOf({Kind::Link, row})).value_or(LinkCount()).invoked;
}

std::string cellText(const Wiring& wiring, const LinkRow& link, LinkColumn column)
{
    switch (column) {
    case LinkColumn::Trigger: return triggerCell(wiring, link);
    case LinkColumn::Event: return eventCell(wiring, link);
    case LinkColumn::Object:
        return wiring.isMachine() ? stateName(wiring, wiring.listeners[link.listener].state)
                                  : objectName(*wiring.objects[link.object].entry);
    case LinkColumn::Response: return responseCell(wiring, link);
    case LinkColumn::Arguments: return argumentsCell(wiring, link);
    case LinkColumn::Scene: return std::string(wiring.asset->name());
    case LinkColumn::Count: break;
    }
    return {};
}

RowLook cellLook(const Tally& tally, const Wiring& wiring, std::uint32_t row, LinkColumn column)
{
    const LinkRow& link = wiring.links[row];
    const bool hasPlayed = !tally.tables().empty();
    const std::uint64_t invoked = hasPlayed ? invocationsOf(tally, wiring, row) : 0;
    if (column == LinkColumn::Count && hasPlayed) {
        if (const auto count = tally.countOf(wiring.addressOf({Kind::Link, row})); count && count->failed > 0)
            return {.text = QObject::tr("failed"),
                    .glyph = {"error", Tone::Bad},
                    .tone = Tone::Bad,
                    .tip = QObject::tr("Invoked %1, failed %2").arg(count->invoked).arg(count->failed)};
    }
    if (column == LinkColumn::Count)
        return countLook(wiring, link, invoked, hasPlayed);

    RowLook look{.text = qs(cellText(wiring, link, column))};
    look.tip = look.text;
    const bool isPlainHearing = column == LinkColumn::Trigger && look.text == "Hears";
    if (column == LinkColumn::Scene || isPlainHearing || !link.enabled || (hasPlayed && invoked == 0))
        look.tone = Tone::Muted;
    if (column == LinkColumn::Response && link.broken)
        look.tone = Tone::Bad;
    if (column == LinkColumn::Event && link.listener != noRow && wiring.listeners[link.listener].broken)
        look.tone = Tone::Bad;
    if (const Asset* event = column == LinkColumn::Event ? eventOf(wiring, link) : nullptr)
        look.glyph = glyphFor(*event);
    return look;
}

} // namespace cuewire::editor
