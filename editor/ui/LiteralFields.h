#pragma once

#include "cuewire/schema/ComponentType.h"
#include "editor/ui/Picker.h"

namespace cuewire::editor {

using DataEdited = std::function<void(Data)>;

struct LiteralSpec {
    ValueType type;
    /// As a file has it. One that does not fit shows as the type's zero.
    Data value;
    DataEdited onEdit;
    PropertyOptions limits = {};
    /// The objects that an object value can be.
    WiringPtr objects = {};
    std::function<void()> onEnter = {};
};

/// Adds the fields that suit a type to a row.
void declareLiteral(Box& row, const LiteralSpec& spec);

/// A button that shows the current choice and opens a picker. The items are made only when it is clicked.
FlatButton& declareChoice(Box& row, const QString& key, const QString& text, const Glyph& glyph, const QString& title,
                          const std::function<std::vector<PickerItem>()>& items, Tone tone = Tone::Text);

/// As a person types it, with a point or a comma.
std::optional<Data> parseNumber(QString text, bool whole);

/// "Whole number".
QString typeLabel(Type type);

} // namespace cuewire::editor
