#include "editor/ui/Picker.h"

#include "editor/ui/Input.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QKeyEvent>
#include <QMimeData>
#include <QScreen>

namespace cuewire::editor {
namespace {

void makePopup(Box& box)
{
    box.setWindowFlags(Qt::Popup);
    box.setAttribute(Qt::WA_DeleteOnClose);
    box.setAttribute(Qt::WA_NoMouseReplay);
    box.setGround(Tone::Card, Tone::Border, 0);
    box.boxLayout().setContentsMargins(8, 8, 8, 8);
}

/// How well a label answers a search; lower is better.
int distanceOf(const QString& label, const QString& search)
{
    if (label.compare(search, Qt::CaseInsensitive) == 0)
        return 0;
    if (label.startsWith(search, Qt::CaseInsensitive))
        return 1;
    return matchesSearch(label, searchWords(search)) ? 2 : 3;
}

} // namespace

PickerItem pickerItem(const Choice& choice, std::function<void()> choose)
{
    return {qs(choice.label), glyphFor(choice.kind, choice.type), qs(choice.group), qs(choice.help), std::move(choose)};
}

PickerItem pickerItem(const TargetChoice& target, std::function<void()> choose)
{
    PickerItem item = pickerItem(static_cast<const Choice&>(target), std::move(choose));
    item.subject = target.value.text();
    return item;
}

PickerItem pickerItem(const ValueChoice& value, std::function<void()> choose)
{
    PickerItem item = pickerItem(static_cast<const Choice&>(value), std::move(choose));
    item.subject = value.value[value.value["object"].isNull() ? "asset" : "object"].text();
    return item;
}

void acceptDrops(FlatButton& button, const std::function<std::vector<PickerItem>()>& items)
{
    button.onDrop([items](const QMimeData& drag) -> std::function<void()> {
        const Id id = drag.data(idMimeType).toStdString();
        const auto all = id.empty() ? std::vector<PickerItem>() : items();
        const auto found = std::ranges::find(all, id, &PickerItem::subject);
        return found == all.end() ? nullptr : found->choose;
    });
}

Picker& Picker::open(QWidget& owner, const QString& title, std::vector<PickerItem> items, std::optional<QPoint> at)
{
    auto* picker = new Picker(owner, title, std::move(items));
    showPopup(*picker, owner, at);
    picker->m_search->setFocus();
    return *picker;
}

Picker::Picker(QWidget& owner, const QString& title, std::vector<PickerItem> items)
    : Box(QBoxLayout::TopToBottom, &owner), m_items(std::move(items)), m_search(new QLineEdit), m_list(new RowTable),
      m_model(new LookModel(this)), m_help(new TextLabel)
{
    makePopup(*this);
    m_search->setPlaceholderText(tr("Type to search"));
    m_search->installEventFilter(this);
    m_list->setModel(m_model);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setMouseTracking(true);
    m_list->setHint(m_items.empty() ? tr("There is nothing to choose yet.") : tr("Nothing matches."));
    m_help->setFixedHeight(lineHeight() * 2 + 2);
    m_help->setAlignment(Qt::AlignTop);
    auto* heading = new TextLabel(TextLabel::Style::Title);
    boxLayout().addWidget(&heading->set(title));
    boxLayout().addWidget(m_search);
    boxLayout().addWidget(m_list, 1);
    boxLayout().addWidget(m_help);
    const bool hasHelp = std::ranges::any_of(m_items, [](const PickerItem& item) { return !item.help.isEmpty(); });
    m_help->setVisible(hasHelp);

    connect(m_search, &QLineEdit::textChanged, this, &Picker::narrow);
    m_list->onChoose([this](int row) { chooseRow(row); });
    connect(m_list, &QAbstractItemView::entered, this, [this](const QModelIndex& index) {
        if (!m_rows[index.row()].isHeading)
            m_list->setCurrentIndex(index);
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) {
                m_help->set(current.isValid() ? m_items[m_rows[current.row()].item].help : QString(), Tone::Muted);
            });
    narrow({});
    const int rows = std::clamp(static_cast<int>(m_rows.size()), 3, 13);
    m_list->setFixedHeight(rows * (controlHeight() - 2));
    setFixedWidth(lineHeight() * 25);
}

QStringList Picker::labels() const
{
    QStringList labels;
    for (const Row& row : m_rows) {
        if (!row.isHeading)
            labels << m_items[row.item].label;
    }
    return labels;
}

void Picker::narrow(const QString& search)
{
    m_model->setRows(0, {});
    m_rows.clear();
    const QStringList words = searchWords(search);
    std::pair best{INT_MAX, 0};
    QString group;
    for (std::size_t i = 0; i < m_items.size(); ++i) {
        const PickerItem& item = m_items[i];
        if (!words.isEmpty() && !matchesSearch(item.label + ' ' + item.group + ' ' + item.detail, words))
            continue;
        if (std::exchange(group, item.group) != item.group && !item.group.isEmpty())
            m_rows.push_back({i, true});
        best = std::min(best, {distanceOf(item.label, search.trimmed()), static_cast<int>(m_rows.size())});
        m_rows.push_back({i, false});
    }
    m_model->setRows(m_rows.size(), [this](int row, int) {
        const PickerItem& item = m_items[m_rows[row].item];
        if (m_rows[row].isHeading)
            return RowLook{.text = item.group, .isHeading = true};
        return RowLook{.text = item.label, .glyph = item.glyph, .detail = item.detail};
    });
    m_help->set({});
    m_list->scrollToTop();
    m_list->setCurrentIndex(m_model->index(best.second, 0));
}

void Picker::moveBy(int rows)
{
    const int last = m_model->rowCount() - 1;
    if (last < 0)
        return;
    int row = std::clamp(m_list->currentIndex().row() + rows, 0, last);
    if (m_rows[row].isHeading) {
        m_list->scrollTo(m_model->index(row, 0));
        row += rows < 0 && row > 0 ? -1 : 1;
    }
    m_list->setCurrentIndex(m_model->index(row, 0));
}

void Picker::chooseRow(int row)
{
    if (row < 0 || m_rows[row].isHeading)
        return;
    const auto choose = m_items[m_rows[row].item].choose;
    close();
    choose();
}

bool Picker::eventFilter(QObject* /*watched*/, QEvent* event)
{
    return steerList(
        event, 10, [this](int rows) { moveBy(rows); }, [this] { chooseRow(m_list->currentIndex().row()); });
}

void showPopup(QWidget& popup, const QWidget& anchor, std::optional<QPoint> at)
{
    popup.adjustSize();
    const QRect screen = anchor.screen()->availableGeometry();
    QRect place(at.value_or(anchor.mapToGlobal(QPoint(0, anchor.height() + 2))), popup.size());
    if (place.bottom() > screen.bottom() && !at)
        place.moveBottom(anchor.mapToGlobal(QPoint()).y() - 3);
    place.moveRight(std::min(place.right(), std::min(screen.right(), anchor.window()->geometry().right()) - 4));
    place.moveBottom(std::min(place.bottom(), screen.bottom()));
    popup.move(std::max(place.left(), screen.left()), std::max(place.top(), screen.top()));
    popup.show();
}

void askName(QWidget& owner, QPoint at, const QString& title, const QString& suggestion,
             const std::function<QString(const QString&)>& check, const std::function<void(const QString&)>& accept)
{
    auto* popup = new Box(QBoxLayout::TopToBottom, &owner);
    makePopup(*popup);
    popup->setFixedWidth(lineHeight() * 19);
    popup->text("title", title, Tone::Text, TextLabel::Style::Title);
    auto& field = popup->item<QLineEdit>("name", suggestion);
    TextLabel& verdict = popup->text("verdict", {});
    verdict.setFixedHeight(lineHeight() * 2 + 2);
    verdict.setAlignment(Qt::AlignTop);

    const auto judge = [&field, &verdict, check] {
        const QString objection = check(field.text().trimmed());
        verdict.set(objection.isEmpty() ? QObject::tr("Type a name and press Enter.") : objection,
                    objection.isEmpty() ? Tone::Muted : Tone::Bad);
        return objection.isEmpty();
    };
    QObject::connect(&field, &QLineEdit::textChanged, popup, judge);
    QObject::connect(&field, &QLineEdit::returnPressed, popup, [popup, &field, judge, accept] {
        if (!judge())
            return;
        popup->close();
        accept(field.text().trimmed());
    });
    judge();
    showPopup(*popup, owner, at);
    field.selectAll();
    field.setFocus();
}

} // namespace cuewire::editor
