#include "Memory.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <malloc.h>
#include <regex>

namespace {

std::size_t allocations = 0;

} // namespace

// NOLINTBEGIN(misc-new-delete-overloads,cert-dcl54-cpp): the library's own delete frees with free.
void* operator new(std::size_t size)
{
    ++allocations;
    if (void* memory = std::malloc(size))
        return memory;
    throw std::bad_alloc();
}
// NOLINTEND(misc-new-delete-overloads,cert-dcl54-cpp)

namespace cuewire::bench {
namespace {

std::vector<std::pair<std::string, std::function<double()>>> figures;

double statusBytes(std::string_view field)
{
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == field)
            status >> kibibytes;
    }
    return kibibytes * 1024;
}

} // namespace

void addFigure(std::string name, std::function<double()> figure)
{
    figures.emplace_back(std::move(name), std::move(figure));
}

void printFigures()
{
    const std::regex filter(benchmark::GetBenchmarkFilter());
    fmt::print("\n");
    for (const auto& [name, figure] : figures) {
        if (std::regex_search(name, filter))
            fmt::print("{:<66}{:>10.2f}\n", name, figure());
    }
}

double allocationsOf(const std::function<void()>& work)
{
    constexpr int calls = 2000;
    std::size_t before = 0;
    for (int call = -calls; call < calls; ++call) {
        before = call == 0 ? allocations : before;
        work();
    }
    return static_cast<double>(allocations - before) / calls;
}

void returnFreeMemory()
{
    malloc_trim(0);
}

double bytesInUse()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

double peakBytesOf(const std::function<void()>& work)
{
    returnFreeMemory();
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = statusBytes("RssAnon:");
    work();
    return statusBytes("VmHWM:") - statusBytes("RssFile:") - before;
}

} // namespace cuewire::bench
