#include "cuewire/core/Text.h"
#include "cuewire/edit/LinkEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/EditActions.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/MixedFields.h"
#include "editor/inspector/Values.h"

namespace cuewire::editor {
namespace {

using Links = std::span<const PlacedLink>;
/// Empty for a link that has no such thing.
using Describer = std::string (*)(const PlacedLink&);
using Offer = void (EditActions::*)(QWidget&, std::optional<QPoint>);

std::string heardBy(const PlacedLink& each)
{
    return each.link().listener == noRow ? "" : triggerText(*each.wiring, each.link());
}

std::string raisedBy(const PlacedLink& each)
{
    return each.entry().data(Key::Raise).is<std::string>() ? assetName(*each.wiring, each.entry().text(Key::Raise))
                                                           : "";
}

std::string aimedAtBy(const PlacedLink& each)
{
    return each.entry().has(Key::Target) ? targetOf(*each.wiring, each.link()).label : "";
}

void declareSharedChoice(Page& page, Box& card, const QString& key, const QString& caption, Links links,
                         Describer describe, Offer offer)
{
    std::set<std::string> texts;
    for (std::size_t i = 0; i < links.size() && texts.size() < 2; ++i) {
        if (std::string text = describe(links[i]); !text.empty())
            texts.insert(std::move(text));
    }
    if (texts.empty())
        return;
    const bool agree = texts.size() == 1;
    FlatButton& button =
        card.captioned(key, caption)
            .button("choice", FlatButton::Style::Choice, agree ? qs(*texts.begin()) : QObject::tr("Mixed"), {},
                    agree ? Tone::Text : Tone::Muted);
    button.onClick([&page, &button, offer] { (page.actions.*offer)(button, {}); });
}

/// The values that the links take alike, from their first on.
Takes sharedParameters(Links links)
{
    Takes shared = takenBy(links[0]).value_or(Takes());
    for (std::size_t i = 1; i < links.size() && !shared.parameters.empty(); ++i) {
        const Takes takes = takenBy(links[i]).value_or(Takes());
        std::size_t alike = 0;
        for (; alike < std::min(shared.parameters.size(), takes.parameters.size()); ++alike) {
            Parameter& ours = shared.parameters[alike];
            const Parameter& theirs = takes.parameters[alike];
            if (!ours.type.accepts(theirs.type) && !theirs.type.accepts(ours.type))
                break;
            if (ours.type.type() == Type::Any || (ours.type.type() == Type::Float && theirs.type.type() == Type::Int))
                ours.type = theirs.type;
            if (ours.name != theirs.name)
                ours.name = "value";
        }
        shared.parameters.resize(alike);
        shared.sets = shared.sets == takes.sets ? shared.sets : nullptr;
    }
    return shared;
}

void declareSharedArgument(Page& page, Box& card, Links links, const Takes& takes, std::size_t index)
{
    const Parameter& parameter = takes.parameters[index];
    MixedSpec spec{parameter.type.type(), takes.sets ? takes.sets->options : PropertyOptions(), {}, {}};
    const auto valueIn = [index](const PlacedLink& each) {
        const auto args = each.entry().data(Key::Args).items();
        return index < args.size() ? args[index] : Data();
    };
    for (const PlacedLink& each : links) {
        spec.values.push_back({qs(nodeText(*each.wiring, {Kind::Object, each.link().object})), valueIn(each),
                               qs(valueText(*each.wiring, valueIn(each)))});
    }
    const DataEdited setAlike = [&page, index](const Data& value) {
        page.document.change(QObject::tr("Change Value"),
                             [&](Draft& draft) { setArgument(draft, page.document.selection(), index, value); });
    };
    spec.onEdit = [&page, index, valueIn, setAlike](const std::function<Data(const Data&)>& edit) {
        const auto now = linksAt(page.project(), page.document.selection());
        if (now.empty())
            return;
        const Data first = edit(valueIn(now[0]));
        if (std::ranges::all_of(now, [&](const PlacedLink& each) { return edit(valueIn(each)) == first; }))
            return setAlike(first);
        page.document.change(QObject::tr("Change Value"), [&](Draft& draft) {
            for (const PlacedLink& each : now)
                setArgument(draft, std::array{each.address()}, index, edit(valueIn(each)));
        });
    };
    Box& row = card.captioned(QString("arg %1").arg(index), qs(spacedWords(parameter.name)));
    if (areAllSame(spec.values))
        declareValue(page, row,
                     {{links[0].wiring, {Kind::Link, links[0].row}},
                      parameter.type,
                      spec.values[0].value,
                      setAlike,
                      spec.limits});
    else
        declareMixed(row, spec);
}

} // namespace

void declareLinksPage(Page& page, Box& box, std::span<const PlacedLink> links)
{
    constexpr std::size_t mostListed = 1000;
    std::vector<bool> enabled;
    std::vector<Usage> usages;
    std::set<const Wiring*> files;
    for (const PlacedLink& each : links) {
        enabled.push_back(each.link().enabled);
        files.insert(each.wiring.get());
        if (links.size() <= mostListed)
            usages.push_back({each.wiring, {Kind::Link, each.row}});
    }
    Box& title = box.row("title");
    const QString count = files.size() == 1
                              ? QObject::tr("%L1 links").arg(links.size())
                              : QObject::tr("%L1 links in %L2 scenes").arg(links.size()).arg(files.size());
    title.text("count", count, Tone::Text, TextLabel::Style::Title).setContentsMargins(2, 0, 0, 0);
    title.weigh(1);
    declareSharedCheck(title, "enabled", QObject::tr("On"), enabled, [&page](bool on) {
        page.actions.switchLinks(on);
    }).setTip(QObject::tr("Whether these responses run"));

    Box& card = box.card("shared");
    declareSharedChoice(page, card, "heard", QObject::tr("When"), links, heardBy, &EditActions::offerHeardEvent);
    declareSharedChoice(page, card, "target", QObject::tr("Target"), links, aimedAtBy, &EditActions::offerTarget);
    declareSharedChoice(page, card, "raised", QObject::tr("Raise"), links, raisedBy, &EditActions::offerRaisedEvent);
    const Takes takes = sharedParameters(links);
    for (std::size_t index = 0; index < takes.parameters.size(); ++index)
        declareSharedArgument(page, card, links, takes, index);
    if (takes.parameters.empty())
        card.text("no-values", QObject::tr("They take no value in common."), Tone::Muted);
    declareUsages(page, box, "selected", QObject::tr("Selected"), std::move(usages), {});
}

} // namespace cuewire::editor
