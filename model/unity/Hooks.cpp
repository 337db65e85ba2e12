#include "cuewire/unity/Hooks.h"

#include "cuewire/core/Text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cuewire::unity {
namespace {

/// Fields that stand beside each other.
struct Group {
    /// Null without source.
    const Members* members = nullptr;
    std::vector<EventField> events = {};
    std::vector<Signal> signals = {};
    /// For each event, the place of the first signal after it.
    std::vector<std::size_t> nextSignal = {};
    std::vector<const Yaml*> actions = {};
    bool hasConditions = false;
};

/// Items of an event trigger and of a player input say what they are for.
std::string nameOfItem(const Yaml& item)
{
    constexpr std::array triggers{"pointerEnter",
                                  "pointerExit",
                                  "pointerDown",
                                  "pointerUp",
                                  "pointerClick",
                                  "drag",
                                  "drop",
                                  "scroll",
                                  "updateSelected",
                                  "select",
                                  "deselect",
                                  "move",
                                  "initializePotentialDrag",
                                  "beginDrag",
                                  "endDrag",
                                  "submit",
                                  "cancel"};
    if (const auto trigger = static_cast<std::size_t>(item["eventID"].integer());
        item.find("eventID") && trigger < triggers.size())
        return triggers.at(trigger);
    const std::string& action = item["m_ActionName"].text;
    return action.empty() ? "" : fieldName(action.substr(0, action.find('[')));
}

/// Only a value that is known to be of another type cannot be the event's.
bool canPassOn(const EventField& heard, const Signal& signal)
{
    if (!signal.passes || !heard.shape)
        return true;
    Signature passed = *signal.passes;
    std::erase(passed, Type::None);
    const ValueType& payload = heard.shape->type;
    if (passed.size() > 1)
        return payload.type() == Type::Any || payload.fields().size() == passed.size();
    return passed.empty() || ValueType(passed[0]).accepts(payload) || heard.shape->raisers.empty();
}

} // namespace

class HookSearch {
public:
    HookSearch(HookFinder& finder, const Script& script)
        : m_finder(finder), m_library(finder.m_library), m_code(m_library.inventory.code), m_script(script)
    {
    }

    Hooks run(const Yaml& body)
    {
        Group group{m_script.members};
        for (const Yaml& child : body.children) {
            if (child.key == "m_Script" || child.key == "m_GameObject" || child.key.starts_with("m_Prefab") ||
                child.key == "m_CorrespondingSourceObject")
                continue;
            const bool isGone = group.members && group.members->isComplete && !group.members->fieldSavedAs(child.key) &&
                                child.key != "references";
            if (!isGone)
                addField(group, child, "");
            else if (!callsOf(child).empty())
                m_hooks.omissions.push_back(Topic::LeftoverCalls);
        }
        settle(group);
        return std::move(m_hooks);
    }

private:
    struct Place {
        std::string name;
        const Member* field;
        /// Null if unknown.
        const CodeType* type;
    };

    void addField(Group& group, const Yaml& node, const std::string& prefix)
    {
        if (node.is == Yaml::Is::Text || node.key.starts_with("_previouslyRegistered"))
            return;
        const Member* field = group.members ? group.members->fieldSavedAs(node.key) : nullptr;
        const std::string name = fieldName(field ? field->name() : node.key);
        const Place place{prefix.empty() ? name : prefix + capitalized(name), field,
                          field ? &field->type->element() : nullptr};
        if (node.is != Yaml::Is::List)
            return addValue(group, node, place);
        for (std::size_t i = 0; i < node.children.size(); ++i) {
            const Yaml& item = node.children[i];
            const std::string purpose = nameOfItem(item);
            const Yaml& value = !purpose.empty() && item.find("callback") ? item["callback"] : item;
            addValue(group, value, {purpose.empty() ? place.name + std::to_string(i) : purpose, field, place.type});
        }
    }

    void addValue(Group& group, const Yaml& node, const Place& place)
    {
        if (isUnityEvent(node)) {
            if (node.key != "m_OnCullStateChanged" || !callsOf(node).empty())
                group.signals.push_back({m_names.take(place.name), &node, place.field, signatureOf(place.type)});
        } else if (node.isReference()) {
            addReference(group, node, place);
        } else if (node.is == Yaml::Is::Map) {
            addGroup(group, node, place);
        }
    }

