#pragma once

#include "editor/inspector/Page.h"

// The inspector's parts for component types that the project itself declares or scripts.

namespace cuewire::editor {

void declareComponentList(Page& page, Box& box, const Asset& list);
void declareScriptPage(Page& page, Box& box, const AssetPtr& script);
/// On a component's card: that it is a stand-in or a script, and the way there.
void declareOrigin(Page& page, Box& card, const Shown& shown, const ComponentType& type);
/// The last items of Add Component, which make a new type and add it to the objects.
std::vector<PickerItem> newTypeItems(Page& page, QWidget& owner, const std::vector<Address>& objects);

/// One of a declaration's three lists, to edit.
void declareMembers(Page& page, Box& card, const Address& declaration, const Entry& entry, Key list);
/// A member that cannot be edited here.
void declareFixedMember(Box& card, Key list, const Data& member);
QString memberListHeading(Key list);

inline constexpr std::array declaredLists{Key::DeclaredProperties, Key::DeclaredMethods, Key::DeclaredOutputs};

} // namespace cuewire::editor
