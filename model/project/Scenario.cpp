#include "cuewire/project/Scenario.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/core/Text.h"
#include "cuewire/project/Project.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Compilation.h"
#include "cuewire/wiring/MergeConflicts.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// Making a branch into a prefab puts its instance's id before those of its entries, and scenarios should carry on.
Node findMovedIntoPrefab(const Wiring& wiring, Kind kind, std::string_view id)
{
    const std::size_t count = kind == Kind::Link        ? wiring.links.size()
                              : kind == Kind::Component ? wiring.components.size()
                                                        : wiring.objects.size();
    const std::string ending = '/' + std::string(id);
    Node found;
    for (std::uint32_t row = 0; row < count; ++row) {
        if (wiring.entryOf({kind, row}).id.ends_with(ending) && std::exchange(found, {kind, row}))
            return {};
    }
    return found;
}

class StepReader {
public:
    StepReader(const Project& project, Compilation& compilation) : m_project(project), m_compilation(compilation) {}

    WiringPtr readScene()
    {
        const std::string_view named = m_compilation.read(Key::Scene).text();
        if (named.empty())
            m_compilation.mention(projectId);
        const auto start = named.empty() ? m_project.assets().startScene() : Refusal();
        const auto row =
            m_compilation.useAsset(start ? (*start)->id() : named, Use::Role::Names, {Kind::Scene, Kind::Prefab});
        m_scene = row ? dependOn(m_compilation.wiring.assets[*row].asset) : nullptr;
        return m_scene;
    }

    ScenarioStep read(const Data& written, std::size_t number)
    {
        auto& problems = m_compilation.wiring.problems;
        const std::size_t before = problems.size();
        m_step = {written, formOf(written)};
        if (m_step.form) {
            warnOfUnknownKeys();
            readParts();
        } else {
            reportNoStep();
        }
        for (LocatedProblem& located : std::span(problems).subspan(before)) {
            Problem& problem = located.problem;
            if (problem.isError() && m_step.fault.empty())
                m_step.fault = problem.message;
            problem.message = fmt::format("Step {}: {}", number, problem.message);
        }
        return std::move(m_step);
    }

private:
    /// Steps can name the entries of its prefabs and machines, so the scenario counts as mentioning those too.
    WiringPtr dependOn(const AssetPtr& asset)
    {
        WiringPtr wiring = m_project.wiring(asset);
        if (m_followed.insert(wiring.get()).second) {
            for (const AssetRow& row : wiring->assets) {
                if (!row.payload)
                    m_compilation.mention(row.id);
            }
        }
        return wiring;
    }

    void reportNoStep()
    {
        const bool expects = !m_step["expect"].isNull();
        std::vector<std::string> words;
        for (const StepForm& form : stepForms()) {
            if (form.isExpectation() == expects)
                words.push_back(inQuotes(form.word));
        }
        invalid(expects ? fmt::format("“expect” must be one of {}.", joined(words, ", "))
                        : fmt::format("A step needs one of {} or “expect”.", joined(words, ", ")));
    }

    void warnOfUnknownKeys()
    {
        const StepForm& form = *m_step.form;
        for (const auto& [key, value] : m_step.written.members()) {
            if (key != "note" && key != (form.isExpectation() ? "expect" : form.word) &&
                std::ranges::count(form.keys, key) == 0)
                m_compilation.reportUnknownKey(key, form.keys, m_compilation.entry().find(Key::Steps));
        }
    }

    void invalid(std::string_view message) { m_compilation.report(code::invalidValue, message); }

    void readAsset(std::string_view key, Kind kind)
    {
        if (const auto row = m_compilation.useAsset(m_step[key].text(), Use::Role::Names, {kind})) {
            m_step.asset = m_compilation.wiring.assets[*row].asset;
            m_step.type = m_compilation.wiring.assets[*row].payload.value_or(Type::None);
        }
    }

    PlacedEntry readPlace(const Data& reference, Kind kind)
    {
        const std::string_view noun = kind == Kind::Link ? "link" : nounFor(kind);
        const std::string_view text = reference.text();
        const std::size_t colon = text.find(':');
        const std::string_view id = text.substr(colon + 1);
        WiringPtr home = m_scene;
        if (colon != std::string_view::npos) {
            const auto row =
                m_compilation.useAsset(text.substr(0, colon), Use::Role::Names,
                                       {Kind::Scene, Kind::Prefab, kind == Kind::Link ? Kind::Machine : Kind::Scene});
            home = row ? dependOn(m_compilation.wiring.assets[*row].asset) : nullptr;
        }
        Node node = home ? home->find(id) : Node();
        if (home && !node)
            node = findMovedIntoPrefab(*home, kind, id);
        const PlacedEntry found = node ? PlacedEntry{home, node} : PlacedEntry();
        const bool fits = node.kind == kind || (kind == Kind::Link && found.isTransition());
        if (id.empty())
            m_compilation.report(code::missingTarget, fmt::format("No {} is chosen. Choose one.", noun));
        else if (home && !fits)
            m_compilation.report(code::missingTarget, fmt::format("The {} {} is not in {}. Choose another.", noun,
                                                                  idInQuotes(id), home->asset->name()));
        return m_step.places.emplace_back(fits ? found : PlacedEntry());
    }