    std::optional<Signature> signatureOf(const CodeType* type) const
    {
        const CodeType* root = type && type->outline ? m_code.membersOf(*type).root : type;
        if (!root || root->name != "UnityEvent")
            return m_script.passes;
        Signature signature;
        for (const CodeType* argument : root->arguments)
            signature.push_back(m_code.valueTypeOf(*argument));
        return signature;
    }

    void addEvent(Group& group, EventField event)
    {
        group.events.push_back(std::move(event));
        group.nextSignal.push_back(group.signals.size());
    }

    void addReference(Group& group, const Yaml& reference, const Place& place)
    {
        const ScriptableObject* asset = m_library.assetAt(reference);
        const Shape* shape = asset ? asset->shape : nullptr;
        if (!asset && place.type && (reference.is == Yaml::Is::Null || m_library.isDangling(reference)))
            shape = &m_library.shapes.of(*place.type);
        if (shape && (shape->is == Shape::Is::Event || (asset && asset->isVariable()))) {
            FieldUse use = m_finder.useOf(m_script.members, place.field);
            if (!use.isKnown())
                use = m_finder.useOf(group.members, place.field);
            addEvent(group, {place.name, reference.is == Yaml::Is::Null ? Id() : assetIdOf(reference), asset,
                             place.field, shape, std::move(use)});
        } else if (asset && asset->script->members && !asset->script->members->named("Do").empty()) {
            group.actions.push_back(&reference);
        } else if (asset && mentionsAny(lowerAscii(place.name), {"condition"})) {
            group.hasConditions = true;
        }
    }

    /// A reference that has a `_usage` holds several candidates, of which that picks one.
    void pickByUsage(Group& inner, const Yaml& node)
    {
        constexpr std::int64_t ownEvent = 0;
        constexpr std::int64_t variable = 2;
        const std::int64_t usage = node["_usage"].integer();
        const bool wrapsEvent = node.find("_event") != nullptr;
        std::erase_if(inner.events, [&](const EventField& each) {
            const bool isVariable = each.shape->is == Shape::Is::Variable;
            return usage != (isVariable ? variable : ownEvent);
        });
        for (EventField& each : inner.events)
            each.use.hears =
                each.use.hears || (wrapsEvent && !m_script.members && each.shape->is == Shape::Is::Variable);
        if (wrapsEvent && usage != ownEvent && inner.events.empty())
            m_namesInstancer = true;
    }

    void addGroup(Group& outer, const Yaml& node, const Place& place)
    {
        Group inner{place.type && place.type->outline ? &m_code.membersOf(*place.type) : nullptr};
        for (const Yaml& child : node.children)
            addField(inner, child, place.name);
        if (!inner.signals.empty())
            return settle(inner);
        // It only wraps its events, so they stand beside what it stands beside.
        if (node.find("_usage"))
            pickByUsage(inner, node);
        const FieldUse& outerUse = m_finder.useOf(m_script.members, place.field);
        for (EventField& event : inner.events) {
            if (outerUse.isKnown() || node.find("_usage"))
                event.use = m_script.members ? outerUse : event.use;
            if (inner.events.size() == 1)
                event.name = place.name;
            addEvent(outer, std::move(event));
        }
    }

    /// The words that run when the event is heard. Empty if the source does not show them.
    const Words& reachedOnHearing(const EventField& event, const Group& group)
    {
        Words start = event.use.handler;
        if (start.erase("this") > 0) {
            for (const std::string_view callback : event.shape->callbacks) {
                if (!m_script.members->named(callback).empty())
                    start.insert(callback);
            }
        }
        const auto [place, isNew] = m_finder.m_reached.try_emplace({group.members, start});
        if (isNew) {
            place->second = reachedFrom(std::move(start), *m_script.members);
            if (group.members != m_script.members)
                place->second = reachedFrom(std::move(place->second), *group.members);
        }
        return place->second;
    }

