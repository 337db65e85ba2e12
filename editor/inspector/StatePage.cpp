#include "cuewire/report/MachineSilence.h"
#include "editor/commands/MachineOffers.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/LinkCard.h"
#include "editor/inspector/MachineCards.h"
#include "editor/inspector/Values.h"
#include "editor/playing/Following.h"
#include "editor/ui/TextFields.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateTree.h"
#include "cuewire/wiring/Words.h"

namespace cuewire::editor {
namespace {

QString stateNames(const Wiring& machine, std::span<const Id> ids, const QString& ifNone)
{
    QStringList names;
    for (const Id& id : ids) {
        const Node node = machine.find(id);
        names << (node.kind == Kind::State ? qs(objectName(machine.entryOf(node))) : QObject::tr("a missing state"));
    }
    return names.isEmpty() ? ifNone : names.join(", ");
}

/// Leads back to the page that holds this one.
void declareWayUp(Page& page, Box& box, const Asset& machine, const Entry* state)
{
    box.button("up", FlatButton::Style::Link,
               state ? qs(machine.name()) + " › " + qs(objectName(*state)) : qs(machine.name()), glyphFor(machine))
        .onClick(
            [&page, address = Address{machine.id(), state ? state->id : Id()}] { page.document.select({address}); });
}

void declareResponsesIn(Page& page, Box& box, const Shown& holder, Key list, const QString& heading)
{
    const QString key = qs(infoOf(list).name);
    declareHeading(box, key + "-heading", heading);
    Box& card = box.card(key);
    const Wiring& wiring = *holder.wiring;
    for (const ListenerRow& listener : wiring.listeners) {
        if (listener.entry == &holder.entry() && listener.responses.count > 0 &&
            wiring.links[listener.responses.first].entry->list == list)
            declareLinks(page, card, holder.wiring, listener.responses);
    }
    declareAddResponse(page, card, holder, {holder.address(), list}, QObject::tr("Response"));
}

void declareTemplateBinding(Page& page, Box& card, const Shown& state, const Entry& slot)
{
    const auto nameOf = [host = state.wiring->asset](std::string_view id) {
        const Entry* own = StateTree(host->root).entry(id);
        return id == selfId ? QObject::tr("This object") : (own ? qs(objectName(*own)) : QString());
    };
    const QString bound = nameOf(state.entry().data(Key::Bindings)[slot.id].text());
    const auto items = [&page, host = state.wiring->asset, address = state.address(), slot, nameOf] {
        std::vector<PickerItem> found;
        for (const Id& id : candidatesFor(host->root, slot))
            found.push_back({.label = nameOf(id), .choose = [&page, address, slot, id] {
                                 page.document.change(QObject::tr("Bind Slot"),
                                                      [&](Draft& draft) { bindSlot(draft, address, slot.id, id); });
                             }});
        found.push_back(
            {QObject::tr("A new slot of %1").arg(qs(host->name())),
             {"plus", Tone::Accent},
             {},
             {},
             [&page, host, address, slot] {
                 page.document.change(QObject::tr("Bind Slot"), [&](Draft& draft) {
                     bindSlot(draft, address, slot.id,
                              addMachinePart(draft, *host, Key::Slots, objectName(slot), slot.text(Key::Type)).entry);
                 });
             }});
        return found;
    };
    declareChoice(card.captioned("slot " + qs(slot.id), qs(objectName(slot))), "bind:" + qs(slot.id),
                  bound.isEmpty() ? QObject::tr("Choose a %1…").arg(slotTypeLabel(slot)) : bound, {},
                  QObject::tr("What the template's %1 is here").arg(qs(objectName(slot))), items,
                  bound.isEmpty() ? Tone::Bad : Tone::Text);
}

void declareTemplate(Page& page, Box& card, const Shown& state)
{
    const AssetPtr inner = machineAt(page.project(), {Id(state.entry().text(Key::Machine))});
    const bool isMissing = !inner && state.entry().has(Key::Machine);
    const auto choose = [&page, address = state.address()](const Id& id) {
        page.document.change(QObject::tr("Change Template"), [&](Draft& draft) { setTemplateOf(draft, address, id); });
    };
    Box& row = card.captioned("runs", QObject::tr("Template"),
                              QObject::tr("Another machine, which runs while this state is active."));
    declareChoice(
        row, "template", inner ? qs(inner->name()) : (isMissing ? QObject::tr("Missing") : QObject::tr("None")),
        inner ? glyphFor(*inner) : Glyph(), QObject::tr("The machine that runs inside it"),
        [&page, choose, host = state.wiring->asset] {
            auto items = assetItems(page.document, {Kind::Machine}, choose,
                                    [&](const Asset& other) { return other.id() != host->id(); });
            items.insert(items.begin(), {.label = QObject::tr("None"), .choose = [choose] { choose({}); }});
            return items;
        },
        isMissing ? Tone::Bad : Tone::Text);
    if (!inner)
        return;
    row.button("open", FlatButton::Style::Link, QObject::tr("Open")).onClick([&page, id = inner->id()] {
        page.document.openScene(id);
    });
    for (const Entry& slot : inner->root.childrenIn(Key::Slots))
        declareTemplateBinding(page, card, state, slot);
}

void declareStatePage(Page& page, Box& box, const StateTree& tree, const Shown& shown)
{
    const Entry& state = shown.entry();
    const Address address = shown.address();
    declareWayUp(page, box, *shown.wiring->asset, tree.state(tree.parentOf(state.id)));
    Box& title = box.row("title");
    auto& name = title.item<LineField>("name");
    name.setFont(scaledFont(1.08, QFont::DemiBold));
    name.set(qs(objectName(state)),
             [set = page.setter(address, Key::Name, QObject::tr("Rename State"))](const QString& text) {
                 if (!text.trimmed().isEmpty())
                     set(text.trimmed().toStdString());
             });
    if (!isHistoryState(state))
        declareBreakpoint(title, "breakpoint", page.session, page.project(), address, page.refresh);
    page.noted.insert(address);
    declareNote(page, box, address, state);
    declareProblems(box, *shown.wiring, address);

    Box& card = box.card("settings");
    const StateKindInfo kind = infoFor(kindOf(state));
    declareChoice(card.captioned("kind-row", QObject::tr("Kind"), kind.help), "kind", kind.label, kind.glyph,
                  QObject::tr("Its kind"), [&page, address] {
                      std::vector<PickerItem> items;
                      for (const StateKindInfo& info : stateKinds())
                          items.push_back({info.label, info.glyph, {}, info.help, [&page, address, chosen = info.kind] {
                                               page.document.change(QObject::tr("Change Kind"), [&](Draft& draft) {
                                                   setStateKind(draft, address, chosen);
                                               });
                                           }});
                      return items;
                  });
    const bool hasChildren = !tree.childrenOf(state.id).empty();
    if (isHistoryState(state) || (hasChildren && kind.kind != StateKind::Parallel))
        declareInitial(page, card, shown.wiring->asset, state);
    if (state.has(Key::Machine) || (!hasChildren && kind.kind == StateKind::Plain))
        declareTemplate(page, card, shown);
    if (isHistoryState(state))
        return;
    declareResponsesIn(page, box, shown, Key::OnEnter, QObject::tr("On entering"));
    declareResponsesIn(page, box, shown, Key::OnExit, QObject::tr("On leaving"));
    if (kind.kind != StateKind::Final)
        declareTransitionList(page, box, shown.wiring, state);
}

void declareTargets(Page& page, Box& card, const Shown& shown)
{
    const auto itemsReplacing = [&page, machine = shown.wiring->asset, address = shown.address()](const Id& before,
                                                                                                  bool mayStay) {
        const auto choose = [&page, address, before](const Id& target) {
            page.document.change(QObject::tr("Change Target"),
                                 [&](Draft& draft) { replaceTarget(draft, address, before, target); });
        };
        auto items = mayStay ? destinationItems(*machine, choose) : stateItems(*machine, {}, choose);
        if (!mayStay && !before.empty())
            items.push_back(
                {.label = QObject::tr("Remove this target"), .glyph = {"close"}, .choose = [choose] { choose({}); }});
        return items;
    };
    const auto targets = stateIdsIn(shown.entry().data(Key::Target));
    for (std::size_t i = 0; i < std::max<std::size_t>(targets.size(), 1); ++i) {
        const auto own = std::span(targets).subspan(i, targets.empty() ? 0 : 1);
        declareChoice(
            card.captioned(QString("target-row %1").arg(i), i == 0 ? QObject::tr("Go to") : QObject::tr("and")),
            QString("target %1").arg(i), stateNames(*shown.wiring, own, QObject::tr("Stay")),
            {own.empty() ? "repeat" : "state"}, QObject::tr("Where it leads"),
            [itemsReplacing, before = own.empty() ? Id() : own[0], mayStay = targets.size() < 2] {
                return itemsReplacing(before, mayStay);
            });
    }
    const auto isParallel = [](const Entry& entry) { return kindOf(entry) == StateKind::Parallel; };
    if (targets.empty() || std::ranges::none_of(shown.wiring->asset->root.children, isParallel))
        return;
    FlatButton& add = card.button("add-target", FlatButton::Style::Link, QObject::tr("Target in another region"),
                                  {"plus", Tone::Accent});
    add.onClick(
        [&add, itemsReplacing] { Picker::open(add, QObject::tr("And also go to"), itemsReplacing({}, false)); });
}

void declareWhyNot(Page& page, Box& box, const Shown& transition)
{
    const Session& session = page.session;
    if (!session.hasPlayed() || transition.wiring->listeners[transition.node.row].broken)
        return;
    if (session.stoppedAt() == transition.address()) {
        box.text("why", QObject::tr("Stopped before it is taken."), Tone::Warning);
        return;
    }
    const LinkCount taken = session.tally().countOf(transition.address()).value_or(LinkCount());
    if (taken.invoked > 0)
        box.text("taken", QObject::tr("Taken %1, last in frame %2.").arg(timesText(taken.invoked)).arg(taken.lastFrame),
                 Tone::Good);
    const Entry& entry = transition.entry();
    const QString why = entry.has(Key::Event) && session.tally().timesRaised(entry.text(Key::Event)) == 0
                            ? QObject::tr("%1 has not been raised.").arg(triggerLabel(*transition.wiring, entry))
                            : qs(whyNotInMachine(*transition.wiring, transition.node.row, session.log().states(),
                                                 session.tally(), session.log().legend()));
    if (!why.isEmpty())
        box.text("why", (taken.invoked > 0 ? QObject::tr("Not since. %1") : QObject::tr("Not taken. %1")).arg(why),
                 Tone::Muted);
}

void declareTransitionPage(Page& page, Box& box, const StateTree& tree, const Shown& shown)
{
    const Entry& transition = shown.entry();
    const Address address = shown.address();
    const Entry* source = transition.list == Key::Transitions ? &tree.holderOf(transition.id) : nullptr;
    declareWayUp(page, box, *shown.wiring->asset, source);
    Box& title = box.row("title");
    title
        .check(shown.key("enabled"), {}, transition.flag(Key::Enabled),
               page.setter(address, Key::Enabled, QObject::tr("Switch Transition")))
        .setTip(QObject::tr("Whether this transition can be taken"));
    title.text("path",
               (source ? qs(objectName(*source)) : QObject::tr("Any state")) + " → " +
                   stateNames(*shown.wiring, stateIdsIn(transition.data(Key::Target)), QObject::tr("stay")),
               Tone::Text, TextLabel::Style::Title);
    title.weigh(1);
    declareBreakpoint(title, "breakpoint", page.session, page.project(), address, page.refresh);
    declareMenu(page, title, shown);
    declareNote(page, box, address, transition);
    declareProblems(box, *shown.wiring, address);

    declareWhyNot(page, box, shown);

    Box& card = box.card("settings");
    card.setCaptionWidth(4.4);
    FlatButton& trigger = card.captioned("when", QObject::tr("When"))
                              .button("trigger", FlatButton::Style::Choice,
                                      qs(capitalized(triggerLabel(*shown.wiring, transition).toStdString())),
                                      triggerGlyph(*shown.wiring, transition));
    trigger.onClick([&page, &trigger, address] { offerNewTrigger(page.document, trigger, {}, address); });
    if (transition.has(Key::After))
        declareValue(page, card.captioned("seconds", QObject::tr("Seconds")),
                     {shown,
                      Type::Float,
                      transition.data(Key::After),
                      page.setter(address, Key::After, QObject::tr("Change Time")),
                      {.minimum = 0}});
    declareConditions(page, card, shown);
    FlatButton& condition = card.button(shown.key("add-condition"), FlatButton::Style::Link, QObject::tr("Condition"),
                                        {"plus", Tone::Accent});
    condition.onClick([&page, &condition, address] { offerCondition(page, condition, address); });
    declareTargets(page, card, shown);
    declareResponsesIn(page, box, shown, Key::Responses, QObject::tr("On the way"));
}

} // namespace

void declareInitial(Page& page, Box& card, const AssetPtr& machine, const Entry& parent)
{
    const StateTree tree(machine->root);
    const Id id = parent.kind == Kind::State ? parent.id : Id();
    const Id within = isHistoryState(parent) ? Id(tree.parentOf(id)) : id;
    declareChoice(
        card.captioned("initial-row", isHistoryState(parent) ? QObject::tr("At first") : QObject::tr("Starts in")),
        "initial", stateNames(*page.project().wiring(machine), tree.initialOf(id), QObject::tr("Its parent's start")),
        {"state"}, QObject::tr("Start in"),
        [machine, within, set = page.setter({machine->id(), id}, Key::Initial, QObject::tr("Set Initial State"))] {
            return stateItems(*machine, within, [set](const Id& state) { set(state); });
        });
}

void declareTransitionList(Page& page, Box& box, const WiringPtr& machine, const Entry& source)
{
    const bool areGlobal = source.kind == Kind::Machine;
    auto transitions = source.childrenIn(areGlobal ? Key::GlobalTransitions : Key::Transitions);
    declareHeading(box, "transitions-heading",
                   areGlobal ? QObject::tr("Global transitions") : QObject::tr("Transitions, asked in order"));
    Box& card = box.card("transitions");
    if (areGlobal && transitions.empty())
        card.text("about", QObject::tr("Taken from any state, when no state has a use for the event."), Tone::Muted);
    bool isFirst = true;
    for (const Entry& transition : transitions) {
        const Address address{machine->asset->id(), transition.id};
        const QString text = transitionLabel(*machine, transition) + " → " +
                             stateNames(*machine, stateIdsIn(transition.data(Key::Target)), QObject::tr("stay"));
        Box& row = card.row("row:" + qs(transition.id));
        row.button("transition:" + qs(transition.id), FlatButton::Style::Choice, text,
                   triggerGlyph(*machine, transition), transition.flag(Key::Enabled) ? Tone::Text : Tone::Muted)
            .setTip(text)
            .onClick([&page, address] { page.document.select({address}); });
        row.button("earlier:" + qs(transition.id), FlatButton::Style::Quiet, {}, {"up"})
            .setTip(QObject::tr("Ask it earlier"))
            .onClick([&page, address] {
                page.document.change(QObject::tr("Move Up"), [&](Draft& draft) { shift(draft, address, true); });
            })
            .setEnabled(!std::exchange(isFirst, false));
    }
    FlatButton& add =
        card.button("add-transition", FlatButton::Style::Link, QObject::tr("Transition"), {"plus", Tone::Accent});
    add.onClick(
        [&page, &add, asset = machine->asset, from = Address{machine->asset->id(), areGlobal ? Id() : source.id}] {
            Picker::open(add, QObject::tr("Go to"), destinationItems(*asset, [&page, &add, from](const Id& target) {
                             offerTransition(page.document, add, {}, from, target);
                         }));
        });
}

Id machinePageOf(const Asset& machine, const Address& address)
{
    const StateTree tree(machine.root);
    const Entry* entry = tree.entry(instanceOf(address).entry);
    if (entry && entry->kind == Kind::Link)
        entry = &tree.holderOf(entry->id);
    return entry && (entry->kind == Kind::State || entry->kind == Kind::Transition) ? entry->id : Id();
}

void declareMachinePage(Page& page, Box& box, const AssetPtr& machine)
{
    const StateTree tree(machine->root);
    const auto& selection = page.document.selection();
    if (selection.size() > 1) {
        declareWayUp(page, box, *machine, nullptr);
        box.text("count", QObject::tr("%L1 selected").arg(selection.size()), Tone::Text, TextLabel::Style::Title);
        box.text(
            "advice",
            QObject::tr("Drag them together, into a state to nest them. Copy, duplicate and delete work on them all."),
            Tone::Muted);
        return;
    }
    const Id id = machinePageOf(*machine, selection.at(0));
    const Shown shown = shownAt(page, {machine->id(), id});
    if (id.empty() || !shown.node)
        declareAssetPage(page, box, machine);
    else if (tree.state(id))
        declareStatePage(page, box, tree, shown);
    else
        declareTransitionPage(page, box, tree, shown);
}

} // namespace cuewire::editor
