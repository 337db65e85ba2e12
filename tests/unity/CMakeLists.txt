cuewire_test(unity cuewire-unity)
target_sources(test-unity PRIVATE ../cli/Program.cpp)
add_dependencies(test-unity cuewire)