    /// The places of the signals that answer an event.
    std::vector<std::size_t> responsesTo(const Group& group, std::size_t eventPlace)
    {
        const EventField& event = group.events[eventPlace];
        if (group.signals.empty() || (!event.use.hears && (event.use.raises || event.shape->is == Shape::Is::Variable)))
            return {};
        const bool hasSource = m_script.members && group.members && m_script.members->isComplete;
        const Words* reached = hasSource && event.use.hears ? &reachedOnHearing(event, group) : nullptr;
        const bool isShown = reached && !reached->empty();
        // Where a whole script shows no subscribing, only the plainest form is taken for a listener.
        const bool isDoubtful = hasSource && !event.use.hears && group.members == m_script.members;
        const bool isOnly = group.events.size() == 1 || group.nextSignal.front() == group.nextSignal.back();
        if (isDoubtful && (group.events.size() > 1 || group.signals.size() > 1))
            return {};
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < group.signals.size(); ++place) {
            const Signal& signal = group.signals[place];
            const bool isBeside = group.events.size() == 1 || (isOnly && group.signals.size() == 1) ||
                                  place == group.nextSignal[eventPlace] + runOffset(group, eventPlace);
            const bool answers = isShown && signal.field ? reached->contains(signal.field->name()) : isBeside;
            if (answers && canPassOn(event, signal))
                places.push_back(place);
        }
        return places;
    }

    /// Two events and then two responses belong together in that order.
    static std::size_t runOffset(const Group& group, std::size_t eventPlace)
    {
        const auto first = std::ranges::lower_bound(group.nextSignal, group.nextSignal[eventPlace]);
        return eventPlace - static_cast<std::size_t>(first - group.nextSignal.begin());
    }

    void settle(Group& group)
    {
        std::vector<bool> answers(group.signals.size());
        for (std::size_t place = 0; place < group.events.size(); ++place) {
            ListenerHook listener{group.events[place], {}, group.actions};
            listener.heard.name = m_names.take(listener.heard.name);
            for (const std::size_t response : responsesTo(group, place)) {
                listener.responses.push_back(group.signals[response]);
                answers[response] = true;
            }
            if (group.hasConditions && !listener.responses.empty())
                m_hooks.omissions.push_back(Topic::Condition);
            addUses(std::move(listener));
        }
        for (std::size_t place = 0; place < group.signals.size(); ++place) {
            if (!answers[place])
                m_hooks.outputs.push_back(std::move(group.signals[place]));
        }
        if (std::exchange(m_namesInstancer, false) && !group.signals.empty())
            m_hooks.omissions.push_back(Topic::Instancer);
    }

    /// A field has one role, so an event that is both heard and raised makes two.
    void addUses(ListenerHook listener)
    {
        const EventField& event = listener.heard;
        const bool isVariable = event.shape->is == Shape::Is::Variable;
        if (event.use.raises && event.use.hears && !isVariable) {
            EventField& raised = m_hooks.fields.emplace_back(event);
            raised.name = m_names.take(event.name + "Raised");
            raised.use = {.raises = true};
        }
        if (!listener.responses.empty())
            m_hooks.listeners.push_back(std::move(listener));
        else if (isVariable)
            m_hooks.omissions.push_back(Topic::VariableField);
        else
            m_hooks.fields.push_back(event);
    }

    HookFinder& m_finder;
    Library& m_library;
    CodeBase& m_code;
    const Script& m_script;
    UniqueNames m_names;
    Hooks m_hooks;
    bool m_namesInstancer = false;
};

bool Hooks::hasOwnWiring() const
{
    return std::ranges::any_of(outputs, [](const Signal& output) { return !callsOf(*output.node).empty(); }) ||
           std::ranges::any_of(fields, [](const EventField& field) { return !field.event.empty(); });
}

Hooks HookFinder::find(const Yaml& body, const Script& script)
{
    return body.key == "MonoBehaviour" ? HookSearch(*this, script).run(body) : Hooks();
}

HookFinder::Duties HookFinder::dutiesOf(const Hierarchy& hierarchy, const Id& path)
{
    const auto [place, isNew] = m_duties.try_emplace({&hierarchy, path});
    if (isNew) {
        const Yaml body = hierarchy.bodyAt(path);
        const Hooks hooks = find(body, m_library.scripts.of(body));
        place->second = {!hooks.listeners.empty(), hooks.hasOwnWiring()};
    }
    return place->second;
}

const FieldUse& HookFinder::useOf(const Members* members, const Member* field)
{
    static const FieldUse unknown;
    if (!members || !field)
        return unknown;
    auto uses = m_uses.find(members);
    if (uses == m_uses.end())
        uses = m_uses.emplace(members, fieldUsesIn(*members, m_library.shapes)).first;
    const auto use = uses->second.find(field->name());
    return use == uses->second.end() ? unknown : use->second;
}

} // namespace cuewire::unity
