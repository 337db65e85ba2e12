#pragma once

#include "cuewire/edit/Choices.h"
#include "editor/ui/Box.h"
#include "editor/ui/Rows.h"

class QLineEdit;

namespace cuewire::editor {

struct PickerItem {
    QString label;
    Glyph glyph = {};
    /// Neighbours with the same group stand under one heading.
    QString group = {};
    QString help = {};
    std::function<void()> choose = {};
    /// At the right edge.
    QString detail = {};
};

PickerItem pickerItem(const Choice& choice, std::function<void()> choose);

/// A searchable list that pops up, and deletes itself on closing. Typing narrows it; Enter or a click chooses.
class Picker : public Box {
public:
    /// Below the widget, or at a point on the screen. Nothing is chosen once `owner` has gone.
    static Picker& open(QWidget& owner, const QString& title, std::vector<PickerItem> items,
                        std::optional<QPoint> at = {});

    /// The labels on offer, without the headings.
    QStringList labels() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Picker(QWidget& owner, const QString& title, std::vector<PickerItem> items);
    void narrow(const QString& search);
    void moveBy(int rows);
    void chooseRow(int row);

    struct Row {
        std::size_t item;
        bool isHeading;
    };
    std::vector<PickerItem> m_items;
    std::vector<Row> m_rows;
    QLineEdit* m_search;
    RowTable* m_list;
    LookModel* m_model;
    TextLabel* m_help;
};

/// Shows a popup at a point, or below a widget, and wholly on the screen.
void showPopup(QWidget& popup, const QWidget& anchor, std::optional<QPoint> at);

/// Asks for a name in a small popup. `check` gives why a name will not do, or nothing.
void askName(QWidget& owner, QPoint at, const QString& title, const QString& suggestion,
             const std::function<QString(const QString&)>& check, const std::function<void(const QString&)>& accept);

} // namespace cuewire::editor
