#include "Measure.h"

#include <QCoreApplication>

#include <cstdio>

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    if (argc == 3 && std::string_view(argv[1]) == cuewire::bench::peakOfLoadingOption) {
        cuewire::bench::printPeakOfLoading(argv[2]);
        return 0;
    }
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    cuewire::bench::addRaises();
    cuewire::bench::addPatterns();
    cuewire::bench::addScripts();
    cuewire::bench::addComingAndGoing();
    cuewire::bench::addLoading();
    cuewire::bench::addMachines();
    cuewire::bench::addGrowth();
    cuewire::bench::addEdits();
    cuewire::bench::addMerging();
    cuewire::bench::addLiveLinks();
    cuewire::bench::addUnityImport();
    cuewire::bench::addCommands();
    cuewire::bench::runAll();
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
