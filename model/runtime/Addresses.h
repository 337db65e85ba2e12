#pragma once

#include "cuewire/runtime/Instance.h"

namespace cuewire {

/// Finds who hears an addressed raise (rule 8), at a cost that goes by its addressees.
class Addresses {
public:
    struct Match {
        ObjectRef ref;
        ObjectState* object;
    };

    explicit Addresses(Engine& engine) : m_engine(engine) {}

    /// Throws a Failure for a pattern that does not start with a slash.
    Envelope toPath(std::string_view pattern);
    /// An empty name stands for all on the object.
    Envelope toMachines(ObjectRef object, std::string_view name);
    /// The path, or the machines' name.
    const std::string& patternOf(const Envelope& envelope) const;
    Envelope only(const Listener& listener) const;

    /// Fills channel.addressees, in delivery order.
    void collect(Channel& channel, const Envelope& envelope);
    /// The objects, not destroyed, whose path of names fits. In hierarchy order.
    const std::vector<Match>& matching(const Envelope& envelope);
    void forgetMatches();

private:
    struct Pattern {
        std::string text;
        std::vector<std::string> levels;
        /// Matches hold until objects come or go.
        std::uint64_t matchedAt = 0;
        /// Names never change, so only instances from this serial on are still to be searched.
        std::uint32_t firstUnsearched = 0;
        std::vector<Match> matches = {};
    };

    std::uint32_t numberOf(std::string_view pattern);
    void collectMachines(Channel& channel, const Envelope& envelope, const ObjectState& object) const;
    void collectLateListener(Channel& channel, const Envelope& envelope);

    Engine& m_engine;
    std::deque<Pattern> m_patterns;
    std::map<std::string, std::uint32_t, std::less<>> m_patternIndices;
};

} // namespace cuewire
