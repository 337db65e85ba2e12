#include "editor/scenarios/SavingPlay.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/scenario/Recording.h"
#include "editor/commands/ScenarioRuns.h"
#include "editor/ui/Picker.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

/// Beside the others, if there are any.
std::string folderForScenarios(Document& document)
{
    const auto others = scenariosIn(document.assets());
    return others.empty() ? "Tests" : std::string(folderOf(others.back()->path));
}

Document::Command creation(const std::string& folder, const std::string& name, const Entry& root)
{
    return [=](Draft& draft) {
        if (!folder.empty() && !draft.project.folders().contains(folder))
            createFolder(draft, {}, folder);
        createAsset(draft, folder, name, root);
    };
}

void askScenarioName(Document& document, QWidget& anchor, const QString& title, const std::string& suggestion,
                     const std::function<void(const std::string& folder, const std::string& name)>& accept)
{
    const std::string folder = folderForScenarios(document);
    askName(
        anchor, anchor.mapToGlobal(QPoint(0, anchor.height())), title,
        qs(freeName(document.project(), folder, suggestion, Kind::Scenario)),
        [&document, folder](const QString& name) {
            return document.objectionTo(creation(folder, name.toStdString(), Entry::make(Kind::Scenario, {})));
        },
        [accept, folder](const QString& name) { accept(folder, name.toStdString()); });
}

void keepRecording(Document& document, const std::string& folder, const std::string& name, const Entry& root,
                   bool isAsPlayed)
{
    const bool made = document.change(QObject::tr("Save Scenario"), [&](Draft& draft) {
        creation(folder, name, root)(draft);
        if (!isAsPlayed)
            draft.tell(QObject::tr("The replay differs from what you played, as happens after rewiring on the way or "
                                   "stopping in mid-delivery. The scenario expects what the replay does.")
                           .toStdString());
    });
    const AssetPtr asset = document.assets().at(pathIn(folder, name).append(suffixOf(Kind::Scenario)));
    if (!made || !asset)
        return;
    // The command line reads the disk, and the scenario needs the wiring that it was played with.
    if (const auto saved = document.isCopy() ? Result<std::monostate, SaveRefusal>() : document.save(); !saved)
        Q_EMIT document.refused(qs(saved.error().reason));
    ScenarioRuns::of(document).run({asset});
}

} // namespace

QString whyPlayCannotBeSaved(const Session& session)
{
    if (session.hasPlayed() && !session.staging().scene)
        return QObject::tr("A game's own code cannot be replayed. Press Play, and record the scenario in the editor.");
    if (!session.hasPlayed())
        return QObject::tr("Press Play and try something first. That can then be saved as a scenario.");
    if (!session.inputs())
        return QObject::tr("This run has had more than 200,000 inputs. Play a shorter one.");
    return {};
}

void savePlayAsScenario(Document& document, const Session& session, QWidget& anchor)
{
    if (const QString objection = whyPlayCannotBeSaved(session); !objection.isEmpty())
        return Q_EMIT document.refused(objection);
    const Asset& scene = *session.staging().scene;
    const Data inputs = stepsFor(session.inputs().value_or(GivenInputs()), session.lastFrame(), document.assets());
    const Entry root = Entry::make(Kind::Scenario, "recording", {{Key::Scene, scene.id()}, {Key::Steps, inputs}});
    const auto accept = [&document, root, played = session.recordCount()](const std::string& folder,
                                                                          const std::string& name) {
        const Scenario unsaved = readScenario(document.project(), std::make_shared<Asset>(Asset{name, root}));
        ScenarioRuns::of(document).inBackground([=, &document](const TestBed& bed) -> std::function<void()> {
            return [=, &document, recording = record(bed, unsaved)] {
                if (!recording)
                    return Q_EMIT document.refused(
                        QObject::tr("It cannot be replayed. %1").arg(qs(recording.error().reason)));
                Entry whole = root;
                whole.set(Key::Steps, recording->steps);
                keepRecording(document, folder, name, whole, recording->records == played);
            };
        });
    };
    askScenarioName(document, anchor, QObject::tr("Save what was played as"), "Playing " + std::string(scene.name()),
                    accept);
}

void createScenario(Document& document, QWidget& anchor)
{
    askScenarioName(document, anchor, QObject::tr("New scenario"), "NewScenario",
                    [&document](const std::string& folder, const std::string& name) {
                        document.change(QObject::tr("New Scenario"),
                                        creation(folder, name,
                                                 Entry::make(Kind::Scenario, {}, {{Key::Scene, document.sceneId()}})));
                    });
}

} // namespace cuewire::editor
