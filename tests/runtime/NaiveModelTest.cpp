#include "NaiveWorld.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QRegularExpression>
#include <QTest>

namespace cuewire::test {
namespace {

/// Writes down every call in one place, so that their order shows without a trace.
struct Notebook {
    std::int64_t last = 0;
    std::string switches;
    Host host;

    void note(std::int64_t value)
    {
        World& world = host.world();
        last = value;
        world.service<std::string>() += fmt::format("{}:{} ", world.nameOf(host.object()), value);
        if (!switches.empty())
            world.setActive(world.find(switches), value % 2 == 0);
    }
};

const Registry& withNotebook()
{
    static const Registry registry = [] {
        Registry made;
        made.add<Notebook>("Notebook")
            .property<&Notebook::last>("last")
            .property<&Notebook::switches>("switches")
            .method<&Notebook::note>("note")
            .host<&Notebook::host>();
        return made;
    }();
    return registry;
}

/// Nothing stands for a step.
using Inputs = std::vector<std::optional<naive::NaiveWorld::Raise>>;

Inputs randomInputs(Dice& dice)
{
    Inputs inputs(4 + dice.below(16));
    for (auto& input : inputs) {
        if (!dice.oneIn(3))
            input = {dice.below(naive::eventCount), dice.below(6), dice.oneIn(6) ? 0 : naive::none, dice.oneIn(2)};
    }
    return inputs;
}

std::string outcomeText(std::string_view invoked, std::string_view notes, std::string_view variable,
                        std::size_t objects, const std::function<int(int)>& stateOf)
{
    std::string text = fmt::format("invoked {}\nnotes {}\nvariable {}\nobjects ", invoked, notes, variable);
    for (std::size_t i = 0; i < objects; ++i)
        text += std::to_string(stateOf(static_cast<int>(i)));
    return text + '\n';
}

std::string realOutcome(const Assets& assets, std::size_t objects, const Inputs& inputs, bool tracing)
{
    Playing run(assets, withNotebook(), tracing);
    World& world = run.world();
    const ObjectRef first = world.find("o0");
    for (const auto& input : inputs) {
        if (input)
            world.raise(fmt::format("e{}", input->event), input->value,
                        {.to = input->to == naive::none ? ObjectRef() : first, .withChildren = input->withChildren});
        else
            world.step();
    }
    static const QRegularExpression argsAndFrame("[(@][^ ]*");
    const std::string invoked = run.words().remove(argsAndFrame).toStdString();
    return outcomeText(invoked.empty() ? "" : invoked + ' ', world.service<std::string>(), toText(world.valueOf("V")),
                       objects, [&](int index) {
                           const ObjectRef each = world.find(fmt::format("o{}", index));
                           return int{world.exists(each)} + int{world.isActive(each)};
                       });
}

} // namespace

class NaiveModelTest : public QObject {
    Q_OBJECT

private slots:
    void theRuntimeFollowsTheRules()
    {
        constexpr int cases = 1500;
        int busyCases = 0;
        QVERIFY(holdsForRandomCases(cases, [&](Dice& dice) -> std::string {
            const Inputs inputs = randomInputs(dice);
            const naive::Scene scene = naive::randomScene(dice);
            naive::NaiveWorld model(scene);
            for (const auto& input : inputs)
                input ? model.raise(*input) : model.step();
            if (model.gaveUp())
                return {};
            busyCases += std::ranges::count(model.invoked, ' ') >= 20 ? 1 : 0;

            const Files files = naive::filesOf(scene);
            const Project project = projectOf(files, withNotebook());
            for (const bool tracing : {true, false}) {
                const std::string expected =
                    outcomeText(tracing ? model.invoked : "", model.notes, std::to_string(model.variableValue),
                                scene.objects.size(),
                                [&](int index) { return int{model.exists(index)} + int{model.isActive(index)}; });
                if (const std::string actual = realOutcome(project.assets(), scene.objects.size(), inputs, tracing);
                    actual != expected)
                    return fmt::format("{}\ntracing {}, expected:\n{}actual:\n{}", files.at("Main.scene.json"), tracing,
                                       expected, actual);
            }
            return {};
        }));
        QCOMPARE_GT(busyCases, cases / 3);
    }
};

CUEWIRE_TEST(NaiveModelTest)

} // namespace cuewire::test

#include "NaiveModelTest.moc"
