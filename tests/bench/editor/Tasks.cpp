#include "Tasks.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "cuewire/format/Writer.h"

#include <QApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

#include <fmt/format.h>

#include <fstream>

namespace cuewire::bench {
namespace {

using editor::Workspace;

void waitUntil(const std::function<bool()>& holds)
{
    while (!holds())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

Step inTurn(const Step& first, const Step& second)
{
    return [=](Workspace& window, int round) {
        first(window, round);
        finishFrame();
        second(window, round);
    };
}

/// The round's number goes into `entry`.
Step selecting(const char* asset, const char* entry)
{
    return [=](Workspace& window, int round) {
        window.document().select({{asset, fmt::format(fmt::runtime(entry), round + 1)}});
    };
}

void selectEvent(Workspace& window, int round)
{
    window.document().select({{fmt::format("e{}", round)}});
}

Step editing(const std::function<void(Draft&, const Address& selected)>& edit)
{
    return [=](Workspace& window, int /*round*/) {
        editor::Document& document = window.document();
        if (!document.change("Change", [&](Draft& draft) { edit(draft, document.selection().at(0)); }))
            throw std::runtime_error("An edit was refused.");
    };
}

Step setting(Key key, const Data& value)
{
    return editing([=](Draft& draft, const Address& selected) { draft.set(selected, key, value); });
}

void undo(Workspace& window, int /*round*/)
{
    window.document().undoStack().undo();
}

void removeSelection(Workspace& window, int /*round*/)
{
    window.editActions().remove.trigger();
}

/// Until the run's first picture has come.
void play(Workspace& window, int /*round*/)
{
    if (!window.session().isPlaying())
        window.session().start();
    waitUntil([&] { return window.session().shown().picture != nullptr; });
}

void stop(Workspace& window, int /*round*/)
{
    window.session().stop();
}

void save(Workspace& window, int /*round*/)
{
    if (const auto saved = window.document().save(); !saved)
        throw std::runtime_error(saved.error().reason);
}

void changeSceneOnDisk(Workspace& window, int round)
{
    Asset scene = *window.document().scene()->asset;
    scene.root.set(Key::Note, fmt::format("Round {}", round));
    std::ofstream(window.document().root() / scene.path, std::ios::binary) << writeAsset(scene.root);
}

void openPalette(Workspace& window, int /*round*/)
{
    window.findChild<QAction*>("palette")->trigger();
}

void closePalette(Workspace& /*window*/, int /*round*/)
{
    QApplication::activePopupWidget()->close();
}

void searchPalette(Workspace& /*window*/, int round)
{
    QApplication::activePopupWidget()->findChild<QLineEdit*>("search")->setText(QString("obj %1").arg(round));
}

QTableView& linksTable(Workspace& window)
{
    return *window.findChild<QTableView*>("links");
}

Step sortingLinksBy(int column)
{
    return [=](Workspace& window, int /*round*/) {
        linksTable(window).horizontalHeader()->setSortIndicator(column, Qt::AscendingOrder);
    };
}

/// Enter spares the wait for a pause in the typing.
Step searchingLinksFor(const char* words)
{
    return [=](Workspace& window, int /*round*/) {
        QTableView& table = linksTable(window);
        auto* field = table.parentWidget()->findChild<QLineEdit*>();
        const int before = table.model()->rowCount();
        field->setText(words);
        Q_EMIT field->returnPressed();
        waitUntil([&] { return table.model()->rowCount() != before; });
    };
}

const Asset& assetAt(const Draft& draft, const Address& address)
{
    return *draft.project.assets().find(address.asset);
}

void createEvent(Draft& draft, const Address& /*selected*/)
{
    createAsset(draft, "Events", "Another", Entry::make(Kind::Event, {}, {{Key::Type, "GameEvent"}}));
}

void renameEvent(Draft& draft, const Address& event)
{
    moveAsset(draft, assetAt(draft, event), "Events", "Renamed");
}

void replaceEvent(Draft& draft, const Address& event)
{
    deleteAsset(draft, assetAt(draft, event), "e49");
}

void turnIntoPrefab(Draft& draft, const Address& object)
{
    makePrefab(draft, object, "Scenes");
}

void addAnotherState(Draft& draft, const Address& state)
{
    draft.show(addState(draft, state.sibling({}), "Another", {-300, 0}));
}

void addAnotherTransition(Draft& draft, const Address& state)
{
    draft.show(addTransition(draft, state, "s0", {{Key::Event, "e49"}}));
}

} // namespace

void finishFrame()
{
    for (int pass = 0; pass < 8; ++pass) {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

std::vector<Task> tasksInProject()
{
    constexpr int eventColumn = 2;
    constexpr int responseColumn = 4;
    const Step selectObject = selecting("s0", "o{}");
    const Step selectLink = selecting("s0", "o{}-add");
    const Step selectRaise = selecting("s0", "o{}-pass");
    const Step selectState = selecting("m", "s{}");
    const Step selectElsewhere = [](Workspace& window, int round) {
        selecting(round % 2 == 1 ? "s1" : "s0", "o{}-add")(window, round);
    };
    const Step setValue = setting(Key::Args, Data::list({7}));
    return {
        {"select an object", selectObject},
        {"select a link", selectLink},
        {"select a link in another scene", selectElsewhere},
        {"find an event's usages", selectEvent},
        {"repaint the graph", [](Workspace& window, int) { window.findChild<QWidget*>("graph")->repaint(); },
         selectObject},
        {"change a link's value", setValue, selectLink, undo},
        {"switch off a raise", setting(Key::Enabled, false), selectRaise, undo},
        {"delete a link", removeSelection, selecting("s0", "o{}-show"), undo},
        {"undo a change", undo, inTurn(selectLink, setValue)},
        {"undo a deletion", undo, inTurn(selectRaise, removeSelection)},
        {"change an event's note", setting(Key::Note, "A note"), selectEvent, undo},
        {"create an event", editing(createEvent), selectEvent, undo},
        {"rename an event", editing(renameEvent), selectEvent, undo},
        {"delete an event, and point its uses at another", editing(replaceEvent), selectEvent, undo},
        {"make a prefab", editing(turnIntoPrefab), selectObject, undo},
        {"open Ctrl+K", openPalette, {}, closePalette},
        {"search in Ctrl+K", searchPalette, openPalette, closePalette},
        {"sort Links", sortingLinksBy(responseColumn), {}, sortingLinksBy(eventColumn)},
        {"search Links", searchingLinksFor("event1 add"), {}, searchingLinksFor("")},
        {"narrow that search", searchingLinksFor("event12 add"), searchingLinksFor("event1 add"),
         searchingLinksFor("")},
        {"press Play", play, {}, stop},
        {"change a link's value in play", setValue, inTurn(play, selectLink), inTurn(undo, stop)},
        {"save a change", save, inTurn(selectLink, setValue)},
        {"reload a scene that changed on disk", [](Workspace& window, int) { window.document().reload(); },
         changeSceneOnDisk},
        {"add a state", editing(addAnotherState), selectState, undo},
        {"add a transition", editing(addAnotherTransition), selectState, undo},
    };
}

std::vector<Task> tasksInOneScene()
{
    const Step selectObject = selecting("main", "o{}");
    return {
        {"select an object", selectObject},
        {"find the event's usages", [](Workspace& window, int) { window.document().select({{"hit"}}); }, selectObject},
        {"change a link's value", setting(Key::Args, Data::list({7})), selecting("main", "o{}-r")},
        {"press Play", play, {}, stop},
    };
}

} // namespace cuewire::bench
