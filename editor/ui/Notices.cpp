#include "editor/ui/Notices.h"

#include <QPushButton>

namespace cuewire::editor {

Toast::Toast(QWidget& window) : Box(QBoxLayout::TopToBottom, &window), m_label(text("message", {}))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    boxLayout().setContentsMargins(14, 9, 14, 9);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &QWidget::hide);
    hide();
}

void Toast::tell(const QString& text, Tone tone)
{
    m_label.set(text);
    setGround(Tone::Card, tone, 7);
    const int width = std::min(fontMetrics().horizontalAdvance(text) + 34, lineHeight() * 38);
    resize(width, heightForWidth(width));
    move((parentWidget()->width() - width) / 2, parentWidget()->height() - height() - lineHeight() * 2);
    raise();
    show();
    // Long enough to read at a relaxed pace.
    m_timer.start(2000 + static_cast<int>(text.size()) * 50);
}

int ask(QWidget* parent, const QString& question, const QString& details, const std::vector<Answer>& answers)
{
    QMessageBox box(parent);
    box.setWindowTitle("Cuewire");
    box.setTextFormat(Qt::PlainText);
    box.setText(details.isEmpty() ? question : question + "\n\n" + details);
    QList<QAbstractButton*> buttons;
    for (const Answer& answer : answers) {
        QPushButton* button = box.addButton(answer.text, answer.role);
        if (buttons.isEmpty())
            box.setDefaultButton(button);
        buttons << button;
    }
    box.exec();
    const bool answered = box.clickedButton() && box.buttonRole(box.clickedButton()) != QMessageBox::RejectRole;
    return answered ? static_cast<int>(buttons.indexOf(box.clickedButton())) : -1;
}

void warn(QWidget* parent, const QString& what, const QString& why)
{
    ask(parent, what, why, {{QObject::tr("OK"), QMessageBox::RejectRole}});
}

} // namespace cuewire::editor
