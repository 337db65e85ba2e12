#pragma once

#include "cuewire/link/EditorEnd.h"
#include "cuewire/link/LiveLink.h"
#include "cuewire/report/Tally.h"
#include "cuewire/report/TraceLog.h"
#include "cuewire/runtime/World.h"
#include "support/SceneText.h"
#include "support/TempFolder.h"

#include <QString>

namespace cuewire::test {

/// While it lasts, links meet in a folder of their own, so that no test finds a real editor or game.
class MeetingPlace {
public:
    MeetingPlace();
    std::filesystem::path path() const { return m_folder.path(); }

private:
    TempFolder m_folder;
};

/// All that an editor keeps of a run.
struct Shown {
    void take(Report report);

    TraceLog log;
    Tally tally;
    History history;
    std::size_t censuses = 0;
    /// All but the trace and the snapshots.
    Report rest;
};

/// A game and an editor's end, which take turns on one thread and talk over a real socket.
struct Linked {
    /// The game's scene is loaded, and no editor waits yet.
    explicit Linked(const Assets& ofGame, const Registry& registry = builtIns(), WorldOptions ofWorld = {});

    /// Until the first report has come, or the link has ended. No frame passes.
    void attach(const Assets& ofEditor, Breakpoints breakpoints = {});
    void pollEditor();
    /// The editor's requests go out, the game advances by so many frames, and the reports come back.
    int play(int frames = 1);
    /// Both take turns, with no time passing in the game. False if it does not come to hold.
    bool until(const std::function<bool()>& holds);
    std::int64_t count(std::string_view objectId);
    /// The words of the records that the editor has got since this was last asked, with " | " between them.
    QString words();

    MeetingPlace place;
    World world;
    /// The editor's turn while the game stands at a breakpoint.
    std::function<void()> atStop = [] {};
    std::vector<std::string> troubles;
    LiveLinkOptions options;
    std::optional<LiveLink> link;
    std::optional<live::EditorEnd> editor;
    Shown shown;
    Seq worded = 0;
};

Assets assetsWith(std::string_view objects, Files more = {});

} // namespace cuewire::test
