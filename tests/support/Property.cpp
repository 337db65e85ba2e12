#include "support/Property.h"

#include <QtGlobal>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <iostream>
#include <utility>

namespace cuewire::test {

std::uint32_t Dice::roll()
{
    if (m_rolls.empty())
        return 0;
    return std::exchange(m_rolls, m_rolls.subspan(1)).front();
}

bool holdsForRandomCases(int cases, const std::function<std::string(Dice&)>& faultIn)
{
    constexpr int mostRolls = 2000;
    const auto rolls =
        rc::gen::resize(mostRolls, rc::gen::container<std::vector<std::uint32_t>>(rc::gen::noShrink(
                                       rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()))));
    const auto property = [&] {
        const std::vector<std::uint32_t> rolled = *rolls;
        Dice dice(rolled);
        if (const std::string fault = faultIn(dice); !fault.empty())
            RC_FAIL(fault);
    };
    rc::detail::TestParams parameters;
    parameters.seed = static_cast<std::uint64_t>(qEnvironmentVariableIntValue("CUEWIRE_SEED"));
    parameters.maxSuccess = cases;
    parameters.disableShrinking = qEnvironmentVariableIsSet("CUEWIRE_NO_SHRINKING");
    // rc::check takes its seed only from the environment, or else from the clock.
    rc::detail::TestListenerAdapter silent;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent,
                                                  std::unordered_map<std::string, rc::detail::Reproduce>());
    if (result.is<rc::detail::FailureResult>())
        std::cerr << result.get<rc::detail::FailureResult>().description << '\n';
    return result.is<rc::detail::SuccessResult>();
}

} // namespace cuewire::test
