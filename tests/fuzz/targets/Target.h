#pragma once

#include <map>
#include <string>
#include <vector>

namespace cuewire::test {

/// One reader of outside input, for libFuzzer and for the replay of what that has found.
struct FuzzTarget {
    /// Must survive any bytes. A broken promise throws.
    void (*run)(std::string_view input);
    /// Sound inputs to start from.
    std::vector<std::string> (*seeds)();
    /// For the dictionary, beside the words of the seeds.
    std::vector<std::string> (*words)() = nullptr;
};

std::map<std::string, FuzzTarget, std::less<>>& fuzzTargets();
bool addFuzzTarget(std::string name, FuzzTarget target);

/// Throws, with what was expected, unless it holds.
void expectThat(bool holds, std::string_view promise);

} // namespace cuewire::test