    void checkFits(const Data& value, const ValueType& type, std::string_view whose)
    {
        const bool fits = type.type() == Type::None
                              ? value.isNull()
                              : toValue(value, type, [](std::string_view) { return ObjectRef(); }).has_value();
        if (!fits)
            m_compilation.report(code::typeMismatch, fmt::format("{} takes {}, but the step has {}.", whose,
                                                                 type.phrase(), phraseFor(value)));
    }

    void checkValueOfAsset()
    {
        if (m_step.asset)
            checkFits(m_step["value"], m_step.type, m_step.asset->name());
    }

    std::int64_t readCount(std::string_view key)
    {
        const auto* count = m_step[key].as<std::int64_t>();
        if (count && *count >= 0)
            return *count;
        if (!m_step[key].isNull())
            invalid(fmt::format("{} must be a whole number that is not negative.", inQuotes(key)));
        return 0;
    }

    void readTest(Type compared)
    {
        if (m_step["op"].isNull())
            return;
        const auto sign = std::ranges::find(comparisonSigns, m_step["op"].text());
        if (sign == comparisonSigns.end())
            return invalid("“op” must be one of == != < <= > >=.");
        m_step.test = static_cast<Condition::Test>(sign - comparisonSigns.begin());
        const bool hasOrder = compared == Type::Int || compared == Type::Float || compared == Type::String ||
                              compared == Type::Any || compared == Type::None;
        if (m_step.test > Condition::Test::NotEqual && !hasOrder)
            m_compilation.report(code::typeMismatch, "Only numbers and text can be put in order.");
    }

    void readTimes()
    {
        readCount("times");
        readTest(Type::Int);
        if (m_step["times"].isNull() && !m_step["op"].isNull())
            invalid("“op” needs a number of “times” to compare with.");
    }

    void readFlag()
    {
        if (!m_step["value"].isNull() && !m_step["value"].is<bool>())
            invalid("“value” must be true or false.");
    }

    void readRaise()
    {
        readAsset("raise", Kind::Event);
        checkValueOfAsset();
        if (!m_step["to"].isNull() && !m_step["to"].text().starts_with('/'))
            invalid("“to” must be a path that starts with /, such as /Arena/**/Guard*.");
    }

    void readPointer()
    {
        if (std::ranges::count(pointerPhaseNames, m_step["pointer"].text()) == 0)
            invalid("“pointer” must be “move”, “press” or “release”.");
        checkFits(m_step["position"], Type::Vector2, "The position");
    }

    void readFrames()
    {
        const std::int64_t frames = readCount("step");
        if (frames <= mostScenarioFrames - m_frames)
            m_frames += frames;
        else
            m_compilation.report(code::tooLarge, "A scenario can run 1,000,000 frames at most.");
    }

    void readInvoked()
    {
        const PlacedEntry link = readPlace(m_step["link"], Kind::Link);
        readTimes();
        const Data& with = m_step["with"];
        if (!with.isNull() && (!with.is<Data::List>() || !std::ranges::all_of(with.items(), &Data::is<Data::List>)))
            return invalid("“with” must hold a list of values for each time, as in [[1], [2]].");
        const std::size_t taken = link ? link.entry().data(Key::Args).items().size() : 0;
        if (link && std::ranges::any_of(with.items(), [&](const Data& args) { return args.items().size() != taken; }))
            m_compilation.report(
                code::typeMismatch,
                fmt::format("The link passes {} each time, but the step has more or fewer.", counted(taken, "value")));
    }

    void readOrder()
    {
        for (const Data& link : m_step["links"].items())
            readPlace(link, Kind::Link);
        if (m_step.places.empty())
            invalid("An order needs a list of “links”.");
    }

    /// Of the step's component. Null once it is reported as missing.
    template <class Member>
    const Member* readMember(std::vector<Member> ComponentType::*members, std::string_view noun, std::string_view name)
    {
        const PlacedEntry component = readPlace(m_step["component"], Kind::Component);
        const ComponentType* type = component ? component.wiring->components[component.node.row].type : nullptr;
        const Member* member = type ? findNamed(type->*members, name) : nullptr;
        if (component && !member)
            m_compilation.report(code::missingMethod,
                                 fmt::format("{} has no {} {}.{}", nodeText(*component.wiring, component.node), noun,
                                             inQuotes(name), type ? didYouMean(name, namesOf(type->*members)) : ""));
        return member;
    }

    void readFire()
    {
        if (const OutputInfo* output = readMember(&ComponentType::outputs, "output", m_step["fire"].text())) {
            m_step.type = output->payload;
            checkFits(m_step["value"], m_step.type, labelOf(*output));
        }
    }

