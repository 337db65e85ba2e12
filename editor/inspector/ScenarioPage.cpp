#include "cuewire/scenario/StepWords.h"
#include "editor/commands/Offers.h"
#include "editor/commands/ScenarioRuns.h"
#include "editor/inspector/StepFields.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace cuewire::editor {
namespace {

/// Makes one edit of a scenario's steps as they are by then. `change` gives the step to choose afterwards.
void changeSteps(Page& page, const Address& scenario, const QString& label,
                 const std::function<std::size_t(Data::List&)>& change)
{
    const Entry* root = page.project().entry(scenario);
    if (!root)
        return;
    const auto written = root->data(Key::Steps).items();
    Data::List steps(written.begin(), written.end());
    const std::size_t chosen = change(steps);
    if (page.document.change(label, [&](Draft& draft) { draft.set(scenario, Key::Steps, Data::list(steps)); }))
        ScenarioRuns::of(page.document).chooseStep(chosen);
}

void removeStep(Page& page, const Address& scenario, std::size_t index)
{
    changeSteps(page, scenario, QObject::tr("Delete Step"), [index](Data::List& steps) {
        if (index < steps.size())
            steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
        return index;
    });
}

/// A recording can have thousands of steps, so they are rows, and only the chosen one has fields.
class StepList : public RowTable {
public:
    StepList(Page& page, Address scenario) : m_page(page), m_address(std::move(scenario)), m_model(new LookModel(this))
    {
        ScenarioRuns& runs = ScenarioRuns::of(page.document);
        setModel(m_model);
        setSelectionMode(SingleSelection);
        setHint(QObject::tr("Add inputs, then what you expect of them."));
        connect(&runs, &ScenarioRuns::changed, this, page.refresh);
        connect(&runs, &ScenarioRuns::stepChosen, this, page.refresh);
        connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this, &runs](const QModelIndex& row) {
            if (row.isValid() && !m_isFilling)
                runs.chooseStep(row.row());
        });
    }

    void setSteps(const std::shared_ptr<const Scenario>& scenario, const TestResult* result, std::size_t chosen)
    {
        constexpr std::size_t fewestRows = 2;
        constexpr std::size_t mostRows = 9;
        const QScopedValueRollback filling(m_isFilling, true);
        std::set<std::size_t> failed;
        for (const TestFailure& failure : result ? result->failures : std::span<const TestFailure>())
            failed.insert(failure.step.value_or(SIZE_MAX));
        const std::size_t judged = result ? result->stepsTaken : 0;
        m_model->setRows(scenario->steps.size(), [scenario, failed, judged](int row, int) {
            const ScenarioStep& step = scenario->steps[row];
            Glyph glyph = step.isExpectation() ? Glyph{"scenario"} : Glyph{"play", Tone::Accent};
            if (!step.fault.empty() || failed.contains(row))
                glyph = {"error", Tone::Bad};
            else if (step.isExpectation() && static_cast<std::size_t>(row) < judged)
                glyph = {"check", Tone::Good};
            return RowLook{.text = qs(stepText(*scenario, step, true)),
                           .glyph = glyph,
                           .detail = QString::number(row + 1),
                           .tip = qs(stepText(*scenario, step))};
        });
        setFixedHeight(static_cast<int>(std::clamp(scenario->steps.size(), fewestRows, mostRows)) *
                       verticalHeader()->defaultSectionSize());
        if (const QModelIndex row = m_model->index(static_cast<int>(chosen), 0); row != currentIndex())
            setCurrentIndex(row);
    }

protected:
    // The window's Delete would remove the selected asset, which is the whole scenario.
    bool event(QEvent* event) override
    {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete))
            return RowTable::event(event);
        if (event->type() == QEvent::KeyPress && currentIndex().isValid())
            removeStep(m_page, m_address, currentIndex().row());
        event->accept();
        return true;
    }

private:
    Page& m_page;
    Address m_address;
    LookModel* m_model;
    bool m_isFilling = false;
};

struct StepOffer {
    StepKind kind;
    QString label;
    /// Heads the picker of its subject. Empty if it has none, and is whole as it is.
    QString question = {};
    Data start = {};
};

std::vector<StepOffer> stepOffers()
{
    return {
        {StepKind::Raise, QObject::tr("Raise an event"), QObject::tr("Raise")},
        {StepKind::Set, QObject::tr("Set a variable"), QObject::tr("Set")},
        {StepKind::Press, QObject::tr("Press a key"), QObject::tr("Press")},
        {StepKind::Release, QObject::tr("Release a key"), QObject::tr("Release")},
        {StepKind::Pointer,
         QObject::tr("Use the pointer"),
         {},
         Data::map({{"pointer", "press"}, {"position", Data::list({0, 0})}})},
        {StepKind::Fire, QObject::tr("Fire an output"), QObject::tr("Which output")},
        {StepKind::Frames, QObject::tr("Run frames"), {}, Data::map({{"step", 1}})},
        {StepKind::Invoked, QObject::tr("A link fires, or never does"), QObject::tr("Which link")},
        {StepKind::Order, QObject::tr("Links fire in order"), QObject::tr("Which link comes first")},
        {StepKind::Raised, QObject::tr("An event is raised, or never is"), QObject::tr("Which event")},
        {StepKind::Variable, QObject::tr("A variable has a value"), QObject::tr("Which variable")},
        {StepKind::Property, QObject::tr("A property has a value"), QObject::tr("Which property")},
        {StepKind::Active, QObject::tr("An object is active, or is not"), QObject::tr("Which object")},
        {StepKind::State, QObject::tr("A machine is in a state"), QObject::tr("Which state")},
    };
}

