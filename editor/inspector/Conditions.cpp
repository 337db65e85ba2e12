#include "cuewire/schema/Ordered.h"
#include "cuewire/wiring/Words.h"
#include "editor/inspector/Values.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

/// Keeps what still fits of the comparison before.
Data comparisonOf(const Page& page, const LinkSite& site, const Data& left, const Data& before = {})
{
    const ValueType type = typeOfValue(page.project(), site, left);
    const bool rightFits =
        !before["right"].isNull() && type.accepts(typeOfValue(page.project(), site, before["right"]));
    const Data right = type.type() == Type::Bool ? Data(true) : defaultValue(type);
    return before.with("left", left)
        .with("op", rightFits && canBeOrdered(type.type()) ? before["op"] : "==")
        .with("right", rightFits ? before["right"] : right);
}

/// Lists what can be tested, and gives a comparison on the one chosen.
std::vector<PickerItem> testableItems(const Page& page, const Address& owner, const Data& before,
                                      const DataEdited& onChoose)
{
    std::vector<PickerItem> items;
    const Shown shown = shownAt(page, owner);
    if (!shown.node)
        return items;
    const LinkSite site = siteOf(shown.wiring, shown.node);
    for (const ValueChoice& choice : valueChoices(page.project(), site, Type::Any)) {
        if (!choice.value["from"].isNull() && choice.type != Type::Struct)
            items.push_back(pickerItem(choice, [&page, site, left = choice.value, before, onChoose] {
                onChoose(comparisonOf(page, site, left, before));
            }));
    }
    return items;
}

std::vector<PickerItem> signItems(const Data& comparison, bool ordered, const DataEdited& onEdit)
{
    const QStringList meanings{QObject::tr("is"),         QObject::tr("is not"),       QObject::tr("is less than"),
                               QObject::tr("is at most"), QObject::tr("is more than"), QObject::tr("is at least")};
    std::vector<PickerItem> items;
    for (const std::string_view sign : comparisonSigns | std::views::take(ordered ? comparisonSigns.size() : 2))
        items.push_back({.label = qs(sign),
                         .choose = [comparison, sign, onEdit] { onEdit(comparison.with("op", sign)); },
                         .detail = meanings[static_cast<int>(items.size())]});
    return items;
}

struct ConditionPlace {
    Data condition;
    /// Null removes it.
    DataEdited onEdit;
    /// Gives it an alternative.
    DataEdited addAlternative;
};

void declareComparison(Page& page, Box& box, const Shown& owner, const ConditionPlace& place)
{
    const Data& comparison = place.condition;
    const Address address = owner.address();
    const ValueType left = typeOfValue(page.project(), siteOf(owner.wiring, owner.node), comparison["left"]);
    Box& top = box.row("subject");
    declareChoice(
        top, "left", qs(valueText(*owner.wiring, comparison["left"])), glyphFor(left.type()),
        QObject::tr("What to test"),
        [&page, address, place] { return testableItems(page, address, place.condition, place.onEdit); },
        toneOf(left.type()));
    FlatButton& more = top.button("more", FlatButton::Style::Quiet, {}, {"more"});
    more.setTip(QObject::tr("More for this condition")).onClick([&page, &more, address, place] {
        auto* menu = new QMenu(&more);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(QObject::tr("&Or…"), &more, [&page, &more, address, place] {
            Picker::open(more, QObject::tr("Or if"), testableItems(page, address, {}, place.addAlternative));
        });
        menu->addAction(QObject::tr("&Delete Condition"), &more, [place] { place.onEdit({}); });
        menu->popup(more.mapToGlobal(QPoint(more.width() - menu->sizeHint().width(), more.height())));
    });

    Box& bottom = box.row("test");
    FlatButton& sign = declareChoice(
        bottom, "op", qs(comparison["op"].text()), {}, QObject::tr("How to compare"),
        [place, ordered = canBeOrdered(left.type())] { return signItems(place.condition, ordered, place.onEdit); });
    sign.setFixedWidth(qRound(lineHeight() * 3.2));
    bottom.boxLayout().setAlignment(&sign, Qt::AlignTop);
    const bool mixesNumbers = left.type() == Type::Int && comparison["right"].is<double>();
    declareValue(page, bottom, {owner, mixesNumbers ? Type::Float : left, comparison["right"], [place](Data right) {
                                    place.onEdit(place.condition.with("right", std::move(right)));
                                }});
}

/// `list` is an `if`, or the inside of an `any`.
void declareList(Page& page, Box& box, const Shown& owner, const Data& list, const DataEdited& onEdit, bool isAny)
{
    for (std::size_t i = 0; i < list.items().size(); ++i) {
        const Data& condition = list.items()[i];
        const DataEdited replace = [list, i, onEdit](Data next) {
            onEdit(next.isNull() ? list.withoutItem(i) : list.withItem(i, std::move(next)));
        };
        const QString key = owner.key(isAny ? "alternative" : "condition") + QString(" %1").arg(i);
        if (isAny && i > 0)
            box.text("or " + key, QObject::tr("or"), Tone::Muted, TextLabel::Style::Elided);
        Box& inside = isAny ? box.column(key)
                            : box.captioned(key, i == 0 ? QObject::tr("If") : QObject::tr("and")).column("body");
        if (condition["any"].is<Data::List>()) {
            declareList(
                page, inside, owner, condition["any"],
                [condition, replace](const Data& others) {
                    replace(others.items().size() > 1 ? condition.with("any", others)
                                                      : (others.items().empty() ? Data() : others.items()[0]));
                },
                true);
            continue;
        }
        const DataEdited addAlternative = [=](Data other) {
            if (isAny)
                onEdit(list.withItem(list.items().size(), std::move(other)));
            else
                replace(Data().with("any", Data::list({condition, std::move(other)})));
        };
        declareComparison(page, inside, owner, {condition, replace, addAlternative});
    }
}

} // namespace

void declareConditions(Page& page, Box& box, const Shown& owner)
{
    if (!owner.entry().has(Key::If))
        return;
    Box& rows = box.column("conditions");
    rows.setCaptionWidth(2.6);
    declareList(page, rows, owner, owner.entry().data(Key::If),
                page.setter(owner.address(), Key::If, QObject::tr("Change Condition")), false);
}

void offerCondition(Page& page, QWidget& anchor, const Address& owner)
{
    Picker::open(anchor, QObject::tr("Only if"), testableItems(page, owner, {}, [&page, owner](const Data& comparison) {
                     page.document.change(QObject::tr("Add Condition"), [&](Draft& draft) {
                         const Data list = draft.valueOf(owner, Key::If);
                         draft.set(owner, Key::If, list.withItem(list.items().size(), comparison));
                         page.focusNext = QString("condition:%1 %2").arg(qs(owner.entry)).arg(list.items().size());
                     });
                 }));
}

} // namespace cuewire::editor
