#include "cuewire/wiring/Words.h"
#include "editor/inspector/LinkCard.h"
#include "editor/inspector/Values.h"

namespace cuewire::editor {
namespace {

struct Option {
    QString label;
    QString help;
    Data value;
};

void declareOptions(Box& row, const QString& key, const QString& title, const std::vector<Option>& options,
                    std::size_t current, const DataEdited& onEdit)
{
    declareChoice(row, key, options[current].label, {}, title, [options, onEdit] {
        std::vector<PickerItem> items;
        items.reserve(options.size());
        for (const Option& option : options)
            items.push_back({.label = option.label, .help = option.help, .choose = [onEdit, value = option.value] {
                                 onEdit(value);
                             }});
        return items;
    });
}

void declareDelay(Page& page, Box& box, const Shown& link)
{
    const Data& delay = link.entry().data(Key::Delay);
    const bool inSeconds = !delay.isNull() && !delay.is<std::string>();
    const DataEdited setDelay = page.setter(link.address(), Key::Delay);
    const std::vector<Option> options{
        {QObject::tr("At once"), QObject::tr("Before the next response runs."), {}},
        {QObject::tr("Next frame"), QObject::tr("Queued, and delivered at the start of the next frame."), "nextFrame"},
        {QObject::tr("After a delay"), QObject::tr("Rounded up to whole frames."), inSeconds ? delay : Data(1)},
    };
    declareOptions(box.captioned("when", QObject::tr("When")), link.key("when"), QObject::tr("When to raise it"),
                   options, delay.isNull() ? 0 : (inSeconds ? 2 : 1), setDelay);
    if (!inSeconds)
        return;
    declareValue(page, box.captioned(link.key("seconds"), QObject::tr("Seconds")),
                 {link, Type::Float, delay, setDelay, {.minimum = 0}});
    box.check("unscaled", QObject::tr("Also while the game is paused"), link.entry().flag(Key::Unscaled),
              page.setter(link.address(), Key::Unscaled));
}

void declareComponentList(Box& box, const Shown& link, const Data& ids, const DataEdited& onEdit)
{
    const Wiring& wiring = *link.wiring;
    for (std::size_t i = 0; i < ids.items().size(); ++i) {
        Box& row = box.captioned(QString("addressee %1").arg(i), {});
        const Node node = wiring.find(ids.items()[i].text());
        row.text("name", node ? qs(nodeText(wiring, node)) : QObject::tr("Missing"), node ? Tone::Text : Tone::Bad,
                 TextLabel::Style::Elided);
        row.weigh(1);
        row.button("remove", FlatButton::Style::Quiet, {}, {"close"})
            .setTip(QObject::tr("Remove"))
            .onClick([ids, i, onEdit] { onEdit(ids.withoutItem(i)); });
    }
    Box& last = box.captioned("add-addressee", {});
    FlatButton& add = last.button("add", FlatButton::Style::Link, QObject::tr("Component"), {"plus", Tone::Accent});
    last.stretch();
    add.onClick([&add, wiring = link.wiring, ids, onEdit] {
        std::vector<PickerItem> items;
        for (std::uint32_t row = 0; row < wiring->components.size(); ++row) {
            const Data id = wiring->components[row].entry->id;
            if (wiring->components[row].listeners.count > 0 && std::ranges::count(ids.items(), id) == 0)
                items.push_back({.label = qs(nodeText(*wiring, {Kind::Component, row})),
                                 .glyph = {"listener"},
                                 .choose = [=] { onEdit(ids.withItem(ids.items().size(), id)); }});
        }
        Picker::open(add, QObject::tr("Components that listen"), std::move(items));
    });
}

void declareAddress(Page& page, Box& box, const Shown& link)
{
    static constexpr std::array<std::string_view, 5> forms{"", "object", "children", "path", "components"};
    const Data& to = link.entry().data(Key::To);
    const auto* known = std::ranges::find_if(forms, [&](std::string_view form) { return !to[form].isNull(); });
    const std::string_view form = known == forms.end() ? forms[0] : *known;
    const Data& addressee = to[form];
    const bool isObject = form == "object" || form == "children";
    const Data object = isObject ? addressee : Data(selfId);
    const DataEdited setTo = page.setter(link.address(), Key::To, QObject::tr("Change Addressee"));

    const std::vector<Option> options{
        {QObject::tr("Everyone"), QObject::tr("A broadcast, to all its listeners in every scene."), {}},
        {QObject::tr("One object"), QObject::tr("That object's listeners, and those that watch it."),
         Data().with("object", object)},
        {QObject::tr("An object and its children"), QObject::tr("That object and everything inside it."),
         Data().with("children", object)},
        {QObject::tr("Objects on a path"),
         QObject::tr("By names, as in /Arena/**/Guard*. A * is any text, and ** any number of levels."),
         Data().with("path", form == "path" ? addressee : "/**")},
        {QObject::tr("Chosen components"), QObject::tr("Only the listeners of those components."),
         Data().with("components", form == "components" ? addressee : Data::list({}))},
    };
    declareOptions(box.captioned("to", QObject::tr("To")), link.key("to"), QObject::tr("Who hears it"), options,
                   static_cast<std::size_t>(std::ranges::find(forms, form) - forms.begin()), setTo);

    const DataEdited setAddressee = [setTo, form](Data value) { setTo(Data().with(form, std::move(value))); };
    if (isObject) {
        // An address names an object by its bare id, and a value wraps it.
        const Data asValue = !addressee.is<std::string>()
                                 ? addressee
                                 : (addressee.text() == selfId ? valueFrom(selfId) : Data().with("object", addressee));
        declareValue(page, box.captioned(link.key("addressee"), QObject::tr("Object")),
                     {link, Type::Object, asValue, [setAddressee](const Data& value) {
                          setAddressee(value["object"].is<std::string>()
                                           ? value["object"]
                                           : (value["from"].text() == selfId ? Data(selfId) : value));
                      }});
    } else if (form == "path") {
        declareValue(page, box.captioned(link.key("path"), QObject::tr("Path")),
                     {link, Type::String, addressee, setAddressee});
    } else if (form == "components") {
        declareComponentList(box, link, addressee, setAddressee);
    }
}

} // namespace

void declareSending(Page& page, Box& box, const Shown& link)
{
    declareDelay(page, box, link);
    declareAddress(page, box, link);
}

} // namespace cuewire::editor
