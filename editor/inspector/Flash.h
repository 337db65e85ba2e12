#pragma once

class QWidget;

namespace cuewire::editor {

/// Lights a widget up, and fades in under a second.
void flashWidget(QWidget& widget);

} // namespace cuewire::editor
