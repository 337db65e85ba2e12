#pragma once

#include "editor/inspector/Page.h"

// The values in a link or a condition: each is a constant, or comes from somewhere during the run.

namespace cuewire::editor {

struct ValueSpec {
    /// The link or listener that it belongs to.
    Shown owner;
    ValueType wanted;
    Data value;
    DataEdited onEdit;
    PropertyOptions limits = {};
};

void declareValue(Page& page, Box& row, const ValueSpec& spec);

/// The rows of the owner's `if`, when it has one.
void declareConditions(Page& page, Box& box, const Shown& owner);
/// Asks what to test, and adds the comparison.
void offerCondition(Page& page, QWidget& anchor, const Address& owner);

/// The node at an address as it is now, for callbacks. Its node is empty if the entry has gone.
Shown shownAt(const Page& page, const Address& address);

} // namespace cuewire::editor
