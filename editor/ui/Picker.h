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
    /// The id of the asset or object that it stands for, so that dropping that on the picker's button chooses it.
    Id subject = {};
};

/// Any drag of one asset or object carries its id under this type.
inline constexpr const char* idMimeType = "application/x-cuewire-id";

/// Makes a button take a dropped asset or object, if that is among the items.
void acceptDrops(FlatButton& button, const std::function<std::vector<PickerItem>()>& items);

PickerItem pickerItem(const Choice& choice, std::function<void()> choose);
PickerItem pickerItem(const TargetChoice& target, std::function<void()> choose);
PickerItem pickerItem(const ValueChoice& value, std::function<void()> choose);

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
