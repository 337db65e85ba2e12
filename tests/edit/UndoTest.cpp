#include "Editing.h"
#include "support/Property.h"
#include "support/TestRunner.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/Clips.h"
#include "cuewire/edit/IdRepair.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StructEdits.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// Does one thing that a designer could, to whatever is there.
class RandomCommand {
public:
    RandomCommand(Dice& dice, Draft& draft) : m_dice(dice), m_draft(draft), m_project(draft.project) {}

    void run()
    {
        const auto homes = m_project.assets().ofKind({Kind::Scene, Kind::Prefab});
        const WiringPtr main = m_project.wiring("main");
        m_wiring = main && !m_dice.oneIn(3) ? main : nullptr;
        if (!m_wiring && !homes.empty())
            m_wiring = m_project.wiring(m_dice.pick(homes));
        if (!m_wiring || m_wiring->objects.empty() || m_dice.oneIn(5))
            onFiles();
        else if (m_dice.oneIn(3))
            onWiring();
        else
            onObjects();
    }

private:
    AssetPtr anyAsset(std::initializer_list<Kind> kinds)
    {
        const auto assets = m_project.assets().ofKind(kinds);
        return assets.empty() ? nullptr : m_dice.pick(assets);
    }
    std::string anyFolder()
    {
        std::vector<std::string> folders(m_project.folders().begin(), m_project.folders().end());
        folders.emplace_back();
        return m_dice.pick(folders);
    }
    std::string anyName() { return fmt::format("Name {}", m_dice.below(4)); }
    /// An object if there is none of the kind.
    Node anyNode(Kind kind)
    {
        const Wiring& wiring = *m_wiring;
        const std::map<Kind, std::size_t> counts{{Kind::Object, wiring.objects.size()},
                                                 {Kind::Component, wiring.components.size()},
                                                 {Kind::Listener, wiring.listeners.size()},
                                                 {Kind::Link, wiring.links.size()}};
        return counts.at(kind) == 0 ? anyNode(Kind::Object)
                                    : Node{kind, static_cast<std::uint32_t>(m_dice.below(counts.at(kind)))};
    }
    Address any(Kind kind) { return m_wiring->addressOf(anyNode(kind)); }
    Address anyEntry()
    {
        return any(m_dice.pick(std::array{Kind::Object, Kind::Component, Kind::Listener, Kind::Link}));
    }

    void onFiles()
    {
        const AssetPtr asset = anyAsset({Kind::Event, Kind::Variable, Kind::Scene, Kind::Prefab});
        const auto replacements = replacementsFor(m_project, *asset);
        const std::string folder = anyFolder();
        const Entry* damage = m_project.entry({"damage"});
        const std::size_t fields = damage ? damage->data(Key::Fields).items().size() : 0;
        switch (m_dice.below(fields > 0 ? 11 : 7)) {
        case 0:
            createAsset(m_draft, folder, anyName(), Entry::make(Kind::Event, {}, {{Key::Type, "GameEvent"}}));
            break;
        case 1: return moveAsset(m_draft, *asset, folder, anyName());
        case 2: return duplicateAsset(m_draft, *asset);
        case 3: return deleteAsset(m_draft, *asset, replacements.empty() ? "" : m_dice.pick(replacements)->id());
        case 4: return createFolder(m_draft, folder, anyName());
        case 5:
            return folder.empty() ? repairIds(m_draft, *asset) : moveFolder(m_draft, folder, anyFolder(), anyName());
        case 6: return folder.empty() ? addStructField(m_draft, {"damage"}) : deleteFolder(m_draft, folder);
        case 7: return retypeStructField(m_draft, {"damage"}, m_dice.below(fields), Type::String);
        case 8: return removeStructField(m_draft, {"damage"}, m_dice.below(fields));
        default: return renameStructField(m_draft, {"damage"}, m_dice.below(fields), anyName());
        }
    }

    void onObjects()
    {
        const Address object = any(Kind::Object);
        const Address parent = m_dice.oneIn(3) ? m_wiring->asset->address() : any(Kind::Object);
        const AssetPtr prefab = anyAsset({Kind::Prefab});
        switch (m_dice.below(prefab ? 16 : 14)) {
        case 0: addObject(m_draft, parent, anyName(), {}); break;
        case 1: addComponent(m_draft, object, "Label"); break;
        case 2: return setActive(m_draft, object, m_dice.oneIn(2));
        case 3: return reparent(m_draft, std::array{object, any(Kind::Object)}, parent, any(Kind::Object).entry);
        case 4: return shift(m_draft, anyEntry(), m_dice.oneIn(2));
        case 5: return removeEntries(m_draft, std::array{anyEntry(), anyEntry()});
        case 6: return duplicateEntries(m_draft, std::array{anyEntry()});
        case 7: return paste(m_draft, copyEntries(m_project, std::array{anyEntry()}), anyEntry());
        case 8:
            return paste(m_draft, copyEntries(m_project, std::array{object}),
                         anyAsset({Kind::Scene, Kind::Prefab})->address());
        case 9: return m_draft.set(anyEntry(), Key::Note, m_dice.oneIn(3) ? "" : anyName());
        case 10: return m_draft.setProperty(any(Kind::Component), "value", m_dice.below(3));
        case 11: return revert(m_draft, anyEntry());
        case 12: return makePrefab(m_draft, object, anyFolder());
        case 13:
            return m_wiring->asset->kind() == Kind::Prefab
                       ? exposeParameter(m_draft, object, Key::Active, {}, anyName())
                       : void();
        case 14: addInstance(m_draft, parent, *prefab, Vector2{1, 2}); break;
        default:
            return m_dice.oneIn(2) ? makeVariant(m_draft, *prefab) : removeParameter(m_draft, prefab->id(), "wear");
        }
    }

