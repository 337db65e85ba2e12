#include "editor/wiring/LooseEnds.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/TransformNames.h"
#include "editor/commands/Offers.h"
#include "editor/document/Placement.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

/// The picker's lines, for one open end.
class EndList {
public:
    EndList(Document& document, QWidget& owner, QPoint at, const Hookup& hookup, bool seeksStart)
        : m_document(document), m_owner(owner), m_at(at), m_seeksStart(seeksStart),
          m_completed([hookup, seeksStart](const Address& found) {
              Hookup whole = hookup;
              (seeksStart ? whole.start.address : whole.end.address) = found;
              return whole;
          }),
          m_finish([&document, &owner, at, completed = m_completed](const Address& found) {
              hookUp(document, owner, at, completed(found));
          })
    {
    }

    std::vector<PickerItem> items;

    void addObjects(const Wiring& scene)
    {
        const auto hasOutputs = [](const ComponentRow& component) {
            return component.type && !component.type->outputs.empty() && component.entry->origin == 0;
        };
        for (std::uint32_t row = 0; row < scene.objects.size(); ++row) {
            const Address object = scene.addressOf({Kind::Object, row});
            if (fits(object) &&
                (!m_seeksStart || std::ranges::any_of(scene.objects[row].components.of(scene.components), hasOutputs)))
                items.push_back(pickerItem(objectTarget(scene, row), [finish = m_finish, object] { finish(object); }));
        }
    }

    void addAssets()
    {
        std::ranges::move(assetItems(
                              m_document, {Kind::Event, Kind::Variable, Kind::Set},
                              [finish = m_finish](const Id& id) { finish({id}); },
                              [this](const Asset& asset) { return payloadOf(asset.root) && fits(asset.address()); }),
                          std::back_inserter(items));
    }

    void addNewAsset(Kind kind, Type type)
    {
        const Entry root =
            Entry::make(kind, {}, {{Key::Type, kind == Kind::Event ? infoOf(type).eventName : infoOf(type).name}});
        const QString label =
            QObject::tr("New %1").arg(kind == Kind::Event ? kindLabel({{}, root}) : kindLabel({{}, root}).toLower());
        items.push_back(
            {label + "…",
             glyphFor(kind, type),
             QObject::tr("Create"),
             {},
             [&document = m_document, &owner = m_owner, at = m_at, finish = m_finish, label, root] {
                 const std::string folder = usualFolderFor(document.project(), root.kind);
                 const auto command = [=](const QString& name) -> Document::Command {
                     return [=](Draft& draft) { createAsset(draft, folder, name.toStdString(), root); };
                 };
                 askName(
                     owner, at, label,
                     qs(freeName(document.project(), folder, "New" + capitalized(nounFor(root.kind)), root.kind)),
                     [&document, command](const QString& name) { return document.objectionTo(command(name)); },
                     [&document, command, label, finish](const QString& name) {
                         if (document.change(label, command(name)))
                             finish(Address(document.selection().at(0)));
                     });
             },
             kind == Kind::Variable ? qs(infoOf(type).name) : QString()});
    }

    void addNewObjects(const Id& scene)
    {
        for (const ComponentType& type : m_document.project().catalog().types()) {
            const bool acts = std::ranges::any_of(
                type.methods, [](const MethodInfo& method) { return method.action == Action::Call; });
            if (type.name == transformType || (m_seeksStart ? type.outputs.empty() : !acts))
                continue;
            items.push_back({QObject::tr("New %1").arg(qs(spacedWords(type.name))),
                             {"object"},
                             QObject::tr("Create an object"),
                             qs(type.help),
                             [&document = m_document, finish = m_finish, scene, &type] {
                                 if (document.change(QObject::tr("Add Object"), [&](Draft& draft) {
                                         addObjectWith(draft, {scene}, type.name, freeSpot(document));
                                     }))
                                     finish(Address(document.selection().at(0)));
                             }});
        }
    }

private:
    bool fits(const Address& found) const { return objectionTo(m_document.project(), m_completed(found)).isEmpty(); }

    Document& m_document;
    QWidget& m_owner;
    QPoint m_at;
    bool m_seeksStart;
    std::function<Hookup(const Address&)> m_completed;
    std::function<void(const Address&)> m_finish;
};

} // namespace

void offerOtherEnd(Document& document, QWidget& owner, QPoint at, const Hookup& hookup, bool seeksStart)
{
    const Address& known = seeksStart ? hookup.end.address : hookup.start.address;
    const Id& file =
        !hookup.link.asset.empty() ? hookup.link.asset : (known.isAsset() ? document.sceneId() : known.asset);
    const WiringPtr scene = document.project().wiring(file);
    EndList list(document, owner, at, hookup, seeksStart);
    if (scene)
        list.addObjects(*scene);
    list.addAssets();
    for (const Type type : {Type::None, Type::Int, Type::Float, Type::Bool, Type::String, Type::Vector2, Type::Object})
        list.addNewAsset(Kind::Event, type);
    for (const Type type : {Type::Int, Type::Float, Type::Bool, Type::String})
        list.addNewAsset(Kind::Variable, type);
    if (scene && !hookup.movesStart)
        list.addNewObjects(file);
    Picker::open(owner, seeksStart ? QObject::tr("Wire from") : QObject::tr("Wire to"), std::move(list.items), at);
}

} // namespace cuewire::editor
