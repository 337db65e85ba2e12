#include "editor/inspector/LinkCard.h"

#include "cuewire/core/Text.h"
#include "cuewire/report/Silence.h"
#include "cuewire/wiring/Words.h"
#include "editor/inspector/Values.h"
#include "editor/playing/DebugActions.h"
#include "editor/playing/Following.h"
#include "editor/ui/Grip.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

using ResponseChosen = std::function<void(const ResponseChoice&)>;

QString responseTitle(const TargetChoice& target)
{
    if (target.key == Key::Fire)
        return QObject::tr("Which output to fire");
    return target.key == Key::Raise ? QObject::tr("Which event to raise")
                                    : QObject::tr("What %1 does").arg(qs(target.label));
}

std::vector<PickerItem> responseItems(const Page& page, const LinkSite& site, const TargetChoice& target,
                                      const ResponseChosen& choose)
{
    std::vector<PickerItem> items;
    for (const ResponseChoice& response : responseChoices(page.project(), site, target))
        items.push_back(pickerItem(response, [choose, response] { choose(response); }));
    return items;
}

/// Choosing a target goes straight on to its methods, so a link is never left half made.
std::vector<PickerItem> targetItems(const Page& page, QWidget& anchor, const LinkSite& site,
                                    const ResponseChosen& choose)
{
    std::vector<PickerItem> items;
    for (const TargetChoice& target : targetChoices(page.project(), site)) {
        items.push_back(pickerItem(target, [&page, &anchor, site, target, choose] {
            auto responses = responseItems(page, site, target, choose);
            if (responses.size() == 1 && !target.value.isNull())
                responses[0].choose();
            else
                Picker::open(anchor, responseTitle(target), std::move(responses));
        }));
    }
    return items;
}

QString methodCaption(const Wiring& wiring, const Entry& link)
{
    if (const Data& event = link.data(Key::Raise); !event.isNull())
        return event.is<Data::Map>() ? qs(actionText(wiring, link)).remove(QRegularExpression("^Raise "))
                                     : qs(assetName(wiring, event.text()));
    if (link.has(Key::Fire))
        return qs(actionText(wiring, link)).section(' ', 1);
    const Node target = wiring.find(link.text(Key::Target));
    std::string part = spacedWords(link.text(Key::Component));
    if (target && target.kind != Kind::Object && !wiring.isMachine())
        part = capitalized(
            nodeText(wiring, target)
                .substr(nodeText(wiring, {Kind::Object, wiring.objectOf(target)}).size() + std::strlen(" · ")));
    const std::string method = link.has(Key::Method) ? spacedWords(link.text(Key::Method)) : "Choose…";
    return qs(part.empty() ? method : part + " · " + method);
}

void declareGrip(Page& page, Box& card, Box& row, const Shown& shown, Rows list)
{
    if (list.count < 2 || isInherited(shown.address()))
        return;
    row.item<Grip>(shown.key("grip"), card)
        .set(static_cast<int>(list.first), qs(shown.entry().id),
             [&page, address = shown.address()](const QString& before) {
                 page.document.change(QObject::tr("Move Response"),
                                      [&](Draft& draft) { draft.move(address, before.toStdString()); });
             });
}

