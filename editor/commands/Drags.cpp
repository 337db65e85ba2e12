#include "editor/commands/Drags.h"

#include "editor/ui/Picker.h"

#include <QMimeData>

namespace cuewire::editor {

QMimeData* dragOfFile(const std::string& path, const Assets& assets)
{
    auto* drag = new QMimeData;
    drag->setData(fileMimeType, QByteArray::fromStdString(path));
    if (const AssetPtr asset = assets.at(path))
        drag->setData(idMimeType, QByteArray::fromStdString(asset->id()));
    return drag;
}

std::string fileIn(const QMimeData& drag)
{
    return drag.data(fileMimeType).toStdString();
}

QMimeData* dragOfObjects(std::span<const Address> objects)
{
    QByteArrayList ids;
    for (const Address& object : objects)
        ids << QByteArray::fromStdString(object.asset) << QByteArray::fromStdString(object.entry);
    auto* drag = new QMimeData;
    drag->setData(objectsMimeType, ids.join('\0'));
    if (objects.size() == 1)
        drag->setData(idMimeType, ids[1]);
    return drag;
}

std::vector<Address> objectsIn(const QMimeData& drag)
{
    const QByteArrayList ids = drag.data(objectsMimeType).split('\0');
    std::vector<Address> objects;
    for (qsizetype i = 0; i + 1 < ids.size(); i += 2)
        objects.push_back({ids[i].toStdString(), ids[i + 1].toStdString()});
    return objects;
}

AssetPtr droppableAssetIn(const QMimeData& drag, const Document& document)
{
    AssetPtr asset = document.assets().at(fileIn(drag));
    const bool usable = asset && document.assets().find(asset->id()) &&
                        (asset->kind() == Kind::Prefab || asset->kind() == Kind::Machine ||
                         asset->kind() == Kind::Script || payloadOf(asset->root));
    return usable && document.scene() ? asset : nullptr;
}

} // namespace cuewire::editor
