#include "editor/ui/LiteralFields.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QColorDialog>
#include <QToolTip>

namespace cuewire::editor {
namespace {

class Swatch : public FlatButton {
public:
    Swatch() : FlatButton(Style::Framed) { setFixedWidth(controlHeight() + 8); }
    void setColor(const QColor& color)
    {
        m_color = color;
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        FlatButton::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_color);
        painter.drawRoundedRect(rect().adjusted(3, 3, -3, -3), 3, 3);
    }

private:
    QColor m_color;
};

void objectTo(LineField& field, const QString& objection)
{
    QToolTip::showText(field.mapToGlobal(QPoint(0, field.height() / 2)), plainTip(objection), &field, {}, 4000);
}

LineField& declareNumber(Box& row, const QString& key, const Value& value, const LiteralSpec& spec,
                         const DataEdited& onEdit)
{
    auto& field = row.item<LineField>(key);
    const bool whole = value.type() == Type::Int;
    const auto submit = [&field, whole, onEdit, limits = spec.limits](const QString& text) {
        const auto number = parseNumber(text, whole);
        if (!number)
            return objectTo(field, whole ? QObject::tr("Type a whole number, such as 42.")
                                         : QObject::tr("Type a number, such as 1.5."));
        if (const auto refusal =
                whyNotAllowed({"it", Type::Any, {}, limits}, toValue(*number, Type::Any).value_or(Value())))
            return objectTo(field, qs(*refusal));
        onEdit(*number);
    };
    field.set(qs(toText(value)), submit);
    field.onEnter = spec.onEnter;
    field.onNudge = [value, whole, submit](int steps) {
        if (!whole)
            submit(qs(toText(value.get<double>() + steps)));
        else if (const std::int64_t number = value.get<std::int64_t>();
                 steps > 0 ? number <= INT64_MAX - steps : number >= INT64_MIN - steps)
            submit(QString::number(number + steps));
    };
    return field;
}

void declareVector(Box& row, const Value& value, const LiteralSpec& spec)
{
    const Data axes = toLiteral(value);
    for (std::size_t i = 0; i < axes.items().size(); ++i) {
        const QString name(QChar("XYZ"[i]));
        const auto onEdit = [axes, i, spec](Data number) {
            spec.onEdit(toLiteral(toValue(axes.withItem(i, std::move(number)), Type::Any).value_or(Value())));
        };
        declareNumber(row, name.toLower(), axes.items()[i].number().value_or(0), spec, onEdit).setPrefix(name);
    }
}

Data colorLiteral(const QColor& color)
{
    const auto part = [](int byte) { return std::round(byte / 255.0 * 1000) / 1000; };
    return toLiteral(Color{part(color.red()), part(color.green()), part(color.blue()), part(color.alpha())});
}

void declareColor(Box& row, const Value& value, const LiteralSpec& spec)
{
    const QColor color = toQColor(value.get<Color>());
    auto& swatch = row.item<Swatch>("swatch");
    swatch.setColor(color);
    swatch.setTip(QObject::tr("Choose a colour")).onClick([&swatch, color, onEdit = spec.onEdit] {
        const QColor chosen = QColorDialog::getColor(color, swatch.window(), QObject::tr("Choose a Colour"),
                                                     QColorDialog::ShowAlphaChannel);
        if (chosen.isValid())
            onEdit(colorLiteral(chosen));
    });
    auto& field = row.item<LineField>("hex");
    field.onEnter = spec.onEnter;
    field.set(qs(toText(value)), [&field, onEdit = spec.onEdit](QString text) {
        text = text.trimmed();
        if (!QColor::isValidColorName(text) && !text.startsWith('#'))
            text.prepend('#');
        // Designers' tools put the opacity last, and Qt puts it first.
        if (text.startsWith('#') && text.size() == 9)
            text = '#' + text.right(2) + text.mid(1, 6);
        if (!QColor::isValidColorName(text))
            return objectTo(field, QObject::tr("Type a colour such as #FF8800, or a name such as coral."));
        onEdit(colorLiteral(QColor::fromString(text)));
    });
}

void declareText(Box& row, const std::string& text, const LiteralSpec& spec)
{
    if (spec.limits.choices.empty()) {
        auto& field = row.item<TextField>("text");
        field.onEnter = spec.onEnter;
        field.set(qs(text), [onEdit = spec.onEdit](const QString& typed) { onEdit(typed.toStdString()); });
        return;
    }
    declareChoice(row, "choice", qs(spacedWords(text)), {}, QObject::tr("Choose one"), [spec] {
        std::vector<PickerItem> items;
        items.reserve(spec.limits.choices.size());
        for (const std::string& choice : spec.limits.choices)
            items.push_back({.label = qs(spacedWords(choice)), .choose = [spec, choice] { spec.onEdit(choice); }});
        return items;
    });
}

PickerItem objectItem(const Wiring& wiring, const ObjectRow& object, std::function<void()> choose)
{
    const QString place = object.parent == noRow
                              ? QString()
                              : QObject::tr("In %1").arg(qs(objectName(*wiring.objects[object.parent].entry)));
    PickerItem item{qs(objectName(*object.entry)), glyphFor(Kind::Object), QObject::tr("Objects"), place,
                    std::move(choose)};
    item.subject = object.entry->id;
    return item;
}

void declareObject(Box& row, const LiteralSpec& spec)
{
    const bool isSet = spec.objects && !spec.value["object"].text().empty();
    declareChoice(row, "object", isSet ? qs(valueText(*spec.objects, spec.value)) : QObject::tr("No object"),
                  {"object"}, QObject::tr("Choose an object"), [spec] {
                      const auto pick = [&spec](const Id& id) {
                          return [spec, id] { spec.onEdit(Data::map({{"object", id}})); };
                      };
                      std::vector<PickerItem> items{{.label = QObject::tr("No object"), .choose = pick({})}};
                      for (const ObjectRow& object :
                           spec.objects ? spec.objects->objects : std::span<const ObjectRow>())
                          items.push_back(objectItem(*spec.objects, object, pick(object.entry->id)));
                      return items;
                  });
}

void declareStruct(Box& row, const LiteralSpec& spec)
{
    Box& fields = row.column("fields");
    fields.setCaptionWidth(4.2);
    const Data whole = toValue(spec.value, spec.type, [](std::string_view) { return ObjectRef(); })
                           ? spec.value
                           : toLiteral(spec.type.zero());
    for (const StructField& field : spec.type.fields()) {
        const auto onEdit = [whole, name = field.name, onEdit = spec.onEdit](Data value) {
            onEdit(whole.with("struct", whole["struct"].with(name, std::move(value))));
        };
        declareLiteral(fields.captioned(qs(field.name), qs(field.name)),
                       {field.type, whole["struct"][field.name], onEdit, {}, spec.objects, spec.onEnter});
    }
}

void declareAny(Box& row, LiteralSpec spec)
{
    const auto value = toValue(spec.value, Type::Any, [](std::string_view) { return ObjectRef(); });
    spec.type = value && value->type() != Type::Struct ? value->type() : Type::String;
    declareLiteral(row, spec);
    FlatButton& type = row.button("type", FlatButton::Style::Quiet, {}, glyphFor(spec.type.type()));
    type.setTip(QObject::tr("%1. Click for another type.").arg(typeLabel(spec.type.type())))
        .onClick([&type, onEdit = spec.onEdit] {
            std::vector<PickerItem> items;
            for (const TypeInfo& info : allTypes()) {
                if (typeNamed(info.name) && info.type != Type::Any)
                    items.push_back({.label = typeLabel(info.type),
                                     .glyph = glyphFor(info.type),
                                     .choose = [onEdit, type = info.type] { onEdit(toLiteral(Value::zero(type))); }});
            }
            Picker::open(type, QObject::tr("Choose a type"), std::move(items));
        });
}

} // namespace

