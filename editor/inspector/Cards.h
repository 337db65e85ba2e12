#pragma once

#include "cuewire/edit/LinkEdits.h"
#include "cuewire/project/Usages.h"
#include "editor/inspector/Page.h"

namespace cuewire::editor {

void declareObjectPage(Page& page, Box& box, const Shown& object);
void declareAssetPage(Page& page, Box& box, const AssetPtr& asset);
/// What several objects of one scene have in common.
void declareGroupPage(Page& page, Box& box, const WiringPtr& wiring, const std::vector<Address>& objects);
/// The same for several links, of any scenes.
void declareLinksPage(Page& page, Box& box, std::span<const PlacedLink> links);
/// Of a card that several components share: their ids.
inline constexpr const char* standsForProperty = "standsFor";

void declareAddComponent(Page& page, Box& box, const std::vector<Address>& objects);
void declareComponent(Page& page, Box& box, const Shown& shown);
void declareListener(Page& page, Box& box, const Shown& shown);
/// The fields for one property, as a component and a prefab's parameter show it.
void declareProperty(Page& page, Box& row, const WiringPtr& wiring, const PropertyInfo& property, const Data& written,
                     const DataEdited& onEdit);
/// What an instance has of its own: its prefab, and the values of that one's parameters.
void declareInstance(Page& page, Box& box, const Shown& object);
void declareParameters(Page& page, Box& box, const Asset& prefab);

std::vector<PickerItem> keyItems(const DataEdited& onEdit);
/// Everything that a listener can hear.
std::vector<PickerItem> subjectItems(const Page& page, const std::function<void(const Id&)>& choose);

/// A heading and the list under it, or a sentence if there is nothing to list.
void declareUsages(Page& page, Box& box, const QString& key, const QString& heading, std::vector<Usage> usages,
                   const QString& ifNone);

} // namespace cuewire::editor
