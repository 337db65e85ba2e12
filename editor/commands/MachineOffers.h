#pragma once

#include "editor/document/Document.h"
#include "editor/ui/Picker.h"

#include "cuewire/edit/StateEdits.h"

namespace cuewire::editor {

// What the chart and the inspector both say and offer about machines.

/// "Hit", "after 2 s".
QString triggerLabel(const Wiring& machine, const Entry& transition);
/// "Hit if payload > 3".
QString transitionLabel(const Wiring& machine, const Entry& transition);
Glyph triggerGlyph(const Wiring& machine, const Entry& transition);

/// May add a new event to the draft, so that one undo takes back both.
using TriggerMaker = std::function<TriggerKeys(Draft&)>;
/// Asks what sets off a transition from `source`, below the widget or at a point on the screen.
void offerTriggers(Document& document, QWidget& owner, std::optional<QPoint> at, const QString& title,
                   const Address& source, const std::function<void(const TriggerMaker&)>& choose);
/// Asks, and changes it.
void offerNewTrigger(Document& document, QWidget& owner, std::optional<QPoint> at, const Address& transition);
/// Asks for its trigger, and adds it.
void offerTransition(Document& document, QWidget& owner, std::optional<QPoint> at, const Address& source,
                     const Id& target);

/// The states inside one, or with an empty id all of them, under their parents' names.
std::vector<PickerItem> stateItems(const Asset& machine, std::string_view within,
                                   const std::function<void(const Id&)>& choose);
/// Where a transition can lead. Staying gives an empty id.
std::vector<PickerItem> destinationItems(const Asset& machine, const std::function<void(const Id&)>& choose);

struct StateKindInfo {
    StateKind kind;
    QString label;
    QString help;
    Glyph glyph;
};
std::vector<StateKindInfo> stateKinds();
StateKindInfo infoFor(StateKind kind);

/// Asks for a name, creates the machine and opens it. `then` adds to the same change.
void offerNewMachine(Document& document, QWidget& owner, QPoint at, const QString& suggestion,
                     const std::function<void(Draft&, const Id&)>& then = {});

} // namespace cuewire::editor
