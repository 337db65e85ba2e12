#include "editor/inspector/Values.h"

#include "cuewire/wiring/Words.h"

namespace cuewire::editor {
namespace {

std::vector<PickerItem> sourceItems(const Page& page, const Address& owner, const ValueType& wanted,
                                    const DataEdited& onEdit)
{
    std::vector<PickerItem> items;
    const Shown shown = shownAt(page, owner);
    for (const ValueChoice& choice : shown.node ? valueChoices(page.project(), siteOf(shown.wiring, shown.node), wanted)
                                                : std::vector<ValueChoice>())
        items.push_back(pickerItem(choice, [onEdit, value = choice.value] { onEdit(value); }));
    return items;
}

/// A member of a value that is itself a value.
void declarePart(Page& page, Box& box, const ValueSpec& whole, const QString& caption, const ValueType& type,
                 const Data& part, const std::function<Data(Data)>& putBack)
{
    declareValue(
        page, box.captioned(caption, caption),
        {whole.owner, type, part, [putBack, onEdit = whole.onEdit](Data value) { onEdit(putBack(std::move(value))); }});
}

} // namespace

Shown shownAt(const Page& page, const Address& address)
{
    const WiringPtr wiring = page.project().wiring(address.asset);
    return {wiring, wiring ? wiring->find(address.entry) : Node()};
}

void declareValue(Page& page, Box& row, const ValueSpec& spec)
{
    const Data& value = spec.value;
    const ValueType given = typeOfValue(page.project(), siteOf(spec.owner.wiring, spec.owner.node), value);
    const QString title = QObject::tr("Where the value comes from");
    const auto items = [&page, owner = spec.owner.address(), wanted = spec.wanted, onEdit = spec.onEdit] {
        return sourceItems(page, owner, wanted, onEdit);
    };

    if (!value.is<Data::Map>() && spec.wanted.type() != Type::Object && spec.wanted.type() != Type::Struct) {
        const bool takesAny = spec.wanted.type() == Type::Any;
        declareLiteral(row, {!takesAny ? spec.wanted : (given.type() == Type::Any ? Type::String : given), value,
                             spec.onEdit, spec.limits});
        FlatButton& source = row.button("source", FlatButton::Style::Quiet, {}, {"source", Tone::Accent});
        source.setTip(QObject::tr("Use the payload, a variable or a property instead"))
            .onClick([&source, title, items] { Picker::open(source, title, items()); });
        row.boxLayout().setAlignment(&source, Qt::AlignTop);
        return;
    }

    const bool isStruct = value["struct"].is<Data::Map>();
    const bool isRandom = value["from"].text() == "random";
    if (!isStruct && !isRandom) {
        const Tone tone = spec.wanted.accepts(given) ? toneOf(given.type()) : Tone::Bad;
        declareChoice(row, "source", value.isNull() ? QObject::tr("Choose…") : qs(valueText(*spec.owner.wiring, value)),
                      glyphFor(given.type()), title, items, tone);
        return;
    }
    Box& parts = row.column("parts");
    declareChoice(parts, "source", isStruct ? QObject::tr("Field by field") : QObject::tr("Random"),
                  glyphFor(isStruct ? Type::Struct : given.type()), title, items);
    parts.setCaptionWidth(isStruct ? 3.6 : 2.4);
    for (const StructField& field : isStruct ? spec.wanted.fields() : std::span<const StructField>()) {
        declarePart(page, parts, spec, qs(field.name), field.type, value["struct"][field.name],
                    [value, name = field.name](Data part) {
                        return value.with("struct", value["struct"].with(name, std::move(part)));
                    });
    }
    for (const char* end : {"min", "max"}) {
        if (isRandom)
            declarePart(page, parts, spec, end, spec.wanted.type() == Type::Any ? given : spec.wanted, value[end],
                        [value, end](Data part) { return value.with(end, std::move(part)); });
    }
}

} // namespace cuewire::editor
