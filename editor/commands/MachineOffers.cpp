#include "editor/commands/MachineOffers.h"

#include "editor/commands/Offers.h"
#include "editor/ui/Strings.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/StateTree.h"
#include "cuewire/wiring/Words.h"

namespace cuewire::editor {
namespace {

/// Asks for a name that the project could take for a new asset of that kind.
void askAssetName(Document& document, QWidget& owner, QPoint at, Kind kind, const QString& suggestion,
                  const std::function<void(const std::string& folder, const std::string& name)>& accept)
{
    const std::string folder = usualFolderFor(document.project(), kind);
    askName(
        owner, at, QObject::tr("New %1").arg(qs(nounFor(kind))),
        qs(freeName(document.project(), folder, suggestion.toStdString(), kind)),
        [&document, folder, kind](const QString& name) {
            return document.objectionTo(
                [&](Draft& draft) { createAsset(draft, folder, name.toStdString(), Entry::make(kind, {})); });
        },
        [folder, accept](const QString& name) { accept(folder, name.toStdString()); });
}

} // namespace

QString triggerLabel(const Wiring& machine, const Entry& transition)
{
    if (transition.has(Key::Event))
        return qs(heardText(machine, transition));
    const Node node = machine.find(transition.id);
    return node.kind == Kind::Listener ? qs(cueText(machine, machine.listeners[node.row])) : QString();
}

QString transitionLabel(const Wiring& machine, const Entry& transition)
{
    const bool hasTrigger = transition.has(Key::Event) || transition.has(Key::After) || transition.flag(Key::Finished);
    const bool addsCondition = hasTrigger && transition.has(Key::If);
    return triggerLabel(machine, transition) +
           (addsCondition ? " if " + qs(conditionText(machine, transition.data(Key::If))) : QString());
}

Glyph triggerGlyph(const Wiring& machine, const Entry& transition)
{
    if (const AssetRow* event = machine.mention(transition.text(Key::Event)); event && event->asset)
        return glyphFor(*event->asset);
    if (transition.has(Key::After))
        return {"clock"};
    return {transition.flag(Key::Finished) ? "state-final" : "transition"};
}

void offerTriggers(Document& document, QWidget& owner, std::optional<QPoint> at, const QString& title,
                   const Address& source, const std::function<void(const TriggerMaker&)>& choose)
{
    const auto chooser = [choose](const TriggerKeys& trigger) {
        return [choose, trigger] { choose([trigger](Draft&) { return trigger; }); };
    };
    auto items = assetItems(
        document, {Kind::Event, Kind::Variable},
        [chooser](const Id& id) {
            chooser({{Key::Event, id}})();
        },
        [](const Asset& asset) { return payloadOf(asset.root).has_value(); });

    const auto createEvent = [choose](const std::string& folder, const std::string& name) {
        choose([=](Draft& draft) -> TriggerKeys {
            const Entry event = Entry::make(Kind::Event, {}, {{Key::Type, infoOf(Type::None).eventName}});
            return {{Key::Event, createAsset(draft, folder, name, event).asset}};
        });
    };
    const QPoint place = at.value_or(owner.mapToGlobal(QPoint(0, owner.height())));
    std::vector<PickerItem> others{{QObject::tr("New event…"),
                                    {"plus", Tone::Accent},
                                    {},
                                    QObject::tr("Creates a GameEvent, and uses it here."),
                                    [&document, &owner, place, createEvent] {
                                        askAssetName(document, owner, place, Kind::Event, "NewEvent", createEvent);
                                    }}};
    const AssetPtr machine = machineAt(document.project(), source);
    const Entry* state = source.isAsset() ? nullptr : document.project().entry(source);
    if (state)
        others.push_back({QObject::tr("After a time"),
                          {"clock"},
                          {},
                          QObject::tr("Counted from entering the state."),
                          chooser({{Key::After, 1}})});
    if (machine && state && (state->has(Key::Machine) || !StateTree(machine->root).childrenOf(state->id).empty()))
        others.push_back({QObject::tr("When it has finished"),
                          {"state-final"},
                          {},
                          QObject::tr("When a final state inside it is reached, or one in each of its regions."),
                          chooser({{Key::Finished, true}})});
    others.push_back(
        {QObject::tr("As soon as a condition holds"),
         {"transition"},
         {},
         QObject::tr(
             "No event. It is tried after each event and in each frame; with no condition it is taken at once."),
         chooser({})});
    items.insert(items.begin(), others.begin(), others.end());
    Picker::open(owner, title, std::move(items), at);
}

void offerNewTrigger(Document& document, QWidget& owner, std::optional<QPoint> at, const Address& transition)
{
    const AssetPtr machine = machineAt(document.project(), transition);
    const StateTree tree(machine->root);
    const Entry& holder = tree.holderOf(transition.entry);
    offerTriggers(document, owner, at, QObject::tr("What sets it off"),
                  transition.sibling(holder.kind == Kind::State ? holder.id : Id()),
                  [&document, transition](const TriggerMaker& trigger) {
                      document.change(QObject::tr("Change Trigger"),
                                      [&](Draft& draft) { setTrigger(draft, transition, trigger(draft)); });
                  });
}

void offerTransition(Document& document, QWidget& owner, std::optional<QPoint> at, const Address& source,
                     const Id& target)
{
    if (const QString objection = document.objectionTo([&](Draft& draft) { addTransition(draft, source, target, {}); });
        !objection.isEmpty())
        return Q_EMIT document.refused(objection);
    const Entry* to = target.empty() ? nullptr : document.project().entry(source.sibling(target));
    const QString from =
        source.isAsset() ? QObject::tr("From any state") : qs(objectName(*document.project().entry(source)));
    offerTriggers(document, owner, at,
                  to ? QObject::tr("%1 to %2, on…").arg(from, qs(objectName(*to))) : QObject::tr("Stay, and handle…"),
                  source, [&document, source, target](const TriggerMaker& trigger) {
                      document.change(QObject::tr("Add Transition"),
                                      [&](Draft& draft) { addTransition(draft, source, target, trigger(draft)); });
                  });
}

std::vector<PickerItem> stateItems(const Asset& machine, std::string_view within,
                                   const std::function<void(const Id&)>& choose)
{
    const StateTree tree(machine.root);
    std::vector<PickerItem> items;
    for (const Entry* state : tree.branchOf(within)) {
        const Entry* parent = tree.state(tree.parentOf(state->id));
        if (state->id != within)
            items.push_back({.label = qs(objectName(*state)),
                             .glyph = infoFor(kindOf(*state)).glyph,
                             .help = qs(state->text(Key::Note)),
                             .choose = [choose, id = state->id] { choose(id); },
                             .detail = parent ? QObject::tr("in %1").arg(qs(objectName(*parent))) : QString()});
    }
    return items;
}

std::vector<PickerItem> destinationItems(const Asset& machine, const std::function<void(const Id&)>& choose)
{
    auto items = stateItems(machine, {}, choose);
    items.push_back({.label = QObject::tr("Stay"),
                     .glyph = {"repeat"},
                     .help = QObject::tr("Its responses run and no state is left. The event is used up, so the states "
                                         "around this one do not get it."),
                     .choose = [choose] { choose({}); }});
    return items;
}

std::vector<StateKindInfo> stateKinds()
{
    return {
        {StateKind::Plain,
         QObject::tr("State"),
         QObject::tr("One of the states inside it is active at a time."),
         {"state"}},
        {StateKind::Parallel,
         QObject::tr("Parallel"),
         QObject::tr("All the states directly inside it are active together."),
         {"state-parallel"}},
        {StateKind::History,
         QObject::tr("History"),
         QObject::tr("Going here goes back to the state that its parent was last in."),
         {"state-history"}},
        {StateKind::DeepHistory,
         QObject::tr("Deep History"),
         QObject::tr("Going here goes back to where its parent last was, at every depth."),
         {"state-deep-history"}},
        {StateKind::Final,
         QObject::tr("Final"),
         QObject::tr("Reaching it tells its parent, or the machine's component, that it has finished."),
         {"state-final"}},
    };
}

StateKindInfo infoFor(StateKind kind)
{
    return stateKinds().at(static_cast<std::size_t>(kind));
}

void offerNewMachine(Document& document, QWidget& owner, QPoint at, const QString& suggestion,
                     const std::function<void(Draft&, const Id&)>& then)
{
    askAssetName(document, owner, at, Kind::Machine, suggestion,
                 [&document, then](const std::string& folder, const std::string& name) {
                     Id id;
                     const bool made = document.change(QObject::tr("New State Machine"), [&](Draft& draft) {
                         id = createAsset(draft, folder, name, newMachine(draft.ids)).asset;
                         if (then)
                             then(draft, id);
                     });
                     if (made)
                         document.openScene(id);
                 });
}

} // namespace cuewire::editor