void declareAim(Page& page, Box& card, const Shown& shown, Rows list)
{
    const Wiring& wiring = *shown.wiring;
    const LinkRow& link = wiring.links[shown.node.row];
    const Address address = shown.address();
    const TargetChoice target = targetOf(wiring, link);
    const LinkSite site = siteOf(shown.wiring, shown.node);
    const ResponseChosen replace = [&page, address](const ResponseChoice& response) {
        page.document.change(QObject::tr("Change Response"),
                             [&](Draft& draft) { setResponse(draft, address, response); });
    };

    Box& top = card.row("aim");
    declareGrip(page, card, top, shown, list);
    top.check(shown.key("enabled"), {}, link.enabled,
              page.setter(address, Key::Enabled, QObject::tr("Switch Response")))
        .setTip(QObject::tr("Whether this response runs"));
    FlatButton& who =
        top.button(shown.key("target"), FlatButton::Style::Choice, qs(target.label), glyphFor(target.kind, target.type),
                   target.kind == Kind::Stray ? Tone::Bad : Tone::Text);
    who.onClick([&page, &who, site, replace] {
        Picker::open(who, QObject::tr("Who responds"), targetItems(page, who, site, replace));
    });
    declareBreakpoint(top, shown.key("breakpoint"), page.session, page.project(), address, page.refresh);
    declareMenu(page, top, shown, [&page, &who, address, raises = link.entry->has(Key::Raise)](QMenu& menu) {
        menu.addAction(QObject::tr("Add Condit&ion…"), &who,
                       [&page, &who, address] { offerCondition(page, who, address); });
        addExposeAction(page, menu, address, raises ? Key::Raise : Key::Target, {},
                        raises ? QObject::tr("Event") : QObject::tr("Target"));
        menu.addSeparator();
        addDebugActions(menu, page.session, page.project(), address);
    });

    const AssetRow* event = wiring.mention(link.entry->text(Key::Raise));
    const bool isMissing = link.entry->has(Key::Raise) ? event && !event->asset : !link.method;
    const QString what = link.entry->has(Key::Fire) ? QObject::tr("Output") : QObject::tr("Method");
    declareChoice(
        card.captioned("what", link.entry->has(Key::Raise) ? QObject::tr("Event") : what), shown.key("method"),
        methodCaption(wiring, *link.entry), event && event->asset ? glyphFor(*event->asset) : Glyph(),
        responseTitle(target), [&page, site, target, replace] { return responseItems(page, site, target, replace); },
        isMissing ? Tone::Bad : Tone::Text);
}

std::vector<Parameter> parametersOf(const Wiring& wiring, const LinkRow& link)
{
    if (link.method)
        return link.method->parameters;
    const AssetRow* event = wiring.mention(link.entry->text(Key::Raise));
    if (event && event->payload && event->payload->type() != Type::None)
        return {{"payload", *event->payload}};
    if (link.entry->data(Key::Raise).is<Data::Map>() && link.entry->has(Key::Args))
        return {{"payload", Type::Any}};
    return {};
}

void declareArguments(Page& page, Box& card, const Shown& shown)
{
    const LinkRow& link = shown.wiring->links[shown.node.row];
    const auto parameters = parametersOf(*shown.wiring, link);
    const auto given = link.entry->data(Key::Args).items();
    // Changing one value also mends their number.
    Data whole = Data::list({});
    for (std::size_t i = 0; i < parameters.size(); ++i)
        whole = whole.withItem(i, i < given.size() ? given[i] : defaultValue(parameters[i].type));
    const DataEdited setArgs = page.setter(shown.address(), Key::Args, QObject::tr("Change Value"));

    for (std::size_t i = 0; i < parameters.size(); ++i) {
        ValueSpec spec{shown, parameters[i].type, whole.items()[i],
                       [whole, i, setArgs](Data value) { setArgs(whole.withItem(i, std::move(value))); }};
        if (link.method && link.method->sets >= 0)
            spec.limits = link.aim.type->properties[static_cast<std::size_t>(link.method->sets)].options;
        const QString key = shown.key("arg") + QString(" %1").arg(i);
        const bool isWide = spec.value["struct"].is<Data::Map>();
        declareValue(page, isWide ? card.row(key) : card.captioned(key, qs(spacedWords(parameters[i].name))), spec);
    }
    const bool hasAim = link.method || link.aim.at == Aim::At::Asset;
    if (hasAim && given.size() != parameters.size())
        card.button("mend", FlatButton::Style::Link, QObject::tr("Use the values shown")).onClick([setArgs, whole] {
            setArgs(whole);
        });
    if (link.entry->data(Key::Raise).is<Data::Map>() && link.entry->data(Key::Raise)["from"].text() != "event")
        card.check("has-payload", QObject::tr("With a payload"), !given.empty(),
                   [setArgs](bool on) { setArgs(on ? Data::list({0}) : Data()); });
}

QString countSentence(const LinkCount& count)
{
    const auto times = [](std::uint64_t number) {
        return number == 1 ? QObject::tr("once") : QObject::tr("%L1 times").arg(number);
    };
    const QString invoked =
        count.invoked == 0 ? QObject::tr("Not invoked") : QObject::tr("Invoked %1").arg(times(count.invoked));
    return invoked + (count.failed == 0 ? QString() : QObject::tr(", failed %1").arg(times(count.failed))) +
           (count.skipped == 0 ? QString() : QObject::tr(", skipped %1").arg(times(count.skipped)));
}

