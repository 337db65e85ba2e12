#include "cuewire/schema/Literals.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/Cards.h"

#include <QDirIterator>

namespace cuewire::editor {
namespace {

std::vector<PickerItem> fileItems(const Page& page, bool sounds, const DataEdited& onEdit)
{
    const QDir folder(qs(toUtf8(page.document.root())));
    QStringList paths;
    for (QDirIterator files(folder.path(),
                            sounds ? QStringList{"*.wav"} : QStringList{"*.png", "*.jpg", "*.jpeg", "*.svg"},
                            QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        paths << folder.relativeFilePath(files.next());
    paths.sort(Qt::CaseInsensitive);
    std::vector<PickerItem> items;
    for (const QString& path : paths)
        items.push_back({.label = path, .choose = [onEdit, path] { onEdit(path.toStdString()); }});
    return items;
}

std::optional<Kind> kindReferredTo(Refers refers)
{
    switch (refers) {
    case Refers::Event: return Kind::Event;
    case Refers::Scene: return Kind::Scene;
    case Refers::Prefab: return Kind::Prefab;
    case Refers::Machine: return Kind::Machine;
    case Refers::Set: return Kind::Set;
    default: return std::nullopt;
    }
}

bool fitsEventField(const PropertyInfo& property, const Asset& asset)
{
    const auto payload = payloadOf(asset.root);
    if (property.options.refers != Refers::Event || !payload)
        return property.options.refers != Refers::Event;
    if (property.fitsAnyEvent)
        return true;
    if (property.heardBy.empty())
        return payload->accepts(property.payload);
    return property.payload == Type::None || ValueType(property.payload).accepts(*payload);
}

QString nothingLabel(Refers refers)
{
    return refers == Refers::KeyboardKey ? QObject::tr("Any key") : QObject::tr("None");
}

std::vector<PickerItem> referenceItems(const Page& page, const PropertyInfo& property, const DataEdited& onEdit)
{
    const Refers refers = property.options.refers;
    std::vector<PickerItem> items;
    QString help;
    if (const auto kind = kindReferredTo(refers)) {
        items = assetItems(
            page.document, {*kind}, [onEdit](const Id& id) { onEdit(id); },
            [&](const Asset& asset) { return fitsEventField(property, asset); });
    } else if (refers == Refers::KeyboardKey) {
        items = keyItems(onEdit);
    } else {
        items = fileItems(page, refers == Refers::SoundFile, onEdit);
        help = refers == Refers::SoundFile
                   ? QObject::tr("WAV files in the project's folder are listed here.")
                   : QObject::tr("PNG, JPEG and SVG files in the project's folder are listed here.");
    }
    items.insert(items.begin(), {.label = nothingLabel(refers), .help = help, .choose = [onEdit] { onEdit(""); }});
    return items;
}

} // namespace

std::vector<PickerItem> keyItems(const DataEdited& onEdit)
{
    QStringList names{"Space", "Enter", "Escape", "Left", "Right", "Up", "Down", "Tab", "Shift", "Backspace"};
    for (const QChar letter : QString("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"))
        names << letter;
    std::vector<PickerItem> items;
    for (const QString& name : names)
        items.push_back({.label = name, .choose = [onEdit, name] { onEdit(name.toStdString()); }});
    return items;
}

void declareProperty(Page& page, Box& row, const WiringPtr& wiring, const PropertyInfo& property, const Data& written,
                     const DataEdited& onEdit)
{
    const Data value = written.isNull() ? toLiteral(property.initial) : written;
    const Refers refers = property.options.refers;
    if (refers == Refers::Nothing)
        return declareLiteral(row, {property.type, value, onEdit, property.options, wiring});

    const bool isAsset = kindReferredTo(refers).has_value();
    const AssetPtr asset = isAsset ? page.document.assets().find(value.text()) : nullptr;
    const bool isMissing = isAsset && !asset && !value.text().empty();
    QString text = value.text().empty() ? nothingLabel(refers) : qs(asset ? asset->name() : fileNameOf(value.text()));
    declareChoice(
        row, "choice", isMissing ? QObject::tr("Missing") : text, asset ? glyphFor(*asset) : Glyph(),
        QObject::tr("Choose one"), [&page, property, onEdit] { return referenceItems(page, property, onEdit); },
        isMissing ? Tone::Bad : Tone::Text);
}

} // namespace cuewire::editor