void offerSteps(Page& page, QWidget& button, const Id& scene, bool expectations, const DataEdited& add)
{
    std::vector<PickerItem> items;
    for (const StepOffer& offer : stepOffers()) {
        const StepForm& form = stepForms()[static_cast<std::size_t>(offer.kind)];
        const Data start = form.isExpectation() ? Data::map({{"expect", form.word}}) : offer.start;
        const auto choose = [&page, &button, scene, offer, start, add] {
            if (offer.question.isEmpty())
                return add(start);
            Picker::open(button, offer.question, stepSubjects(page, scene, offer.kind, start, add));
        };
        if (form.isExpectation() == expectations)
            items.push_back({.label = offer.label, .choose = choose});
    }
    Picker::open(button, expectations ? QObject::tr("Expect that") : QObject::tr("Add an input"), std::move(items));
}

void declareAdding(Page& page, Box& row, const Scenario& scenario, std::size_t after)
{
    const DataEdited add = [&page, address = scenario.asset().address(), after](const Data& step) {
        changeSteps(page, address, QObject::tr("Add Step"), [&](Data::List& steps) {
            const std::size_t at = std::min(after + 1, steps.size());
            steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(at), step);
            return at;
        });
    };
    for (const bool expects : {false, true}) {
        FlatButton& button =
            row.button(expects ? "add-expectation" : "add-input", FlatButton::Style::Link,
                       expects ? QObject::tr("Expectation") : QObject::tr("Input"), {"plus", Tone::Accent});
        button.setTip(QObject::tr("After the chosen step"))
            .onClick([&page, &button, scene = scenario.scene ? scenario.scene->asset->id() : Id(), expects, add] {
                offerSteps(page, button, scene, expects, add);
            });
    }
    row.stretch();
}

void declareChosenStep(Page& page, Box& card, const Scenario& scenario, std::size_t index)
{
    const Address address = scenario.asset().address();
    const ScenarioStep& step = scenario.steps[index];
    Box& top = card.row("head");
    top.text("title", QObject::tr("Step %L1").arg(index + 1), Tone::Text, TextLabel::Style::Title);
    top.weigh(1);
    for (const std::size_t to : {index - 1, index + 1}) {
        const bool isUp = to + 1 == index;
        top.button(isUp ? "step-up" : "step-down", FlatButton::Style::Quiet,
                   isUp ? QObject::tr("Earlier") : QObject::tr("Later"))
            .onClick([&page, address, index, to] {
                changeSteps(page, address, QObject::tr("Move Step"), [&](Data::List& steps) {
                    if (std::max(index, to) < steps.size())
                        std::swap(steps[index], steps[to]);
                    return to;
                });
            })
            .setEnabled(to < scenario.steps.size());
    }
    top.button("remove-step", FlatButton::Style::Quiet, {}, {"close"})
        .setTip(QObject::tr("Delete this step"))
        .onClick([&page, address, index] { removeStep(page, address, index); });
    declareStepFields(page, card, scenario, step, [&page, address, index](const Data& edited) {
        changeSteps(page, address, QObject::tr("Change Step"), [&](Data::List& steps) {
            if (index < steps.size())
                steps[index] = edited;
            return ScenarioRuns::of(page.document).chosenStep();
        });
    });
    if (!step.fault.empty())
        card.text("fault", qs(step.fault), Tone::Bad);
}

} // namespace

void declareScenarioPage(Page& page, Box& box, const AssetPtr& asset)
{
    const ScenarioRuns& runs = ScenarioRuns::of(page.document);
    const auto scenario = std::make_shared<const Scenario>(readScenario(page.project(), asset));
    const WiringPtr& scene = scenario->scene;
    declareChoice(
        box.captioned("scene", QObject::tr("Plays")), "scenario-scene",
        scene ? qs(scene->asset->name()) : QObject::tr("Choose a scene"), scene ? glyphFor(*scene->asset) : Glyph(),
        QObject::tr("The scenario plays"),
        [&page, set = page.setter(asset->address(), Key::Scene)] {
            return assetItems(page.document, {Kind::Scene, Kind::Prefab}, [set](const Id& id) { set(id); });
        },
        scene ? Tone::Text : Tone::Bad);

    const std::size_t chosen = std::min(runs.chosenStep(), std::max<std::size_t>(scenario->steps.size(), 1) - 1);
    Box& steps = box.card("steps");
    steps.item<StepList>("step-list", page, asset->address())
        .setSteps(scenario, runs.isOutdated(*asset) ? nullptr : runs.resultOf(*asset), chosen);
    declareAdding(page, steps.row("adding"), *scenario, chosen);
    // A card of its own for each, so that text being typed can never land on another step.
    if (!scenario->steps.empty())
        declareChosenStep(page, box.card(QString("step %1").arg(chosen + 1)), *scenario, chosen);
}

} // namespace cuewire::editor