std::optional<Data> parseNumber(QString text, bool whole)
{
    bool fits = false;
    text = text.trimmed();
    if (whole) {
        const auto number = static_cast<std::int64_t>(text.toLongLong(&fits));
        return fits ? std::optional<Data>(number) : std::nullopt;
    }
    const double number = text.replace(',', '.').toDouble(&fits);
    return fits && std::isfinite(number) ? std::optional<Data>(number) : std::nullopt;
}

QString typeLabel(Type type)
{
    QString phrase = qs(infoOf(type).phrase);
    if (phrase.startsWith("a ") || phrase.startsWith("an "))
        phrase = phrase.section(' ', 1);
    return phrase.left(1).toUpper() + phrase.mid(1);
}

FlatButton& declareChoice(Box& row, const QString& key, const QString& text, const Glyph& glyph, const QString& title,
                          const std::function<std::vector<PickerItem>()>& items, Tone tone)
{
    FlatButton& button = row.button(key, FlatButton::Style::Choice, text, glyph, tone);
    acceptDrops(button, items);
    return button.onClick([&button, title, items] { Picker::open(button, title, items()); });
}

void declareLiteral(Box& row, const LiteralSpec& spec)
{
    const Value value = toValue(spec.value, spec.type).value_or(spec.type.zero());
    switch (spec.type.type()) {
    case Type::Bool:
        row.check("flag", value.get<bool>() ? QObject::tr("On") : QObject::tr("Off"), value.get<bool>(), spec.onEdit);
        return row.stretch();
    case Type::Int:
    case Type::Float: declareNumber(row, "number", value, spec, spec.onEdit); break;
    case Type::String: return declareText(row, value.get<std::string>(), spec);
    case Type::Vector2:
    case Type::Vector3: return declareVector(row, value, spec);
    case Type::Color: return declareColor(row, value, spec);
    case Type::Object: return declareObject(row, spec);
    case Type::Struct: return declareStruct(row, spec);
    case Type::Any: return declareAny(row, spec);
    case Type::None: break;
    }
}

} // namespace cuewire::editor
