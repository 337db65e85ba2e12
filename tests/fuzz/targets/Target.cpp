#include "fuzz/targets/Target.h"

#include <stdexcept>

namespace cuewire::test {

std::map<std::string, FuzzTarget, std::less<>>& fuzzTargets()
{
    static std::map<std::string, FuzzTarget, std::less<>> targets;
    return targets;
}

bool addFuzzTarget(std::string name, FuzzTarget target)
{
    return fuzzTargets().emplace(std::move(name), target).second;
}

void expectThat(bool holds, std::string_view promise)
{
    if (!holds)
        throw std::logic_error("Expected: " + std::string(promise));
}

} // namespace cuewire::test
