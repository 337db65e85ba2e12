#include "Measure.h"

int main(int argc, char** argv)
{
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    cuewire::bench::addRaises();
    cuewire::bench::addPatterns();
    cuewire::bench::addScripts();
    cuewire::bench::addComingAndGoing();
    cuewire::bench::addLoading();
    cuewire::bench::addEdits();
    cuewire::bench::addUnityImport();
    cuewire::bench::runAll();
    return 0;
}