    void onWiring()
    {
        const Node node = anyNode(m_dice.pick(std::array{Kind::Object, Kind::Listener, Kind::Link}));
        const Address address = m_wiring->addressOf(node);
        const AssetPtr event = anyAsset({Kind::Event, Kind::Variable, Kind::Set});
        const LinkSite site =
            node.kind == Kind::Object ? siteForHearing(m_project, address, event->id()) : siteOf(m_wiring, node);
        const auto choices = responseChoices(m_project, site, m_dice.pick(targetChoices(m_project, site)));
        if (choices.empty())
            return;
        if (node.kind == Kind::Object)
            wireEvent(m_draft, address, event->id(), m_dice.pick(choices));
        else if (node.kind == Kind::Listener)
            addLink(m_draft, {address, m_dice.oneIn(2) ? Key::Else : Key::Responses}, m_dice.pick(choices));
        else
            setResponse(m_draft, address, m_dice.pick(choices));
    }

    Dice& m_dice;
    Draft& m_draft;
    const Project& m_project;
    WiringPtr m_wiring;
};

QStringList messagesOf(const Project& project)
{
    QStringList messages;
    for (const Problem& problem : project.problems())
        messages += shown(problem.file + ": " + std::string(problem.code.name));
    messages.sort();
    return messages;
}

/// What a project that was saved and opened again would find, which the edited one must have kept up with.
std::string staleProblemsIn(const Project& project)
{
    Project reopened(project.catalog());
    for (const AssetPtr& each : project.assets().all())
        reopened.put(readAsset(each->path, each->kind(), writeAsset(each->root)));
    const QStringList messages = messagesOf(project);
    const bool sound =
        messages == messagesOf(reopened) && messages.filter(QRegularExpression("duplicate-id|parent-cycle")).empty();
    return sound ? "" : (problemLines(project) + "\nand when reopened:\n" + problemLines(reopened)).toStdString();
}

} // namespace

class UndoTest : public QObject {
    Q_OBJECT

private slots:
    void editsUndoneGiveBackTheOriginal()
    {
        constexpr int cases = 200;
        int changes = 0;
        QVERIFY(holdsForRandomCases(cases, [&](Dice& dice) -> std::string {
            Editing editing = busyProject();
            std::vector<QString> states{standardLayoutOf(editing.project)};
            for (int count = 1 + dice.below(20); count > 0; --count) {
                const bool refused = !editing.apply([&](Draft& draft) { RandomCommand(dice, draft).run(); }).isEmpty();
                const QString state = standardLayoutOf(editing.project);
                if (refused && state != states.back())
                    return "A refused command left:\n" + state.toStdString();
                changes += state != states.back() ? 1 : 0;
                if (!refused)
                    states.push_back(state);
            }
            if (std::string stale = staleProblemsIn(editing.project); !stale.empty())
                return stale;
            for (const QString& state : states | std::views::reverse | std::views::drop(1)) {
                if (!editing.undo() || standardLayoutOf(editing.project) != state)
                    return "Undoing did not give back:\n" + state.toStdString();
            }
            if (!editing.project.problems().empty())
                return "Undoing left " + problemLines(editing.project).toStdString();
            for (const QString& state : states | std::views::drop(1)) {
                if (!editing.redo() || standardLayoutOf(editing.project) != state)
                    return "Redoing did not give back:\n" + state.toStdString();
            }
            return {};
        }));
        QCOMPARE_GT(changes, cases * 4);
    }

    void editsAreMadeAllOrNone()
    {
        Editing editing = busyProject();
        const QString before = standardLayoutOf(editing.project);
        QVERIFY(!applyEdits(editing.project, {SetField{inMain("hero"), Key::Name, "X"}, RemoveEntry{inMain("hud")},
                                              RemoveAsset{"Ping.event.json"}, RemoveEntry{inMain("gone")}}));
        QCOMPARE(standardLayoutOf(editing.project), before);
    }

    void anEditThatChangesNothingLeavesNothingToUndo()
    {
        Editing editing = busyProject();
        const std::uint64_t revision = editing.file("main").revision;
        QVERIFY(
            applyEdits(editing.project, {SetField{inMain("hero"), Key::Active, true}, MoveEntry{inMain("sword"), 0}})
                ->empty());
        QCOMPARE(editing.file("main").revision, revision);
    }
};

CUEWIRE_TEST(UndoTest)

} // namespace cuewire::test

#include "UndoTest.moc"
