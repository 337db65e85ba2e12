#include "editor/inspector/MixedFields.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/TextFields.h"

#include <QToolTip>

namespace cuewire::editor {
namespace {

class SharedCheck : public FlatButton {
public:
    SharedCheck() : FlatButton(Style::Check) {}
    bool isMixed = false;

protected:
    void paintEvent(QPaintEvent* event) override
    {
        FlatButton::paintEvent(event);
        if (isMixed)
            QPainter(this).fillRect(QRect(6, height() / 2 - 1, lineHeight() - 8, 2), colorOf(Tone::Accent));
    }
};

void setAll(const SharedEdited& onEdit, const Data& value)
{
    onEdit([&](const Data&) { return value; });
}

LineField& declareTyped(Box& row, const QString& key, const QString& shown, const PropertyInfo& rules,
                        const DataEdited& onEdit)
{
    auto& field = row.item<LineField>(key);
    field.setPlaceholderText(QObject::tr("Mixed"));
    field.onNudge = {};
    return field.set(shown, [&field, rules, onEdit](const QString& text) {
        const auto value =
            rules.type == Type::String ? Data(text.toStdString()) : parseNumber(text, rules.type == Type::Int);
        const auto refusal = value ? whyNotAllowed(rules, toValue(*value, rules.type).value_or(Value()))
                                   : "Type " + std::string(infoOf(rules.type).phrase) + ".";
        if (refusal)
            return QToolTip::showText(field.mapToGlobal(QPoint(0, field.height() / 2)), plainTip(qs(*refusal)), &field);
        onEdit(*value);
    });
}

void declareAxes(Box& row, const MixedSpec& spec)
{
    for (std::size_t axis = 0; axis < (spec.type == Type::Vector2 ? 2U : 3U); ++axis) {
        const auto along = [axis](const SharedValue& each) { return each.value.items()[axis].number().value_or(0); };
        const double first = along(spec.values[0]);
        const bool agree =
            std::ranges::all_of(spec.values, [&](const SharedValue& each) { return along(each) == first; });
        const QString name(QChar("XYZ"[axis]));
        declareTyped(row, name.toLower(), agree ? qs(toText(first)) : QString(), {"it", Type::Float, {}, spec.limits},
                     [axis, type = spec.type, onEdit = spec.onEdit](const Data& number) {
                         onEdit([&](const Data& old) {
                             return toLiteral(toValue(old.withItem(axis, number), type).value_or(Value()));
                         });
                     })
            .setPrefix(name);
    }
}

std::vector<PickerItem> mixedItems(const MixedSpec& spec)
{
    constexpr std::size_t mostOffered = 100;
    std::vector<PickerItem> items;
    items.reserve(spec.limits.choices.size());
    for (const std::string& choice : spec.limits.choices)
        items.push_back(
            {.label = qs(spacedWords(choice)), .choose = [onEdit = spec.onEdit, choice] { setAll(onEdit, choice); }});
    std::vector<Data> seen;
    for (const SharedValue& each : spec.values) {
        if (!spec.limits.choices.empty() || seen.size() == mostOffered || std::ranges::count(seen, each.value) > 0)
            continue;
        seen.push_back(each.value);
        items.push_back({.label = each.text,
                         .choose = [onEdit = spec.onEdit, value = each.value] { setAll(onEdit, value); },
                         .detail = QObject::tr("as %1").arg(each.owner)});
    }
    return items;
}

} // namespace

FlatButton& declareSharedCheck(Box& row, const QString& key, const QString& text, const std::vector<bool>& flags,
                               const std::function<void(bool)>& onToggle)
{
    const auto on = static_cast<std::size_t>(std::count(flags.begin(), flags.end(), true));
    const bool allOn = on == flags.size();
    auto& check = row.item<SharedCheck>(key);
    check.isMixed = on > 0 && !allOn;
    check.setAccessibleDescription(check.isMixed ? QObject::tr("Mixed") : QString());
    check.setChecked(allOn);
    return check.set(text).onClick([&check, allOn, onToggle] {
        check.setChecked(allOn);
        onToggle(!allOn);
    });
}

bool areAllSame(std::span<const SharedValue> values)
{
    return std::ranges::all_of(values, [&](const SharedValue& each) { return each.value == values[0].value; });
}

void declareMixed(Box& row, const MixedSpec& spec)
{
    const QString title = QObject::tr("Give them all");
    const bool areConstants = std::ranges::all_of(
        spec.values, [&](const SharedValue& each) { return toValue(each.value, spec.type).has_value(); });
    const bool isFreeText =
        spec.type == Type::String && spec.limits.choices.empty() && spec.limits.refers == Refers::Nothing;
    const DataEdited onEdit = [edit = spec.onEdit](const Data& value) { setAll(edit, value); };
    if (spec.type == Type::Bool && areConstants) {
        declareSharedCheck(row, "flag", QObject::tr("Mixed"), {true, false}, onEdit);
        return row.stretch();
    }
    if ((spec.type == Type::Vector2 || spec.type == Type::Vector3) && areConstants)
        return declareAxes(row, spec);
    if (spec.type != Type::Int && spec.type != Type::Float && !isFreeText) {
        declareChoice(
            row, "choice", QObject::tr("Mixed"), {}, title, [spec] { return mixedItems(spec); }, Tone::Muted);
        return;
    }
    declareTyped(row, isFreeText ? "text" : "number", {}, {"it", spec.type, {}, spec.limits}, onEdit);
    FlatButton& same = row.button("same", FlatButton::Style::Quiet, {}, {"down"});
    same.setTip(QObject::tr("Give them all the value that one of them has")).onClick([&same, title, spec] {
        Picker::open(same, title, mixedItems(spec));
    });
}

} // namespace cuewire::editor
