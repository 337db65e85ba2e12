#include "cuewire/unity/ComponentRows.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cuewire::unity {
namespace {

std::string idPartFor(const std::string& name)
{
    return isValidId(name) ? name : fingerprintOf(name);
}

class RowMaker {
public:
    RowMaker(const Id& id, const Yaml& body, Hierarchy& hierarchy, Library& library, HookFinder& finder)
        : m_id(id), m_body(body), m_hierarchy(hierarchy), m_library(library), m_finder(finder),
          m_script(library.scripts.of(body))
    {
    }

    std::vector<Row> run(const Hooks& hooks)
    {
        const bool enabled = !m_body.find("m_Enabled") || m_body["m_Enabled"].integer() != 0;
        Data::Map events;
        for (const EventField& field : hooks.fields) {
            declare(field);
            if (!field.event.empty())
                events.push_back({field.name, field.event});
        }
        m_rows.push_back(
            {.entry = Entry::makeIn(Key::Components, m_id,
                                    {{Key::Enabled, enabled}, {Key::Properties, Data::map(std::move(events))}}),
             .script = &m_script});
        for (const Signal& output : hooks.outputs)
            addOutput(output);
        if (!hooks.listeners.empty()) {
            m_rows.push_back({Entry::makeIn(
                Key::Components, listenerComponentOf(m_id),
                {{Key::Type, listenerComponentName}, {Key::Enabled, enabled}, {Key::Note, descriptionIn(m_body)}})});
        }
        for (const ListenerHook& listener : hooks.listeners)
            addListener(listener);
        return std::move(m_rows);
    }

private:
    /// The method that the script subscribes, if it is just one and the payload fits it.
    const Member* handlerOf(const EventField& field) const
    {
        if (!m_script.members || field.use.handler.size() != 1)
            return nullptr;
        const auto methods = m_script.members->named(*field.use.handler.begin());
        const auto fits = std::ranges::find_if(methods, [&](const Member* method) {
            const auto& parameters = method->parameters;
            return method->outline->is == MemberOutline::Is::Method &&
                   (parameters.empty() ||
                    (parameters.size() == 1 &&
                     ValueType(m_library.inventory.code.valueTypeOf(*parameters[0])).accepts(field.shape->type)));
        });
        return fits == methods.end() ? nullptr : *fits;
    }

    void declare(const EventField& field)
    {
        Data declaration = Data::map({{"type", "event"}});
        if (field.use.isKnown())
            declaration = declaration.with("role", field.use.hears ? "hears" : "raises");
        if (field.use.hears) {
            const Member* handler = handlerOf(field);
            declaration =
                declaration.with("method", handler ? m_script.declareMethod(*handler, m_library.inventory.code)
                                                   : m_script.declareMethod(field.name, {}));
        }
        if (field.field && !field.field->outline->tooltip.empty())
            declaration = declaration.with("note", field.field->outline->tooltip);
        m_script.declareEventField(field.name, std::move(declaration));
    }

    void addLinks(const Yaml& call, const CallSite& site, const Id& id, Key list, const Id& holder, std::int64_t rank)
    {
        Id linkId = id;
        for (Row& link : linksFor(call, site)) {
            link.entry.id = std::exchange(linkId, id + ".also");
            link.entry.list = list;
            link.holder = holder;
            link.rank = rank;
            m_rows.push_back(std::move(link));
        }
    }

    void addOutput(const Signal& output)
    {
        std::optional<ValueType> payload;
        if (output.passes) {
            Signature passed = *output.passes;
            std::erase(passed, Type::None);
            payload = passed.size() > 1 ? Type::Any : passed.empty() ? Type::None : passed[0];
        }
        const std::size_t first = m_rows.size();
        std::int64_t place = 0;
        for (const Yaml& call : callsOf(*output.node)) {
            addLinks(call, {m_library, m_finder, m_hierarchy, output.passes, payload},
                     fmt::format("{}.{}.{}", m_id, idPartFor(output.name), place), Key::Outputs, m_id, place);
            ++place;
        }
        for (Row& link : std::span(m_rows).subspan(first)) {
            link.entry.set(Key::Output, output.name);
            if (!payload && usesPayload(link.entry))
                payload = Type::Any;
        }
        m_script.declareOutput(output.name, payload.value_or(Type::None).type(),
                               output.field ? output.field->outline->tooltip : "");
    }

    static Yaml callOfAction(const Yaml& action)
    {
        Yaml call{.is = Yaml::Is::Map,
                  .children = {action, {.key = "m_MethodName", .text = "Do"}, {.key = "m_CallState", .text = "2"}}};
        call.children[0].key = "m_Target";
        return call;
    }

    void addListener(const ListenerHook& hook)
    {
        // Leaves room for the calls that instances add to each UnityEvent.
        constexpr std::int64_t ranksPerResponse = std::int64_t{1} << 32U;
        const EventField& heard = hook.heard;
        const Id id = fmt::format("{}.{}", m_id, idPartFor(heard.name));
        const std::size_t listener = m_rows.size();
        m_rows.push_back({Entry::makeIn(Key::Listeners, id,
                                        {{Key::Event, heard.event}, {Key::WhileInactive, heard.use.staysSubscribed}}),
                          listenerComponentOf(m_id), m_listeners++});
        std::int64_t rank = 0;
        for (const Signal& response : hook.responses) {
            std::int64_t place = 0;
            for (const Yaml& call : callsOf(*response.node)) {
                addLinks(call, {m_library, m_finder, m_hierarchy, response.passes, heard.shape->type},
                         fmt::format("{}.{}.{}", id, idPartFor(response.name), place), Key::Responses, id,
                         rank + place);
                ++place;
            }
            rank += ranksPerResponse;
        }
        for (std::size_t place = 0; place < hook.actions.size(); ++place) {
            addLinks(callOfAction(*hook.actions[place]),
                     {m_library, m_finder, m_hierarchy, std::nullopt, heard.shape->type},
                     fmt::format("{}.{}", id, place), Key::Responses, id, rank++);
        }
        if (heard.event.empty() && m_rows.size() == listener + 1)
            m_rows.pop_back();
    }

    const Id& m_id;
    const Yaml& m_body;
    Hierarchy& m_hierarchy;
    Library& m_library;
    HookFinder& m_finder;
    Script& m_script;
    std::vector<Row> m_rows;
    std::int64_t m_listeners = 0;
};

} // namespace

std::vector<Row> rowsFor(const Id& id, const Yaml& body, const Hooks& hooks, Hierarchy& hierarchy, Library& library,
                         HookFinder& finder)
{
    return RowMaker(id, body, hierarchy, library, finder).run(hooks);
}

} // namespace cuewire::unity
