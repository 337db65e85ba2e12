#pragma once

#include "editor/document/Document.h"
#include "editor/ui/Picker.h"

class QMenu;

// The pickers and menus that more than one panel opens.

namespace cuewire::editor {

/// Lists what an object can do on hearing an event, a variable or a set, and wires the one chosen. A state machine
/// needs no asking: the object runs it.
void offerResponses(Document& document, QWidget& owner, QPoint at, const Address& object, const Asset& heard);

/// An object named after its one component, or an empty one. Either has a Transform.
void addObjectWith(Draft& draft, const Address& parent, const std::string& type, Vector2 position);
/// Ready-made objects and the project's prefabs. `parent` is asked when one is chosen.
void fillObjectMenu(QMenu& menu, Document& document, const std::function<Address()>& parent,
                    std::optional<Vector2> position = {});

/// The assets of some kinds, by kind. `fits` may rule some out.
std::vector<PickerItem> assetItems(const Document& document, std::initializer_list<Kind> kinds,
                                   const std::function<void(const Id&)>& choose,
                                   const std::function<bool(const Asset&)>& fits = {});

/// "IntGameEvent", "Whole number variable", "Scene".
QString kindLabel(const Asset& asset);

} // namespace cuewire::editor
