#include "editor/palette/Findings.h"

#include "cuewire/edit/StateTree.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/Offers.h"
#include "editor/ui/Strings.h"

#include <QMenuBar>
#include <QPointer>

namespace cuewire::editor {
namespace {

void addAssetFindings(std::vector<Finding>& findings, Document& document)
{
    for (const AssetPtr& asset : document.assets().all()) {
        if (asset->kind() == Kind::Project)
            continue;
        findings.push_back({qs(asset->name()), kindLabel(*asset), glyphFor(*asset), [&document, asset] {
                                document.openScene(asset->id());
                                document.selectFile(asset->path);
                            }});
    }
}

void addObjectFindings(std::vector<Finding>& findings, Document& document, const WiringPtr& wiring)
{
    const QString file = qs(wiring->asset->name());
    const QString atTop = QObject::tr("in %1").arg(file);
    for (std::uint32_t row = 0; row < wiring->objects.size(); ++row) {
        const ObjectRow& object = wiring->objects[row];
        findings.push_back(
            {qs(objectName(*object.entry)),
             object.parent == noRow ? atTop : atTop + " › " + qs(objectName(*wiring->objects[object.parent].entry)),
             glyphFor(object.entry->has(Key::Prefab) ? Kind::Prefab : Kind::Object), [&document, wiring, row] {
                 document.select({wiring->addressOf({Kind::Object, row})});
             }});
    }
}

void addStateFindings(std::vector<Finding>& findings, Document& document, const Asset& machine)
{
    const StateTree tree(machine.root);
    for (const Entry* state : tree.branchOf({})) {
        const Entry* parent = tree.state(tree.parentOf(state->id));
        findings.push_back({qs(objectName(*state)),
                            QObject::tr("state in %1").arg(qs(machine.name())) +
                                (parent ? " › " + qs(objectName(*parent)) : QString()),
                            glyphFor(Kind::State), [&document, address = Address{machine.id(), state->id}] {
                                document.select({address.sibling({})});
                                document.openScene(address.asset);
                                document.select({address});
                            }});
    }
}

QString plainCaption(const QAction& action)
{
    static const QRegularExpression mnemonic("&(.)");
    return action.text().section('\t', 0, 0).replace(mnemonic, "\\1");
}

void addCommandFindings(std::vector<Finding>& findings, const QWidget& menu, const QString& path)
{
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible() || action->objectName() == "palette")
            continue;
        if (QMenu* inner = action->menu()) {
            // Some menus are filled only as they open.
            Q_EMIT inner->aboutToShow();
            addCommandFindings(findings, *inner, (path.isEmpty() ? path : path + " › ") + plainCaption(*action));
            continue;
        }
        const auto trigger = [action = QPointer(action)] {
            if (action)
                action->trigger();
        };
        findings.push_back(
            {plainCaption(*action), path, {"right"}, trigger, action->shortcut().toString(QKeySequence::NativeText)});
    }
}

bool startsWordAt(const QString& name, qsizetype at)
{
    return at == 0 || !name[at - 1].isLetterOrNumber() || (name[at].isUpper() && !name[at - 1].isUpper());
}

/// "bdef" is in "BossDefeated": each letter starts a word or follows the one before it.
bool abbreviates(const QString& name, qsizetype from, QStringView letters, int& tries)
{
    if (letters.isEmpty())
        return true;
    for (qsizetype at = from; at < name.size() && tries > 0; ++at) {
        if (name[at].toCaseFolded() != letters[0] || (at != from && !startsWordAt(name, at)))
            continue;
        if (abbreviates(name, at + 1, letters.mid(1), --tries))
            return true;
    }
    return false;
}

enum class Nearness : std::uint8_t { Whole, Start, WordStart, Inside, WithContext, Abbreviation, None };

Nearness nearnessOf(const Finding& finding, const QString& search, const QStringList& words, const QString& letters)
{
    const QString& name = finding.name;
    const qsizetype at = name.indexOf(search, 0, Qt::CaseInsensitive);
    if (at == 0)
        return name.size() == search.size() ? Nearness::Whole : Nearness::Start;
    if (at > 0)
        return startsWordAt(name, at) ? Nearness::WordStart : Nearness::Inside;
    if (words.size() > 1 && matchesSearch(name, words))
        return Nearness::Inside;
    if (std::ranges::all_of(words, [&](const QString& word) {
            return name.contains(word, Qt::CaseInsensitive) || finding.context.contains(word, Qt::CaseInsensitive);
        }))
        return Nearness::WithContext;
    int tries = 200;
    return abbreviates(name, 0, letters, tries) ? Nearness::Abbreviation : Nearness::None;
}

} // namespace

std::vector<Finding> everythingIn(Document& document, const QMenuBar& menus)
{
    std::vector<Finding> findings;
    addAssetFindings(findings, document);
    const WiringPtr open = document.scene();
    if (open)
        addObjectFindings(findings, document, open);
    for (const AssetPtr& machine : document.assets().ofKind({Kind::Machine}))
        addStateFindings(findings, document, *machine);
    addCommandFindings(findings, menus, {});
    for (const WiringPtr& wiring : document.project().scenesAndPrefabs()) {
        if (wiring != open && document.assets().find(wiring->asset->id()))
            addObjectFindings(findings, document, wiring);
    }
    return findings;
}

std::vector<std::size_t> rankFindings(std::span<const Finding> findings, const QString& search)
{
    const QStringList words = searchWords(search);
    const QString phrase = words.join(' ');
    const QString letters = words.join(QString()).toCaseFolded();
    std::array<std::vector<std::size_t>, static_cast<std::size_t>(Nearness::None) + 1> byNearness;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Nearness nearness = words.isEmpty() ? Nearness::Whole : nearnessOf(findings[i], phrase, words, letters);
        byNearness.at(static_cast<std::size_t>(nearness)).push_back(i);
    }
    byNearness.back().clear();
    std::vector<std::size_t> ranked;
    for (const auto& equals : byNearness)
        ranked.insert(ranked.end(), equals.begin(), equals.end());
    return ranked;
}

} // namespace cuewire::editor
