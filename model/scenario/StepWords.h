#pragma once

#include "cuewire/project/Scenario.h"

namespace cuewire {

/// "Raise Hit (3)", "Health is 7", "Score, on Hit → Score · Counter · Add is invoked 2 times".
/// `briefly` leaves out where a link hangs.
std::string stepText(const Scenario& scenario, const ScenarioStep& step, bool briefly = false);
/// Its event, variable, key, link, property, object or state.
std::string subjectText(const ScenarioStep& step);
/// "Score, on Hit → Score · Counter · Add", and for what is no link its own name.
std::string placeText(const PlacedEntry& place);
/// Objects get the names that they have in the scenario's scene.
std::string literalText(const Scenario& scenario, const Data& literal);
/// "(3, “a”)".
std::string argumentsText(const Scenario& scenario, const Data& arguments);
/// "never", "once", "3 times".
std::string howOften(std::uint64_t times);
/// "", "not ", "at least ".
std::string_view testWords(Condition::Test test);

} // namespace cuewire
