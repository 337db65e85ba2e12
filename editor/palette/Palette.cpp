#include "editor/palette/Palette.h"

#include "editor/ui/Input.h"

#include <QAction>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

namespace cuewire::editor {
namespace {

constexpr int rowsInView = 11;

class SearchButton : public QAbstractButton {
public:
    explicit SearchButton(QAction& action) : m_keys(action.shortcut().toString(QKeySequence::NativeText))
    {
        setObjectName("search-anything");
        setText(tr("Search anything…"));
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::NoFocus);
        setCursor(Qt::IBeamCursor);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        connect(this, &QAbstractButton::clicked, &action, &QAction::trigger);
    }
    QSize sizeHint() const override { return {std::min(lineHeight() * 14, 230), controlHeight()}; }
    QSize minimumSizeHint() const override { return {controlHeight() + 4, controlHeight()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colorOf(underMouse() ? Tone::Muted : Tone::Border));
        painter.setBrush(colorOf(Tone::Field));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
        Glyph{"search"}.paint(painter, QRect(7, 0, lineHeight(), height()));
        const QRect rest = rect().adjusted(lineHeight() + 13, 0, -8, 0);
        painter.setPen(colorOf(Tone::Muted));
        painter.drawText(rest, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, rest.width()));
        painter.setFont(scaledFont(0.88));
        if (fontMetrics().horizontalAdvance(text() + "  " + m_keys) <= rest.width())
            painter.drawText(rest, Qt::AlignVCenter | Qt::AlignRight, m_keys);
    }

private:
    QString m_keys;
};

} // namespace

void Palette::open(QWidget& window, std::vector<Finding> findings)
{
    auto* palette = new Palette(window, std::move(findings));
    palette->setFixedWidth(std::min(lineHeight() * 36, window.width()));
    palette->adjustSize();
    palette->move(window.mapToGlobal(QPoint((window.width() - palette->width()) / 2, controlHeight() * 2)));
    palette->show();
    palette->m_search->setFocus();
}

Palette::Palette(QWidget& window, std::vector<Finding> findings)
    : Box(QBoxLayout::TopToBottom, &window), m_findings(std::move(findings)), m_search(new QLineEdit),
      m_list(new RowTable), m_model(new LookModel(this)), m_count(new TextLabel(TextLabel::Style::Elided))
{
    setWindowFlags(Qt::Popup);
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
    setGround(Tone::Card, Tone::Accent, 0);
    boxLayout().setContentsMargins(10, 10, 10, 8);
    m_search->setObjectName("search");
    m_search->setPlaceholderText(tr("An event, an object, a scene or a command"));
    m_search->setFont(scaledFont(1.1));
    m_search->setFixedHeight(controlHeight() + 8);
    m_search->addAction(Glyph{"search"}.icon(), QLineEdit::LeadingPosition);
    m_search->installEventFilter(this);
    m_list->setObjectName("findings");
    m_list->setModel(m_model);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setFixedHeight(rowsInView * (controlHeight() - 2));
    m_list->setHint(tr("Nothing matches. Try part of a name, or its initials."));
    m_list->onChoose([this](int row) { go(row); });
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(8, 0, 8, 0);
    auto* keys = new TextLabel(TextLabel::Style::Elided);
    foot->addWidget(&keys->set(tr("↑ ↓ to choose, Enter to go, Esc to close"), Tone::Muted), 1);
    foot->addWidget(m_count);
    boxLayout().addWidget(m_search);
    boxLayout().addWidget(m_list);
    boxLayout().addLayout(foot);
    connect(m_search, &QLineEdit::textChanged, this, &Palette::narrow);
    narrow({});
}

void Palette::narrow(const QString& search)
{
    constexpr std::size_t mostListed = 200;
    m_model->setRows(0, {});
    m_shown = rankFindings(m_findings, search);
    m_count->set(tr("%L1 found").arg(m_shown.size()), Tone::Muted);
    m_model->setRows(std::min(m_shown.size(), mostListed), [this](int row, int) {
        const Finding& finding = m_findings[m_shown[row]];
        return RowLook{.text = finding.name,
                       .glyph = finding.glyph,
                       .detail =
                           finding.shortcut.isEmpty() ? finding.context : finding.context + " · " + finding.shortcut};
    });
    m_list->scrollToTop();
    m_list->setCurrentIndex(m_model->index(0, 0));
}

void Palette::moveBy(int rows)
{
    if (const int last = m_model->rowCount() - 1; last >= 0)
        m_list->setCurrentIndex(m_model->index(std::clamp(m_list->currentIndex().row() + rows, 0, last), 0));
}

void Palette::go(int row)
{
    if (row < 0)
        return;
    // Later, since a command may close the window that this belongs to.
    QTimer::singleShot(0, parentWidget(), m_findings[m_shown[row]].go);
    close();
}

bool Palette::eventFilter(QObject* /*watched*/, QEvent* event)
{
    return steerList(
        event, rowsInView, [this](int rows) { moveBy(rows); }, [this] { go(m_list->currentIndex().row()); });
}

QWidget* makeSearchButton(QAction& action)
{
    return new SearchButton(action);
}

} // namespace cuewire::editor