    void readProperty()
    {
        const PropertyInfo* property = readMember(&ComponentType::properties, "property", m_step["name"].text());
        if (!property)
            return;
        m_step.type = property->type;
        checkFits(m_step["value"], m_step.type, labelOf(*property));
        readTest(property->type);
    }

    void readState()
    {
        readFlag();
        const PlacedEntry component = readPlace(m_step["machine"], Kind::Component);
        if (!component)
            return;
        const MachineRow* row = component.wiring->machineAt(component.node.row);
        if (!row) {
            m_compilation.report(code::typeMismatch, fmt::format("{} runs no state machine. Choose another.",
                                                                 nodeText(*component.wiring, component.node)));
            return;
        }
        const AssetPtr& asset = component.wiring->assets[row->machine].asset;
        m_compilation.useAsset(asset->id(), Use::Role::Names, {Kind::Machine});
        const WiringPtr machine = dependOn(asset);
        if (const Node state = machine->find(m_step["state"].text()); state.kind == Kind::State)
            m_step.places.push_back({machine, state});
        else
            m_compilation.report(code::missingTarget, fmt::format("The state {} is not in {}. Choose another.",
                                                                  idInQuotes(m_step["state"].text()), asset->name()));
    }

    void readParts()
    {
        switch (m_step.form->kind) {
        case StepKind::Raise: return readRaise();
        case StepKind::Set: readAsset("set", Kind::Variable); return checkValueOfAsset();
        case StepKind::Press:
        case StepKind::Release:
            return m_step[m_step.form->word].text().empty() ? invalid("It needs a key's name, such as “Space”.")
                                                            : void();
        case StepKind::Pointer: return readPointer();
        case StepKind::Fire: return readFire();
        case StepKind::Frames: return readFrames();
        case StepKind::Invoked: return readInvoked();
        case StepKind::Order: return readOrder();
        case StepKind::Raised: readAsset("event", Kind::Event); return readTimes();
        case StepKind::Variable:
            readAsset("variable", Kind::Variable);
            checkValueOfAsset();
            return readTest(m_step.type.type());
        case StepKind::Property: return readProperty();
        case StepKind::Active: readPlace(m_step["object"], Kind::Object); return readFlag();
        case StepKind::State: return readState();
        }
    }

    const Project& m_project;
    Compilation& m_compilation;
    WiringPtr m_scene;
    std::set<const Wiring*> m_followed;
    std::int64_t m_frames = 0;
    ScenarioStep m_step;
};

} // namespace

std::span<const StepForm> stepForms()
{
    static const std::vector<StepForm> forms{
        {StepKind::Raise, "raise", {"value", "to"}},
        {StepKind::Set, "set", {"value"}},
        {StepKind::Press, "press", {}},
        {StepKind::Release, "release", {}},
        {StepKind::Pointer, "pointer", {"position"}},
        {StepKind::Fire, "fire", {"component", "value"}},
        {StepKind::Frames, "step", {}},
        {StepKind::Invoked, "invoked", {"link", "op", "times", "with"}},
        {StepKind::Order, "order", {"links"}},
        {StepKind::Raised, "raised", {"event", "op", "times"}},
        {StepKind::Variable, "variable", {"variable", "op", "value"}},
        {StepKind::Property, "property", {"component", "name", "op", "value"}},
        {StepKind::Active, "active", {"object", "value"}},
        {StepKind::State, "state", {"machine", "state", "value"}},
    };
    return forms;
}

const StepForm* formOf(const Data& step)
{
    const StepForm* found = nullptr;
    for (const StepForm& form : stepForms()) {
        const bool fits = form.isExpectation() ? step["expect"].text() == form.word : !step[form.word].isNull();
        // One with two verbs would silently do only one of them.
        if (fits && std::exchange(found, &form))
            return nullptr;
    }
    return found;
}

std::vector<AssetPtr> scenariosIn(const Assets& assets)
{
    std::vector<AssetPtr> all;
    std::ranges::copy_if(assets.all(), std::back_inserter(all),
                         [](const AssetPtr& asset) { return asset->kind() == Kind::Scenario; });
    return all;
}

Scenario readScenario(const Project& project, const AssetPtr& asset)
{
    if (asset->fault)
        return {compile(asset, project.assets(), project.catalog()), {}, {}};
    const auto own = std::make_shared<Wiring>();
    own->asset = asset;
    own->origins = {asset};
    Compilation compilation(*own, project.assets(), project.catalog());
    checkAssetKeys(compilation);
    StepReader reader(project, compilation);
    Scenario scenario{own, reader.readScene(), {}};
    for (const Data& step : compilation.read(Key::Steps).items())
        scenario.steps.push_back(reader.read(step, scenario.steps.size() + 1));
    reportConflicts(compilation);
    return scenario;
}

std::string referenceTo(const Address& entry, std::string_view sceneId)
{
    return entry.asset == sceneId ? entry.entry : entry.asset + ':' + entry.entry;
}

} // namespace cuewire
