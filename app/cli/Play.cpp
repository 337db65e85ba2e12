#include "Commands.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Reader.h"
#include "cuewire/report/TraceJson.h"
#include "cuewire/report/TraceText.h"
#include "cuewire/runtime/World.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

struct Raise {
    AssetPtr event;
    ValueType type;
    Data value;
    /// The event's own file has errors, which are the project's fault and not the call's.
    bool isBroken = false;
};

/// Checks all that can be checked before anything runs, so that a slip in the last option does not come after output.
Result<Raise> parseRaise(const Assets& assets, std::string_view typed)
{
    const std::size_t equals = typed.find('=');
    const auto event = assets.lookUp(typed.substr(0, equals), {Kind::Event});
    if (!event)
        return event.error();
    const std::string_view name = (*event)->name();
    const auto type = payloadOf((*event)->root);
    if (!type || !assets.find((*event)->id()))
        return Raise{*event, {}, {}, true};
    if ((type->type() == Type::None) != (equals == std::string_view::npos))
        return Refusal{fmt::format("{0} carries {1}. Write --raise {0}{2}.", name, type->phrase(),
                                   type->type() == Type::None ? "" : "=VALUE")};
    if (type->type() == Type::None)
        return Raise{*event, *type, {}};

    const std::string text(typed.substr(equals + 1));
    auto value = type->type() == Type::String ? Result<Data>(text) : readData(text);
    if (type->type() == Type::Object && !(value && value->is<Data::Map>()))
        value = Data::map({{"object", value && value->is<std::string>() ? *value : Data(text)}});
    if (!value || !toValue(*value, *type, [](std::string_view) { return ObjectRef(); }))
        return Refusal{fmt::format("{} carries {}, which {} is not.", name, type->phrase(), inQuotes(text))};
    return Raise{*event, *type, *value};
}

class TracePrinter {
public:
    explicit TracePrinter(std::string_view form) : m_asText(form == "text"), m_asJson(form == "jsonl") {}

    WorldOptions worldOptions()
    {
        if (!m_asText && !m_asJson)
            return {.onTrace = [this](TraceBatch& batch) { printErrors(batch); }};
        return {.onTrace = [this](TraceBatch& batch) { take(batch); }, .tracing = true};
    }

    /// Between raises and steps, when no tree is half grown.
    void printTrees()
    {
        if (m_gathered.isEmpty())
            return;
        const TraceTree tree(std::exchange(m_gathered, {}));
        if (!tree.batch().records.empty() && !std::exchange(m_printedAny, true))
            print("frame\n");
        print(toText(tree, m_legend));
        m_legend.retire(tree.batch().goneInstances);
    }

    void printSummary() const
    {
        if (m_asText)
            print((m_printedAny ? "\n" : "") + toText(m_tally));
    }

private:
    void take(TraceBatch& batch)
    {
        m_legend.learn(batch);
        if (m_asJson) {
            print(toJsonLines(batch, m_legend));
            return m_legend.retire(batch.goneInstances);
        }
        m_tally.add(batch);
        appendBatch(m_gathered, batch);
    }

    void printErrors(const TraceBatch& batch) const
    {
        for (const Record& record : batch.records) {
            if (record.kind != Record::Kind::Error)
                continue;
            const RecordWords words = m_legend.wordsFor(record, batch.valuesOf(record));
            complain(words.remark + ": " + words.what);
        }
    }

    bool m_asText;
    bool m_asJson;
    bool m_printedAny = false;
    Legend m_legend;
    Tally m_tally;
    TraceBatch m_gathered;
};

Refusal noSuchObject(const Wiring& scene, std::string_view typed)
{
    std::vector<std::string> names;
    for (const ObjectRow& object : scene.objects) {
        if (typed.starts_with('/'))
            names.push_back((object.parent == noRow ? "" : names[object.parent]) + '/' + objectName(*object.entry));
        else
            names.push_back(object.entry->id);
    }
    const auto nearest = nearestNames(typed, std::vector<std::string_view>(names.begin(), names.end()), 3);
    return {fmt::format("There is no object {}. Give an id, or a path such as /HUD/Score.{}", inQuotes(typed),
                        nearest.empty() ? "" : " The nearest: " + joined(nearest, ", ") + ".")};
}

Result<> raise(World& world, const Project& project, const AssetPtr& scene, const Raise& raise, std::string_view toPath)
try {
    std::string unknown;
    const auto findObject = [&](std::string_view name) {
        const ObjectRef object = world.find(name);
        unknown = name;
        return object ? std::optional(object) : std::nullopt;
    };
    const auto payload = raise.type.type() == Type::None ? Value() : toValue(raise.value, raise.type, findObject);
    if (!payload)
        return noSuchObject(*project.wiring(scene), unknown);
    world.raise(raise.event->id(), *payload, {.toPath = toPath});
    return {};
} catch (const Failure& failure) {
    return Refusal{failure.what()};
}

} // namespace

ExitStatus play(const Project& project, const Registry& registry, const PlayRequest& request)
{
    const Assets& assets = project.assets();
    const bool someUnreadable =
        std::ranges::any_of(assets.all(), [](const AssetPtr& asset) { return asset->fault.has_value(); });
    std::vector<Raise> raises;
    for (const PlayAction& action : request.actions) {
        auto parsed = action.raise.empty() ? Raise() : parseRaise(assets, action.raise);
        if (!parsed) {
            complain(parsed.error().reason);
            return someUnreadable ? HasErrors : WrongCall;
        }
        if (parsed->isBroken) {
            complain(
                fmt::format("{} has errors, so it cannot be raised; `cuewire check` lists them.", parsed->event->path));
            return HasErrors;
        }
        raises.push_back(std::move(*parsed));
    }
    const auto scene = request.scene.empty() ? assets.startScene() : assets.lookUp(request.scene, {Kind::Scene});
    if (!scene && !someUnreadable && (!request.scene.empty() || !assets.settings().has(Key::StartScene))) {
        complain(scene.error().reason + (request.scene.empty() ? " Choose one with --scene." : ""));
        return WrongCall;
    }

    TracePrinter printer(request.trace);
    World world(assets, registry, printer.worldOptions());
    const auto show = [&] {
        world.flushTrace();
        printer.printTrees();
    };
    if (scene)
        world.loadScene((*scene)->path);
    show();
    if (!scene) {
        complain(scene.error().reason);
        return HasErrors;
    }
    for (std::size_t i = 0; i < raises.size(); ++i) {
        if (const auto raised =
                raises[i].event ? raise(world, project, *scene, raises[i], request.actions[i].toPath) : Result<>();
            !raised) {
            complain(raised.error().reason);
            return WrongCall;
        }
        show();
        for (std::uint32_t step = 0; step < request.actions[i].steps; ++step) {
            world.step();
            show();
        }
    }
    printer.printSummary();
    return world.errorCount() > 0 ? HasErrors : Success;
}

} // namespace cuewire::cli
