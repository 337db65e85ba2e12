#pragma once

#include "editor/inspector/Page.h"

// Fields that stand for the same setting of several things, whose values may differ.

namespace cuewire::editor {

/// Shows a dash while the flags differ, and a click then switches them all on.
FlatButton& declareSharedCheck(Box& row, const QString& key, const QString& text, const std::vector<bool>& flags,
                               const std::function<void(bool)>& onToggle);

struct SharedValue {
    /// Whose it is.
    QString owner;
    Data value;
    QString text;
};

/// Gives each thing's new value from its old one.
using SharedEdited = std::function<void(const std::function<Data(const Data&)>&)>;

struct MixedSpec {
    Type type = Type::None;
    PropertyOptions limits;
    std::vector<SharedValue> values;
    SharedEdited onEdit;
};

bool areAllSame(std::span<const SharedValue> values);
/// For values that differ. Typing sets them all, and one axis of a vector leaves the others as each has them.
void declareMixed(Box& row, const MixedSpec& spec);

} // namespace cuewire::editor
