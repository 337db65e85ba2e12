#include "editor/inspector/StepFields.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/LinkEdits.h"
#include "cuewire/scenario/StepWords.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {
namespace {

/// Past this, a recorded step's lists are left to the file.
constexpr std::size_t mostListedInStep = 100;

class StepEditor {
public:
    StepEditor(Page& page, Box& card, const Scenario& scenario, const ScenarioStep& step, const DataEdited& onEdit)
        : m_page(page), m_card(card), m_scenario(scenario), m_step(step), m_onEdit(onEdit),
          m_scene(scenario.scene ? scenario.scene->asset->id() : Id())
    {
    }

    void declare()
    {
        switch (m_step.form->kind) {
        case StepKind::Raise: return declareRaise();
        case StepKind::Set:
            declareSubject(QObject::tr("Variable"));
            return declareValue(m_card.captioned("value", QObject::tr("To")));
        case StepKind::Press:
        case StepKind::Release: return declareSubject(QObject::tr("Key"));
        case StepKind::Pointer: return declarePointer();
        case StepKind::Fire: declareSubject(QObject::tr("Output")); return declarePayload();
        case StepKind::Frames:
            return declareLiteral(
                m_card.captioned("frames", QObject::tr("Frames")),
                {Type::Int, m_step["step"], setter("step"), {.minimum = 0, .maximum = mostScenarioFrames}});
        case StepKind::Invoked:
            declareSubject(QObject::tr("Link"));
            declareTimes();
            return declareCalls();
        case StepKind::Order: return declareOrder();
        case StepKind::Raised: declareSubject(QObject::tr("Event")); return declareTimes();
        case StepKind::Variable: declareSubject(QObject::tr("Variable")); return declareComparison();
        case StepKind::Property: declareSubject(QObject::tr("Property")); return declareComparison();
        case StepKind::Active: declareSubject(QObject::tr("Object")); return declareFlag();
        case StepKind::State: declareSubject(QObject::tr("State")); return declareFlag();
        }
    }

private:
    DataEdited setter(const char* key) const
    {
        return [onEdit = m_onEdit, step = m_step.written, key](const Data& value) { onEdit(step.with(key, value)); };
    }

    DataEdited itemSetter(const char* key, std::size_t index) const
    {
        return [set = setter(key), list = m_step[key], index](const Data& item) {
            const Data changed = item.isNull() ? list.withoutItem(index) : list.withItem(index, item);
            set(changed.items().empty() ? Data() : changed);
        };
    }

    std::function<std::vector<PickerItem>()> subjects() const
    {
        return [&page = m_page, scene = m_scene, kind = m_step.form->kind, step = m_step.written, onEdit = m_onEdit] {
            return stepSubjects(page, scene, kind, step, onEdit);
        };
    }

    void declareSubject(const QString& caption)
    {
        const QString text = qs(subjectText(m_step));
        declareChoice(m_card.captioned("subject", caption), "step-subject", text,
                      m_step.asset ? glyphFor(*m_step.asset) : Glyph(), caption, subjects())
            .setTip(text);
    }

    void declareValue(Box& row)
    {
        declareLiteral(row, {m_step.type, m_step["value"], setter("value"), {}, m_scenario.scene});
    }

    void declarePayload()
    {
        if (m_step.type.type() != Type::None)
            declareValue(m_card.captioned("value", QObject::tr("With")));
    }

    void declareRaise()
    {
        declareSubject(QObject::tr("Event"));
        declarePayload();
        auto& to = m_card.captioned("to", QObject::tr("To"), QObject::tr("A path of names, such as /Arena/**/Guard*."))
                       .item<LineField>("path");
        to.setPlaceholderText(QObject::tr("Everyone"));
        to.set(qs(m_step["to"].text()), [set = setter("to")](const QString& typed) {
            const QString path = typed.trimmed();
            set(path.isEmpty() ? Data() : Data((path.startsWith('/') ? path : "/**/" + path).toStdString()));
        });
    }

    void declarePointer()
    {
        declareLiteral(m_card.captioned("phase", QObject::tr("Pointer")),
                       {Type::String,
                        m_step["pointer"],
                        setter("pointer"),
                        {.choices = {pointerPhaseNames.begin(), pointerPhaseNames.end()}}});
        declareLiteral(m_card.captioned("position", QObject::tr("At")),
                       {Type::Vector2, m_step["position"], setter("position")});
    }

    static QString testLabel(std::size_t test)
    {
        return test == 0 ? QObject::tr("Exactly")
                         : qs(capitalized(testWords(static_cast<Condition::Test>(test)))).trimmed();
    }

    /// Each gives `step` with another comparison.
    std::vector<PickerItem> testItems(const Data& step, std::size_t count) const
    {
        std::vector<PickerItem> items;
        for (std::size_t test = 0; test < count; ++test)
            items.push_back(
                {.label = testLabel(test),
                 .choose = std::bind_front(m_onEdit, step.with("op", test == 0 ? Data() : comparisonSigns.at(test)))});
        return items;
    }