void declareCount(Page& page, Box& card, const Shown& shown, const LinkCount& count)
{
    Box& row = card.row("run");
    if (page.session.stoppedAt() == shown.address())
        row.text(shown.key("count"), QObject::tr("Stopped before it runs"), Tone::Warning, TextLabel::Style::Elided);
    else
        row.text(shown.key("count"), countSentence(count),
                 count.failed > 0 ? Tone::Bad : (count.invoked > 0 ? Tone::Good : Tone::Muted),
                 TextLabel::Style::Elided);
    row.weigh(1);
    const bool fired = firedAtLastChance(*shown.wiring, shown.node.row, page.session.tally());
    row.button(shown.key("why"), FlatButton::Style::Link, fired ? QObject::tr("Why?") : QObject::tr("Why not?"))
        .setTip(whyLabel(page.session, *shown.wiring, shown.node.row))
        .onClick([&page, address = shown.address()] { askWhy(page.session, address); });
}

void declareLink(Page& page, Box& box, const Shown& shown, Rows list)
{
    const LinkRow& link = shown.wiring->links[shown.node.row];
    const auto count = page.session.tally().countOf(shown.address());
    std::optional<Tone> edge;
    if (page.session.stoppedAt() == shown.address())
        edge = Tone::Warning;
    else if (link.broken || (count && count->failed > 0 && page.session.isPlaying()))
        edge = Tone::Bad;
    else if (count && count->invoked > 0 && page.session.isPlaying())
        edge = Tone::Good;
    else if (page.isSelected(shown.address()))
        edge = Tone::Accent;

    Box& card = box.card(shown.key("card"), Tone::Panel, edge);
    card.setCaptionWidth(4.2);
    declareAim(page, card, shown, list);
    declareArguments(page, card, shown);
    if (link.entry->has(Key::Raise))
        declareSending(page, card, shown);
    declareConditions(page, card, shown);
    declareNote(page, card, shown.address(), *link.entry);
    declareOverride(page, card, shown);
    declareProblems(card, *shown.wiring, shown.address());
    if (page.session.hasPlayed())
        declareCount(page, card, shown, count.value_or(LinkCount()));
}

/// A new link's constant is what the designer types next.
QString fieldToFill(const Page& page, const Address& link)
{
    const auto args = page.project().entry(link)->data(Key::Args).items();
    return args.empty() || args[0].is<Data::Map>() ? "method:" + qs(link.entry) : "arg:" + qs(link.entry) + " 0";
}

LinkSite siteFor(const Shown& holder, const LinkPlace& place)
{
    if (holder.node.kind == Kind::Listener)
        return siteOf(holder.wiring, holder.node);
    if (holder.node.kind == Kind::State)
        return {holder.wiring, 0, Type::None};
    const ComponentRow& component = holder.wiring->components[holder.node.row];
    const OutputInfo* output = component.type ? findNamed(component.type->outputs, place.output) : nullptr;
    return {holder.wiring, component.object, output ? output->payload : Type::None};
}

} // namespace

void declareLinks(Page& page, Box& box, const WiringPtr& wiring, Rows links)
{
    for (const std::uint32_t row : links.indices())
        declareLink(page, box, {wiring, {Kind::Link, row}}, links);
}

void declareAddResponse(Page& page, Box& row, const Shown& holder, const LinkPlace& place, const QString& text)
{
    if (isInherited(place.parent))
        return;
    const QString key = holder.key(place.list == Key::Else ? "add-else" : "add-response") +
                        qs(place.output.empty() ? "" : ' ' + place.output) + (place.list == Key::OnExit ? " exit" : "");
    FlatButton& button = row.button(key, FlatButton::Style::Link, text, {"plus", Tone::Accent});
    button.onClick([&page, &button, site = siteFor(holder, place), place] {
        Picker::open(button, QObject::tr("Who responds"),
                     targetItems(page, button, site, [&page, place](const ResponseChoice& response) {
                         if (page.document.change(QObject::tr("Add Response"),
                                                  [&](Draft& draft) { addLink(draft, place, response); }))
                             page.focusNext = fieldToFill(page, page.document.selection().at(0));
                     }));
    });
}

} // namespace cuewire::editor
