#pragma once

#include "editor/ui/Box.h"

#include <QMessageBox>
#include <QTimer>

namespace cuewire::editor {

/// A sentence that floats over the foot of a window for a few seconds, and takes no focus.
class Toast : public Box {
public:
    explicit Toast(QWidget& window);
    void tell(const QString& text, Tone tone = Tone::Accent);
    QString message() const { return isVisible() ? m_label.text() : QString(); }

private:
    TextLabel& m_label;
    QTimer m_timer;
};

struct Answer {
    QString text;
    QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
};

/// A question in plain text. Gives the place of the answer chosen, or -1 for the one with RejectRole. The first is the
/// default.
int ask(QWidget* parent, const QString& question, const QString& details, const std::vector<Answer>& answers);
void warn(QWidget* parent, const QString& what, const QString& why);

} // namespace cuewire::editor
