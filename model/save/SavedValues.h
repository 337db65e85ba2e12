#pragma once

#include "cuewire/runtime/Engine.h"

// Values, and the places of a run, as a saved game has them. An instance goes by its place in the saved list, and all
// inside it by id, so that they still mean the same in another run and in an edited project.

namespace cuewire {

inline constexpr std::int64_t savedGameFormat = 1;

class ValueSaver {
public:
    explicit ValueSaver(const Engine& engine) : m_engine(engine) {}

    Data value(const Value& value) const;
    Data object(ObjectRef ref) const;
    /// An instance or one of its machines.
    Data scope(const Scope& scope) const;
    /// Null for an event that is a C++ type.
    Data raise(const PendingRaise& raise) const;

private:
    Data addressee(const Envelope& envelope) const;

    const Engine& m_engine;
};

/// Whatever does not fit gives an empty result.
class ValueRestorer {
public:
    /// By their places in the saved list; null for one that could not be made.
    ValueRestorer(Engine& engine, std::vector<Instance*> instances)
        : m_engine(engine), m_instances(std::move(instances))
    {
    }

    Value value(const Data& saved) const;
    /// Nothing unless it is of that type.
    std::optional<Value> valueOfType(const Data& saved, const ValueType& type) const;
    ObjectRef object(const Data& saved) const;
    std::optional<Scope> scope(const Data& saved) const;
    std::optional<PendingRaise> raise(const Data& saved) const;

private:
    Instance* instance(const Data& place) const;
    std::optional<Envelope> envelope(const Data& to) const;

    Engine& m_engine;
    std::vector<Instance*> m_instances;
};

/// Exact, and also for what JSON has no number for.
Data savedReal(double number);
double restoredReal(const Data& saved);
/// From 0 to `most`.
std::uint64_t restoredCount(const Data& saved, std::uint64_t most = noRow - 1);
/// The listeners of a component's event fields share its id.
std::string savedKeyOf(const Wiring& wiring, const ListenerRow& listener);

} // namespace cuewire
