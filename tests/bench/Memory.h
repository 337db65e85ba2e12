#pragma once

#include <functional>
#include <string>

// Figures that are no times. They are read from glibc and Linux.

namespace cuewire::bench {

/// It is worked out after the timings, if the filter matches its name.
void addFigure(std::string name, std::function<double()> figure);
void printFigures();

/// For one call, once it has been called often enough for buffers to have grown.
double allocationsOf(const std::function<void()>& work);
/// So that the next run gets its pages from the system, as a program that has just started does. Otherwise the
/// allocator keeps a small run's pages but not a large one's, and what it keeps depends on the rows before.
void returnFreeMemory();
double bytesInUse();
/// How far the process's resident memory rises above what it was, without its program's own pages.
double peakBytesOf(const std::function<void()>& work);

} // namespace cuewire::bench
