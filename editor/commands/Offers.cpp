#include "editor/commands/Offers.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/document/Placement.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"

#include <QMenu>

namespace cuewire::editor {

void offerResponses(Document& document, QWidget& owner, QPoint at, const Address& object, const Asset& heard)
{
    const LinkSite site = siteForHearing(document.project(), object, heard.id());
    if (site.object == noRow)
        return;
    std::vector<PickerItem> items;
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

void fillObjectMenu(QMenu& menu, Document& document, const std::function<Address()>& parent,
                    std::optional<Vector2> position)
{
    const auto addPreset = [&](const QString& text, const std::string& name, const std::string& type) {
        menu.addAction(Glyph{"object"}.icon(), text, &document, [&document, parent, position, name, type] {
            document.change(QObject::tr("Add Object"), [&](Draft& draft) {
                Entry object;
                object.children.push_back(newTransform(draft.ids, position.value_or(Vector2())));
                if (!type.empty())
                    object.children.push_back(newComponent(draft.ids, type));
                addObject(draft, parent(), name, std::move(object));
            });
        });
    };
    addPreset(QObject::tr("Empty Object"), "Object", {});
    for (const char* type : {"Shape", "Label", "Button", "Sprite", "ProgressBar", "KeyPublisher"}) {
        if (document.project().catalog().find(type))
            addPreset(qs(spacedWords(type)), spacedWords(type), type);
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
        for (const AssetPtr& asset : document.assets().ofKind({kind})) {
            if (!document.assets().find(asset->id()) || (fits && !fits(*asset)))
                continue;
            items.push_back({qs(asset->name()), glyphFor(*asset),
                             kinds.size() > 1 ? qs(nounFor(kind)) + 's' : QString(), qs(asset->root.text(Key::Note)),
                             [choose, id = asset->id()] { choose(id); },
                             kind == Kind::Event ? kindLabel(*asset) : qs(folderOf(asset->path))});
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