    void declareComparison()
    {
        const Type type = m_step.type.type();
        const bool isOrdered = type == Type::Int || type == Type::Float || type == Type::String || type == Type::Any;
        declareChoice(m_card.captioned("test", QObject::tr("Is")), "step-test",
                      testLabel(static_cast<std::size_t>(m_step.test)), {}, QObject::tr("Is"),
                      [items = testItems(m_step.written, isOrdered ? comparisonSigns.size() : 2)] { return items; });
        declareValue(m_card.captioned("value", QObject::tr("Value")));
    }

    void declareTimes()
    {
        const Data plain = m_step.written.with("op", {}).with("times", {});
        const bool isNever = m_step["times"] == Data(0) && m_step.test == Condition::Test::Equal;
        const bool hasNumber = !isNever && !m_step["times"].isNull();
        const QString once = QObject::tr("At least once");
        const QString never = QObject::tr("Never");
        auto items = testItems(plain.with("times", hasNumber ? m_step["times"] : Data(1)), comparisonSigns.size());
        items.insert(items.begin(),
                     {{.label = once, .choose = std::bind_front(m_onEdit, plain)},
                      {.label = never, .choose = std::bind_front(m_onEdit, plain.with("with", {}).with("times", 0))}});
        Box& row = m_card.captioned("times", QObject::tr("How often"));
        declareChoice(row, "step-test",
                      hasNumber ? testLabel(static_cast<std::size_t>(m_step.test)) : (isNever ? never : once), {},
                      QObject::tr("How often"), [items] { return items; });
        if (hasNumber)
            declareLiteral(row, {Type::Int, m_step["times"], setter("times"), {.minimum = 0}});
    }

    static void declareRemoval(Box& row, const QString& tip, const DataEdited& set)
    {
        FlatButton& remove = row.button("remove", FlatButton::Style::Quiet, {}, {"close"});
        remove.setTip(tip).onClick([set] { set({}); });
        row.boxLayout().setAlignment(&remove, Qt::AlignTop);
    }

    void declareCalls()
    {
        const PlacedEntry& link = m_step.places[0];
        const auto takes =
            link.node.kind == Kind::Link ? takenBy(PlacedLink{link.wiring, link.node.row}) : std::nullopt;
        if (!takes || takes->parameters.empty())
            return;
        const auto calls = m_step["with"].items();
        for (std::size_t call = 0; call < std::min(calls.size(), mostListedInStep); ++call) {
            Box& row = m_card.captioned(QString("call %1").arg(call + 1), QObject::tr("Call %1").arg(call + 1));
            Box& values = row.column("values");
            const DataEdited setCall = itemSetter("with", call);
            for (std::size_t i = 0; i < takes->parameters.size(); ++i) {
                declareLiteral(
                    values.row(QString::number(i)),
                    {takes->parameters[i].type,
                     i < calls[call].items().size() ? calls[call].items()[i] : Data(),
                     [setCall, before = calls[call], i](const Data& value) { setCall(before.withItem(i, value)); },
                     {},
                     m_scenario.scene});
            }
            declareRemoval(row, QObject::tr("Do not check this call"), setCall);
        }
        Data::List zeros;
        for (const Parameter& parameter : takes->parameters)
            zeros.push_back(parameter.type.type() == Type::Any ? Data(0) : toLiteral(parameter.type.zero()));
        m_card
            .button("add-call", FlatButton::Style::Link, QObject::tr("Values of call %1").arg(calls.size() + 1),
                    {"plus", Tone::Accent})
            .onClick(
                std::bind_front(itemSetter("with", calls.size()), calls.empty() ? Data::list(zeros) : calls.back()));
    }

    void declareOrder()
    {
        m_card.setCaptionWidth(2.6);
        for (std::size_t i = 0; i < std::min(m_step.places.size(), mostListedInStep); ++i) {
            Box& row =
                m_card.captioned(QString("link %1").arg(i + 1), i == 0 ? QObject::tr("First") : QObject::tr("Then"));
            const QString text = qs(placeText(m_step.places[i]));
            declareChoice(
                row, "link", text, {}, QObject::tr("Link"),
                [&page = m_page, scene = m_scene, set = itemSetter("links", i)] { return linkItems(page, scene, set); })
                .setTip(text);
            declareRemoval(row, QObject::tr("Leave it out"), itemSetter("links", i));
        }
        FlatButton& add =
            m_card.button("add-link", FlatButton::Style::Link, QObject::tr("Link"), {"plus", Tone::Accent});
        add.onClick([&add, items = subjects()] { Picker::open(add, QObject::tr("Then"), items()); });
    }

    void declareFlag()
    {
        Box& row = m_card.captioned("flag", QObject::tr("Is"));
        row.check("active", QObject::tr("Active"), m_step["value"] != Data(false),
                  [set = setter("value")](bool active) { set(active ? Data() : Data(false)); });
        row.stretch();
    }

    Page& m_page;
    Box& m_card;
    const Scenario& m_scenario;
    const ScenarioStep& m_step;
    const DataEdited& m_onEdit;
    Id m_scene;
};

} // namespace

void declareStepFields(Page& page, Box& card, const Scenario& scenario, const ScenarioStep& step,
                       const DataEdited& onEdit)
{
    if (step.form)
        StepEditor(page, card, scenario, step, onEdit).declare();
}

} // namespace cuewire::editor
