#include "editor/commands/Offers.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/document/Placement.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

void addScriptTo(Document& document, const Address& object, const Asset& script)
{
    for (const ComponentType& type : document.project().catalog().types()) {
        if (type.file == script.path) {
            document.change(QObject::tr("Add Component"),
                            [&](Draft& draft) { draft.show(addComponent(draft, object, type.name)); });
            return;
        }
    }
    Q_EMIT document.refused(QObject::tr("%1 declares no component yet. See Problems.").arg(qs(script.name())));
}

} // namespace

void offerResponses(Document& document, QWidget& owner, QPoint at, const Address& object, const Asset& heard)
{
    if (heard.kind() == Kind::Machine) {
        document.change(QObject::tr("Add State Machine"), [&](Draft& draft) { addMachineTo(draft, object, heard); });
        return;
    }
    if (heard.kind() == Kind::Script)
        return addScriptTo(document, object, heard);
    const LinkSite site = siteForHearing(document.project(), object, heard.id());
    if (site.object == noRow)
        return;
    std::vector<PickerItem> items;
    if (heard.kind() == Kind::Set && !isInherited(object)) {
        items.push_back(
            {QObject::tr("Be a member of %1").arg(qs(heard.name())),
             glyphFor(heard),
             {},
             QObject::tr("For as long as the object is active."),
             [&document, object, id = heard.id()] {
                 document.change(QObject::tr("Join Set"), [&](Draft& draft) {
                     draft.show(draft.insert(object, newComponent(draft.ids, "SetMember", Data().with("set", id))));
                 });
             }});
    }
    const auto add = [&](const ResponseChoice& response) {
        items.push_back(pickerItem(response, [&document, object, id = heard.id(), response] {
            document.change(QObject::tr("Add Response"), [&](Draft& draft) { wireEvent(draft, object, id, response); });
        }));
    };
    std::ranges::for_each(responseChoices(document.project(), site, objectTarget(*site.wiring, site.object)), add);
    for (ResponseChoice& raise : responseChoices(document.project(), site, {{}, Key::Raise})) {
        if (raise.settings[0].value.text() == heard.id() || !raise.settings[0].value.is<std::string>())
            continue;
        raise.group = "Raise another event";
        add(raise);
    }
    const QString title =
        QObject::tr("On %1, %2 will…").arg(qs(heard.name()), qs(objectName(*site.wiring->objects[site.object].entry)));
    Picker::open(owner, title, std::move(items), at);
}

void addObjectWith(Draft& draft, const Address& parent, const std::string& type, Vector2 position)
{
    Entry object;
    object.children.push_back(newTransform(draft.ids, position));
    if (!type.empty())
        object.children.push_back(newComponent(draft.ids, type));
    addObject(draft, parent, type.empty() ? "Object" : spacedWords(type), std::move(object));
}

void fillObjectMenu(QMenu& menu, Document& document, const std::function<Address()>& parent,
                    std::optional<Vector2> position)
{
    for (const std::string type :
         {"", "Shape", "Label", "Button", "Sprite", "ProgressBar", "KeyPublisher", "Timer", "Counter"}) {
        if (!type.empty() && !document.project().catalog().find(type))
            continue;
        menu.addAction(Glyph{"object"}.icon(), type.empty() ? QObject::tr("Empty Object") : qs(spacedWords(type)),
                       &document, [&document, parent, position, type] {
                           document.change(QObject::tr("Add Object"), [&](Draft& draft) {
                               const Address holder = parent();
                               addObjectWith(draft, holder, type,
                                             position.value_or(holder.isAsset() ? freeSpot(document) : Vector2()));
                           });
                       });
    }

    const auto prefabs = document.assets().ofKind({Kind::Prefab});
    QMenu* instances = prefabs.empty() ? nullptr : menu.addMenu(glyphFor(Kind::Prefab).icon(), QObject::tr("Prefab"));
    for (const AssetPtr& prefab : prefabs) {
        instances->addAction(withoutMnemonics(qs(prefab->name())), &document, [&document, parent, position, prefab] {
            document.change(QObject::tr("Add Prefab"),
                            [&](Draft& draft) { addInstance(draft, parent(), *prefab, position); });
        });
    }
}

std::vector<PickerItem> assetItems(const Document& document, std::initializer_list<Kind> kinds,
                                   const std::function<void(const Id&)>& choose,
                                   const std::function<bool(const Asset&)>& fits)
{
    std::vector<PickerItem> items;
    for (const Kind kind : kinds) {
        auto assets = document.assets().ofKind({kind});
        std::ranges::stable_sort(assets, {}, &Asset::name);
        for (const AssetPtr& asset : assets) {
            if (!document.assets().find(asset->id()) || (fits && !fits(*asset)))
                continue;
            items.push_back({qs(asset->name()), glyphFor(*asset),
                             kinds.size() > 1 ? qs(nounFor(kind)) + 's' : QString(), qs(asset->root.text(Key::Note)),
                             [choose, id = asset->id()] { choose(id); },
                             kind == Kind::Event ? kindLabel(*asset) : qs(folderOf(asset->path)), asset->id()});
        }
    }
    return items;
}

QString kindLabel(const Asset& asset)
{
    const auto payload = payloadOf(asset.root);
    if (payload && asset.kind() == Kind::Event)
        return qs(infoOf(payload->type()).eventName);
    if (payload && asset.kind() == Kind::Variable)
        return QObject::tr("%1 variable").arg(typeLabel(payload->type()));
    return qs(capitalized(nounFor(asset.kind())));
}

} // namespace cuewire::editor
